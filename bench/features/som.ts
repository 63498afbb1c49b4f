import type { Feature } from "../feature.ts";
import { randomNumbers, times } from "../workload.ts";

function rows(count: number, width: number): { inputs: number[][] } {
  const random = randomNumbers(count + width);
  return { inputs: times(count, () => times(width, () => Math.round(1000 * random()) / 1000)) };
}

const common = { format: 1, lab: "som" } as const;
const small = { steps: 1e9, rows: 7, columns: 9 } as const;
const large = { steps: 1e9, rows: 40, columns: 40 } as const;
const picture = {
  ...rows(160 * 120, 3),
  grid: [120, 160] as [number, number],
  names: { inputs: ["red", "green", "blue"] },
};

export const features: Feature[] = [
  { name: "7×9 net, 300 points", experiment: { ...common, settings: small, data: rows(300, 2) } },
  { name: "40×40 net, 10,000 points", experiment: { ...common, settings: large, data: rows(10_000, 2) } },
  {
    name: "40×40 hexagonal U-matrix, 2,000 rows of 64",
    experiment: { ...common, settings: { ...large, grid: "hexagonal", view: ["u-matrix"] }, data: rows(2000, 64) },
  },
  {
    name: "40×40 hits, 20,000 rows of 10",
    experiment: { ...common, settings: { ...large, view: ["hits"] }, data: rows(20_000, 10) },
  },
  {
    name: "planes of a ring of 400, 500 rows of 20",
    experiment: {
      ...common,
      settings: { ...small, grid: "ring", columns: 400, view: ["planes"] },
      data: rows(500, 20),
    },
  },
  {
    name: "12×12×12 lattice, 5,000 points",
    experiment: {
      ...common,
      settings: { ...small, grid: "cubic", rows: 12, columns: 12, layers: 12 },
      data: rows(5000, 3),
    },
  },
  {
    name: "palette of 256, picture of 160×120",
    experiment: { ...common, settings: { ...small, rows: 16, columns: 16 }, data: picture },
  },
];
