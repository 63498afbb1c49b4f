// A feature to be timed, on an input that no example has. Each file in features/ lists those of one lab.

import type { Experiment } from "../web/headless.ts";

export interface Feature {
  name: string;
  /** It should run for some seconds flat out, if the lab allows. `settings.view` chooses the picture. */
  experiment: Experiment;
}
