import type { Feature } from "../feature.ts";
import { randomNumbers, times } from "../workload.ts";

function wave(count: number, width: number): { inputs: number[][]; targets: number[][] } {
  const random = randomNumbers(count + width);
  const inputs = times(count, () => times(width, random));
  return { inputs, targets: inputs.map((row) => [Math.cos(7 * row.reduce((sum, input) => sum + input))]) };
}

function feature(count: number, width: number, units: number, recall: "winner" | "interpolate"): Feature {
  const settings = { units, recall, winners: 4, steps: 20_000, outstarSteps: 1e9 };
  return {
    name: `${recall}, ${count} rows of ${width}, ${units} units`,
    experiment: { format: 1, lab: "counterprop", settings, data: wave(count, width) },
  };
}

export const features: Feature[] = [
  feature(60, 1, 7, "winner"),
  feature(30_000, 1, 200, "interpolate"),
  feature(30_000, 2, 250, "winner"),
  feature(30_000, 2, 250, "interpolate"),
  feature(6000, 40, 100, "interpolate"),
];
