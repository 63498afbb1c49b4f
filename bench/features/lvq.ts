import type { Feature } from "../feature.ts";
import { randomNumbers, times } from "../workload.ts";

/** Three overlapping classes. */
function classes(count: number, width: number): { inputs: number[][]; targets: number[][] } {
  const random = randomNumbers(count + width);
  const inputs = times(count, (row) => times(width, (input) => random() + (input % 3 === row % 3 ? 0.7 : 0)));
  return { inputs, targets: times(count, (row) => [row % 3]) };
}

type View = "regions" | "margins" | "profiles";

function feature(view: View, count: number, width: number, prototypes: number): Feature {
  const settings = { prototypes, steps: 1e9, rate: 0.01, testShare: 0.2, view: [view] };
  return {
    name: `${view}, ${count} rows of ${width}, ${3 * prototypes} prototypes`,
    experiment: { format: 1, lab: "lvq", settings, data: classes(count, width) },
  };
}

export const features: Feature[] = [
  feature("regions", 70, 2, 3),
  feature("regions", 30_000, 2, 80),
  feature("margins", 200, 7, 2),
  feature("margins", 6000, 60, 30),
  feature("profiles", 6000, 60, 30),
];
