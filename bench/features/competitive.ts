import type { Feature } from "../feature.ts";
import { randomNumbers, times } from "../workload.ts";

interface Settings {
  units: number;
  metric?: "euclidean";
  contest?: "maxnet";
  view?: "inhibition"[];
}

function feature(name: string, count: number, width: number, settings: Settings): Feature {
  const random = randomNumbers(count + width);
  const data = { inputs: times(count, () => times(width, () => random() - 0.5)) };
  return {
    name,
    experiment: { format: 1, lab: "competitive", settings: { steps: 1e9, rate: 0.05, ...settings }, data },
  };
}

export const features: Feature[] = [
  feature("circle, 40 points and 3 units", 40, 2, { units: 3 }),
  feature("circle, 10,000 points and 12 units", 10_000, 2, { units: 12 }),
  feature("Euclidean plane, 10,000 points and 12 units", 10_000, 2, { units: 12, metric: "euclidean" }),
  feature("sphere, 10,000 points and 12 units", 10_000, 3, { units: 12 }),
  feature("MAXNET, 2,000 rows of 20 and 64 units", 2000, 20, { units: 64, contest: "maxnet", view: ["inhibition"] }),
];
