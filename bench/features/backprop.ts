import type { Data, Experiment } from "../../web/headless.ts";
import type { Feature } from "../feature.ts";
import { randomNumbers, times } from "../workload.ts";

type Settings = NonNullable<Experiment<"backprop">["settings"]>;

const random = randomNumbers(11);

function wave(rows: number): Data {
  const inputs = times(rows, () => [6 * random() - 3]);
  return { inputs, targets: inputs.map(([x = 0]) => [Math.sin(3 * x) + random() / 5]) };
}

/** Noisy pictures of ten patterns. */
function pictures(rows: number, grid: [number, number]): Data {
  const patterns = times(10, () => times(grid[0] * grid[1], () => Number(random() < 0.4)));
  const inputs = times(rows, (row) => patterns[row % 10]?.map((pixel) => (random() < 0.2 ? 1 - pixel : pixel)) ?? []);
  return { inputs, targets: times(rows, (row) => times(10, (unit) => Number(unit === row % 10))), grid };
}

function feature(name: string, settings: Settings, rest: Partial<Experiment<"backprop">> = {}): Feature {
  const endless = { errorGoal: 0, maxEpochs: 1e9, ...settings };
  return {
    name,
    experiment: { lab: "backprop", example: rest.data ? undefined : "playground", settings: endless, ...rest },
  };
}

const marquardt: Settings = { method: "levenberg-marquardt" };
const modern: Settings = {
  method: "adam",
  rate: 0.003,
  activation: "relu",
  outputActivation: "softmax",
  batch: 16,
};
const rivals: Settings[] = [{ momentum: 0.8 }, { method: "adam" }, { method: "adaptive" }];

export const features: Feature[] = [
  feature("Map, 2-5-3-1, 250 points", { shape: "xor", points: 250, hidden: [5, 3] }),
  feature("Map, five features, 10,000 points", {
    shape: "spiral",
    points: 10_000,
    hidden: [9, 7],
    features: ["x1", "x2", "x1x2", "sin1", "sin2"],
  }),
  feature("Adaptive rate, 1-7-1, 45 rows", { method: "adaptive", hidden: [7] }, { data: wave(45) }),
  feature("Adaptive rate, 1-30-1, 20,000 rows", { method: "adaptive", hidden: [30] }, { data: wave(20_000) }),
  feature("Levenberg–Marquardt, 28 weights, 90 rows", { ...marquardt, hidden: [9] }, { data: wave(90) }),
  feature("Levenberg–Marquardt, 1,021 weights, 1,500 rows", { ...marquardt, hidden: [30, 30] }, { data: wave(1500) }),
  feature(
    "Adam and noise curve, 30-11-10",
    { ...modern, hidden: [11], view: ["noise"] },
    { data: pictures(50, [6, 5]) },
  ),
  feature(
    "Adam and confusion, 400-70-10, 3,000 rows",
    { ...modern, hidden: [70], view: ["confusion"] },
    { data: pictures(3000, [20, 20]) },
  ),
  feature("Surface in 3D, 1-3-1, 15 rows", { hidden: [3], view: ["relief"] }, { data: wave(15) }),
  feature("Contours, 2-9-7-1, 2,000 points", { shape: "spiral", points: 2000, hidden: [9, 7], view: ["surface"] }),
  feature("Race of four, 250 points", { shape: "spiral", points: 250, view: ["race"] }, { rivals }),
  feature("Race of four, 5,000 points", { shape: "spiral", points: 5000, hidden: [12, 12] }, { rivals }),
];
