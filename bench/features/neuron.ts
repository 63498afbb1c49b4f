// The neuron, by chance and in time, on a few inputs and on as many as it allows.

import type { Experiment } from "../../web/headless.ts";
import type { Feature } from "../feature.ts";
import { randomNumbers, times } from "../workload.ts";

const random = randomNumbers(17);
const FOR_EVER = 1_000_000_000;

function rows(count: number, width: number): { inputs: number[][] } {
  return { inputs: times(count, () => times(width, () => Math.round(20 * random() - 10) / 10)) };
}

const delayed: Experiment<"neuron"> = {
  lab: "neuron",
  settings: { timing: "delayed" },
  data: rows(10_000, 64),
  start: { delays: times(64, (input) => 3 * input) },
};

export const features: Feature[] = [
  {
    name: "stochastic, 12 rows of 2",
    experiment: { lab: "neuron", settings: { activation: "stochastic", maxEpochs: FOR_EVER }, data: rows(12, 2) },
  },
  {
    name: "gate on the plane, 10,000 rows of 2",
    experiment: {
      lab: "neuron",
      settings: { gate: "xor", maxEpochs: FOR_EVER, view: ["plane"] },
      data: rows(10_000, 2),
    },
  },
  {
    name: "tanh, 10,000 rows of 64",
    experiment: { lab: "neuron", settings: { activation: "tanh", maxEpochs: FOR_EVER }, data: rows(10_000, 64) },
  },
  {
    name: "leaky, 300 ticks of 3",
    experiment: { lab: "neuron", settings: { timing: "leaky" }, data: rows(300, 3) },
  },
  {
    name: "delayed, 10,000 ticks of 64",
    experiment: delayed,
  },
];
