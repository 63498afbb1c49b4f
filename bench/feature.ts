// A feature to be timed, on an input that no example has. Each file in features/ lists those of one lab.

import type { Experiment } from "../web/headless.ts";

export interface Feature {
  name: string;
  /** It should run for some seconds flat out, if the lab allows. `settings.view` chooses the picture. */
  experiment: Experiment;
}

/** Numbers from 0 to 1, the same in every run. */
export function uniform(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function table(rows: number, columns: number, entry: (row: number, column: number) => number): number[][] {
  return Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => entry(row, column)));
}
