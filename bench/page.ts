// The part of the benchmark that runs in the browser.

import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { load } from "../web/headless.ts";
import { denseTraining } from "./dense-network.ts";
import { hopfield } from "./hopfield.ts";
import { decisionMap, smallTraining } from "./small-network.ts";
import { largeMap, smallMap } from "./som.ts";
import { measure, randomNumbers, type Timing } from "./workload.ts";

export interface Comparison {
  workload: string;
  timings: Timing[];
  /** The fastest peer's time over chalknet's. */
  ratio: number;
}

export async function compare(): Promise<Comparison[]> {
  // The peers draw their starting weights from this, and an unlucky start would fail the check that they learn.
  Math.random = randomNumbers(7);
  setWasmPaths("/");
  await tf.setBackend("wasm");
  if (tf.getBackend() !== "wasm" || !tf.env().getBool("WASM_HAS_SIMD_SUPPORT"))
    throw new Error("TensorFlow.js is not on its SIMD back end");
  const chalknet = await load();
  const comparisons: Comparison[] = [];
  for (const { name, contenders } of [smallTraining, denseTraining, decisionMap, smallMap, largeMap, hopfield]) {
    const timings = await measure(contenders(chalknet));
    const [own = NaN, ...peers] = timings.map((timing) => timing.milliseconds);
    comparisons.push({ workload: name, timings, ratio: Math.min(...peers) / own });
  }
  return comparisons;
}
