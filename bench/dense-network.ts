// A 64-128-10 network on 1,797 rows: ten noisy prototypes, the size of the usual 8×8 digits.

import * as tf from "@tensorflow/tfjs-core";
import { atLeast, randomNumbers, type Trial, times, type Workload } from "./workload.ts";

const [ROWS, BATCH, EPOCHS, RATE] = [1797, 32, 20, 0.5];
const random = randomNumbers(64);
const prototypes = times(10, () => times(64, random));
const inputs = times(ROWS, (row) => (prototypes[row % 10] as number[]).map((pixel) => pixel + random() - 1));
const targets = times(ROWS, (row) => times(10, (unit) => Number(unit === row % 10)));

export const denseTraining: Workload = {
  name: `Train 64-128-10, batch ${BATCH}, 1,797 rows, ${EPOCHS} epochs`,
  contenders: ({ open }) => ({
    chalknet() {
      const settings = { hidden: [128], rate: RATE, batch: BATCH, errorGoal: 0 };
      const run = open({
        lab: "backprop",
        settings: { ...settings, activation: "tanh", outputActivation: "logistic" },
        data: { inputs, targets },
      });
      const check = () => {
        const right = inputs.filter((input, row) =>
          run.probe(input).every((output, _, all) => output <= (all[row % 10] ?? NaN)),
        );
        run.free();
        return atLeast(0.95, "accuracy", right.length / ROWS);
      };
      return { run: () => run.advance(EPOCHS, "epoch"), check };
    },
    "TensorFlow.js 4.22, wasm, hand-written ops": tensorFlow,
  }),
};

/** Its batches are cut beforehand and never shuffled, and it keeps no error curve. */
function tensorFlow(): Trial {
  tf.engine().startScope();
  const weights = (from: number, to: number) => tf.variable(tf.randomUniform([from, to], -0.18, 0.18));
  const [hidden, output] = [weights(64, 128), weights(128, 10)];
  const [hiddenBias, outputBias] = [tf.variable(tf.zeros([128])), tf.variable(tf.zeros([10]))];
  const batches = times(Math.ceil(ROWS / BATCH), (at) => {
    const cut = (rows: number[][]) => tf.tensor2d(rows.slice(at * BATCH, (at + 1) * BATCH));
    return [cut(inputs), cut(targets)] as const;
  });
  const one = tf.scalar(1);
  const forward = (x: tf.Tensor) => {
    const y = tf.tanh(tf.fused.matMul({ a: x, b: hidden, bias: hiddenBias }));
    return [y, tf.fused.matMul({ a: y, b: output, bias: outputBias, activation: "sigmoid" })] as const;
  };
  const step = (x: tf.Tensor2D, d: tf.Tensor2D) => {
    const [y, o] = forward(x);
    const outputDelta = tf.mul(tf.mul(tf.sub(d, o), tf.mul(o, tf.sub(one, o))), RATE / x.shape[0]);
    const hiddenDelta = tf.mul(tf.matMul(outputDelta, tf.transpose(output)), tf.sub(one, tf.square(y)));
    // An explicit transpose keeps the product on the back end's fast path.
    output.assign(tf.add(output, tf.matMul(tf.transpose(y), outputDelta)));
    hidden.assign(tf.add(hidden, tf.matMul(tf.transpose(x), hiddenDelta)));
    outputBias.assign(tf.add(outputBias, tf.sum(outputDelta, 0)));
    hiddenBias.assign(tf.add(hiddenBias, tf.sum(hiddenDelta, 0)));
  };
  return {
    run() {
      for (let epoch = 0; epoch < EPOCHS; epoch++) for (const [x, d] of batches) tf.tidy(() => step(x, d));
    },
    check() {
      const answers = tf.argMax(forward(tf.tensor2d(inputs))[1], 1).dataSync();
      const right = Array.from(answers).filter((answer, row) => answer === row % 10);
      tf.engine().endScope();
      tf.disposeVariables();
      return atLeast(0.95, "accuracy", right.length / ROWS);
    },
  };
}
