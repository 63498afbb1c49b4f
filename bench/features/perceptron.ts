// The perceptron's verdict on separability, its box in three dimensions, and its hidden layer.

import type { Experiment } from "../../web/headless.ts";
import type { Feature } from "../feature.ts";
import { randomNumbers, times } from "../workload.ts";

function feature(name: string, rows: number, width: number, isHigh: (input: number[]) => boolean, lines = 0): Feature {
  const random = randomNumbers(rows + width);
  const point = () => times(width, () => 2 * random() - 1);
  const inputs = times(rows, point);
  const data = { inputs, targets: inputs.map((input) => [isHigh(input) ? 1 : -1]) };
  const start = lines ? { hiddenWeights: times(lines, point) } : {};
  const experiment: Experiment<"perceptron"> = { format: 1, lab: "perceptron", data, start };
  return { name, experiment };
}

const sum = (input: number[]): number => input.reduce((total, entry) => total + entry);

export const features: Feature[] = [
  feature("3 inputs, 200 rows", 200, 3, (input) => sum(input) > 0.1),
  feature("3 inputs, 20,000 rows", 20_000, 3, (input) => sum(input) > 0.1),
  feature("100 inputs, 10,000 rows, separable", 10_000, 100, (input) => sum(input) > 0.1),
  feature("100 inputs, 10,000 rows, inseparable", 10_000, 100, (input) => Math.abs(sum(input)) > 4),
  feature("16 hidden lines, 5,000 rows", 5000, 2, (input) => Math.hypot(...input) < 0.6, 16),
];
