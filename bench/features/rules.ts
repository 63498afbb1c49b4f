import type { Feature } from "../feature.ts";
import { randomNumbers, times } from "../workload.ts";

function rows(count: number, width: number): { inputs: number[][]; targets: number[][] } {
  const random = randomNumbers(count + width);
  const inputs = times(count, () => times(width, random));
  return { inputs, targets: inputs.map(([first = 0]) => [first + 0.4 * random() > 0.7 ? 1 : -1]) };
}

const common = { format: 1, lab: "rules" } as const;
const endless = { maxEpochs: 1e9, rate: 0.001 } as const;
const bowl = { ...endless, rule: "widrow-hoff", curve: "error", threshold: "learned" } as const;
const others = ["perceptron", "delta", "widrow-hoff", "correlation", "winner-take-all", "outstar"] as const;
const rivals = others.map((rule) => ({ rule }));

export const features: Feature[] = [
  {
    name: "seven rules, 30 rows of 3",
    experiment: { ...common, settings: { ...endless, view: ["paths"] }, data: rows(30, 3), rivals },
  },
  {
    name: "seven rules, 4,000 rows of 60",
    experiment: { ...common, settings: { ...endless, view: ["paths"] }, data: rows(4000, 60), rivals },
  },
  {
    name: "bowl in 3D, 40 rows of 2",
    experiment: { ...common, settings: { ...bowl, view: ["surface"] }, data: rows(40, 2) },
  },
  {
    name: "batch contours, 7,000 rows of 64",
    experiment: {
      ...common,
      settings: { ...bowl, update: "batch", rate: 1e-6, view: ["paths"] },
      data: rows(7000, 64),
    },
  },
  {
    name: "winner-take-all, 15,000 points and 16 units",
    experiment: {
      ...common,
      settings: { ...endless, rule: "winner-take-all", units: 16, view: ["vectors"] },
      data: rows(15_000, 2),
    },
  },
];
