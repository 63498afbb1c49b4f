// Stores 50 patterns in 1,024 units, and recalls one from 15% noise. There is no package to compare with.

import { atLeast, randomNumbers, times, type Workload } from "./workload.ts";

const [UNITS, PATTERNS] = [1024, 50];
const random = randomNumbers(1982);
const patterns = times(PATTERNS, () => times(UNITS, () => (random() < 0.5 ? -1 : 1)));
const wanted = patterns[0] as number[];
const cue = wanted.map((value) => (random() < 0.15 ? -value : value));

export const hopfield: Workload = {
  name: "Hopfield, 1,024 units, store 50 and recall",
  contenders({ open }) {
    const trial = (storeAndRecall: () => ArrayLike<number>) => () => {
      let state: ArrayLike<number> = [];
      const run = () => {
        state = storeAndRecall();
      };
      return {
        run,
        check: () => atLeast(1, "share recalled", wanted.filter((value, unit) => value === state[unit]).length / UNITS),
      };
    };
    return {
      chalknet: trial(() => {
        const run = open({ lab: "hopfield", data: { inputs: patterns }, start: { state: cue } });
        run.advance(Infinity);
        const { state } = run.state(["state"]);
        run.free();
        return state;
      }),
      "plain JavaScript on integer typed arrays": trial(() => recall(store())),
    };
  },
};

/** Works out half of the matrix, with each unit's values side by side in memory, and mirrors it. */
function store(): Int16Array {
  const byUnit = new Int8Array(UNITS * PATTERNS);
  patterns.forEach((pattern, at) => {
    for (let unit = 0; unit < UNITS; unit++) byUnit[unit * PATTERNS + at] = pattern[unit] as number;
  });
  const weights = new Int16Array(UNITS * UNITS);
  for (let to = 0; to < UNITS; to++) {
    for (let from = 0; from < to; from++) {
      let sum = 0;
      for (let at = 0; at < PATTERNS; at++)
        sum += (byUnit[to * PATTERNS + at] as number) * (byUnit[from * PATTERNS + at] as number);
      weights[to * UNITS + from] = sum;
      weights[from * UNITS + to] = sum;
    }
  }
  return weights;
}

function recall(weights: Int16Array): Int8Array {
  const state = Int8Array.from(cue);
  for (let hasChanged = true; hasChanged; ) {
    hasChanged = false;
    for (let unit = 0; unit < UNITS; unit++) {
      let net = 0;
      for (let from = 0; from < UNITS; from++)
        net += (weights[unit * UNITS + from] as number) * (state[from] as number);
      if (net * (state[unit] as number) < 0) {
        state[unit] = Math.sign(net);
        hasChanged = true;
      }
    }
  }
  return state;
}
