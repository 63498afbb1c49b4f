// A 2-8-8-1 tanh network on 500 points: training it, and drawing its decision map.

import type * as BrainJs from "brain.js";
import { Architect, Neuron } from "synaptic";
import type { Chalknet } from "../web/headless.ts";
import { atLeast, randomNumbers, type Trial, times, type Workload } from "./workload.ts";

declare const brain: typeof BrainJs;

const EPOCHS = 200;
const SIDE = 200;
const random = randomNumbers(2027);
const inputs = times(500, () => [2 * random() - 1, 2 * random() - 1]);
const isInside = ([x = 0, y = 0]: number[]) => x * x + y * y < 0.6;
const targets = inputs.map((input) => [isInside(input) ? 1 : -1]);
const centre = (cell: number): number[] => [
  (2 * (cell % SIDE) + 1) / SIDE - 1,
  1 - (2 * Math.floor(cell / SIDE) + 1) / SIDE,
];

interface SynapticNeuron extends Neuron {
  connections: { inputs: Record<string, { weight: number }> };
}

interface Learner {
  train(): void;
  answer(input: number[]): number;
  /** Where the library has nothing faster than one answer after another, this is left out. */
  map?(): Float64Array;
  free?(): void;
}

function learners({ open }: Chalknet): Record<string, () => Learner> {
  return {
    chalknet() {
      const settings = { hidden: [8, 8], rate: 0.1, batch: 10, errorGoal: 0 };
      const run = open({
        lab: "backprop",
        settings: { ...settings, activation: "tanh", outputActivation: "tanh" },
        data: { inputs, targets },
      });
      return {
        train: () => run.advance(EPOCHS, "epoch"),
        answer: (input) => run.probe(input)[0] ?? NaN,
        map: () => run.map({ x: [-1, 1], y: [-1, 1], columns: SIDE, rows: SIDE }),
        free: () => run.free(),
      };
    },
    "synaptic 1.1.4, online"() {
      const network = new Architect.Perceptron(2, 8, 8, 1);
      // Its own starting weights are so small that it often stays on the first plateau.
      for (const { neuron } of network.neurons() as unknown as { neuron: SynapticNeuron }[]) {
        neuron.squash = Neuron.squash.TANH;
        neuron.bias = random() - 0.5;
        for (const link of Object.values(neuron.connections.inputs)) link.weight = 1.4 * random() - 0.7;
      }
      // The first call generates the network's code, which is not timed.
      network.activate([0, 0]);
      const train = () => {
        for (let epoch = 0; epoch < EPOCHS; epoch++) {
          for (let row = 0; row < inputs.length; row++) {
            network.activate(inputs[row] as number[]);
            network.propagate(0.02, targets[row] as number[]);
          }
        }
      };
      return { train, answer: (input) => network.activate(input)[0] ?? NaN };
    },
    "brain.js 2, online"() {
      const network = new brain.NeuralNetwork<number[], number[]>({ hiddenLayers: [8, 8], activation: "tanh" });
      const rows = inputs.map((input, row) => ({ input, output: targets[row] as number[] }));
      const train = () => network.train(rows, { iterations: EPOCHS, learningRate: 0.03, errorThresh: 1e-12 });
      return { train, answer: (input) => network.run(input)[0] ?? NaN };
    },
  };
}

function trials(chalknet: Chalknet, trial: (learner: Learner) => Trial): Record<string, () => Trial> {
  return Object.fromEntries(Object.entries(learners(chalknet)).map(([name, make]) => [name, () => trial(make())]));
}

function accuracy(learner: Learner, points: number[][], answer: (at: number) => number): string {
  const right = points.filter((point, at) => answer(at) > 0 === isInside(point)).length;
  learner.free?.();
  return atLeast(0.8, "accuracy", right / points.length);
}

export const smallTraining: Workload = {
  name: `Train 2-8-8-1 tanh, 500 points, batch 10, ${EPOCHS} epochs`,
  contenders: (chalknet) =>
    trials(chalknet, (learner) => ({
      run: learner.train,
      check: () => accuracy(learner, inputs, (row) => learner.answer(inputs[row] as number[])),
    })),
};

export const decisionMap: Workload = {
  name: `Decision map, 2-8-8-1 on ${SIDE}×${SIDE}`,
  contenders: (chalknet) =>
    trials(chalknet, (learner) => {
      const centres = times(SIDE * SIDE, centre);
      let map: Float64Array = new Float64Array(SIDE * SIDE);
      learner.train();
      const run = () => {
        if (learner.map) map = learner.map();
        else for (let cell = 0; cell < map.length; cell++) map[cell] = learner.answer(centres[cell] as number[]);
      };
      return { run, check: () => accuracy(learner, centres, (cell) => map[cell] ?? NaN) };
    }),
};
