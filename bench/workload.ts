// What a workload is, and how its contenders are timed.

import type { Chalknet } from "../web/headless.ts";

/** Only `run` is timed. `check` says what came of it, and throws if the work was not really done. */
export interface Trial {
  run(): void;
  check(): string;
}

export interface Workload {
  name: string;
  /** Each makes a fresh trial. The first is chalknet. */
  contenders(chalknet: Chalknet): Record<string, () => Trial>;
}

export interface Timing {
  contender: string;
  milliseconds: number;
  outcome: string;
}

const WARM_UPS = 3;
const ROUNDS = 11;

/** Takes the contenders in turn, round after round, so that a slow moment of the machine falls on all alike. */
export async function measure(contenders: Record<string, () => Trial>): Promise<Timing[]> {
  const entries = Object.entries(contenders).map(([contender, prepare]) => ({
    contender,
    prepare,
    times: [] as number[],
    outcome: "",
  }));
  for (let round = -WARM_UPS; round < ROUNDS; round++) {
    for (const entry of entries) {
      const trial = entry.prepare();
      await new Promise((resolve) => setTimeout(resolve, 20));
      const began = performance.now();
      trial.run();
      if (round >= 0) entry.times.push(performance.now() - began);
      try {
        entry.outcome = trial.check();
      } catch (error) {
        throw new Error(`${entry.contender}: ${error}`);
      }
    }
  }
  return entries.map(({ contender, times, outcome }) => ({
    contender,
    outcome,
    milliseconds: times.sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN,
  }));
}

export function atLeast(least: number, what: string, value: number): string {
  if (!(value >= least)) throw new Error(`${what} is ${value}, below ${least}`);
  return `${what} ${value.toFixed(3)}`;
}

/** A repeatable stream of numbers from 0 to 1. */
export function randomNumbers(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function times<Item>(count: number, make: (at: number) => Item): Item[] {
  return Array.from({ length: count }, (_, at) => make(at));
}
