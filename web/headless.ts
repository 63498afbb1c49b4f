// `chalknet/headless`: the labs without a page, for Node and browsers. docs/api.md describes it.

import { startEngine } from "./engine.ts";
import type { Explanation, LabInfo, Standing, StepTable, Stop, Table, Text, Unit } from "./generated/core.js";
import { Run as CoreRun, labs, readTable } from "./generated/core.js";
import type { LabId, Settings, States } from "./generated/labs.js";

export type Language = "en" | "zh";

export interface Data {
  inputs: number[][];
  targets?: number[][];
  /** Rows and columns, where each input row is a picture. */
  grid?: [number, number];
  /** What the columns and rows are called. */
  names?: { [List in "inputs" | "targets" | "rows"]?: (string | Text)[] };
}

export type Change<Lab extends LabId = LabId> =
  | { settings: Settings[Lab] }
  | { row: { index: number; input: number[]; target?: number[] } }
  | { remove: number }
  | { state: Partial<States[Lab]> };

export type Start<Lab extends LabId> = Lab extends LabId
  ? { [Part in keyof States[Lab]]?: States[Lab][Part] | null }
  : never;

export interface Experiment<Lab extends LabId = LabId> {
  format?: 1;
  lab: Lab;
  /** The other fields override it. */
  example?: string;
  seed?: number;
  settings?: Settings[Lab];
  data?: Data;
  /** A part that is null is drawn from the seed, even if the example has it. */
  start?: Start<Lab>;
  /** For each run that races against this one, the settings in which it differs. */
  rivals?: Settings[Lab][];
  edits?: (Change<Lab> & { at: number })[];
  position?: number;
  probe?: number[];
}

export interface MapRegion {
  x: [number, number];
  y: [number, number];
  columns: number;
  rows: number;
}

export interface Run<Lab extends LabId = LabId> {
  /** Whole steps done, plus the share of the phases of an unfinished one. */
  readonly position: number;
  readonly stop: Stop | null;
  /** Goes on until the run stops, at most. A negative count goes back. */
  advance(count?: number, unit?: Unit): void;
  seek(position: number): void;
  /** Back to the same starting weights, with the settings and data as they are now. */
  reset(): void;
  /** Holds from the current step on. */
  edit(change: Change<Lab>): void;
  /** Begins again, against these rivals. */
  race(rivals: Settings[Lab][]): void;
  /** This run, then each rival. */
  standings(): Standing[];
  state(): States[Lab];
  state<Part extends keyof States[Lab]>(parts: Part[]): Pick<States[Lab], Part>;
  /** Figures such as `error`, `accuracy` or `energy`. */
  measures(): Record<string, number>;
  /** The answer to an input. It changes nothing. */
  probe(input: number[]): number[];
  /** The answers at the centres of a grid's cells, row by row from the top, for a model with two inputs. */
  map(region: MapRegion): Float64Array;
  explain(language?: Language): Explanation;
  steps(first: number, last: number, language?: Language): StepTable;
  views(): string[];
  svg(
    view: string,
    options?: { width?: number; height?: number; theme?: "light" | "dark"; language?: Language },
  ): string;
  experiment(): Experiment<Lab>;
  /** What goes after `#` in the page's address. */
  link(): string;
  free(): void;
}

export interface Chalknet {
  labs(): LabInfo[];
  /** Throws an Error whose message and `field` name what is at fault. */
  open<Lab extends LabId>(experiment: Experiment<Lab>): Run<Lab>;
  openLink(link: string): Run;
  readTable(bytes: Uint8Array | ArrayBuffer, name?: string): Promise<Table>;
}

export async function load(): Promise<Chalknet> {
  await startEngine();
  return {
    labs,
    open: (experiment) => wrap(CoreRun.open(experiment)),
    openLink: (link) => wrap(CoreRun.fromLink(link)),
    readTable: async (bytes, name = "table") => readTable(new Uint8Array(bytes), name),
  };
}

function wrap<Lab extends LabId>(opened: CoreRun): Run<Lab> {
  let held: CoreRun | null = opened;
  const core = (): CoreRun => {
    if (!held) throw new Error("This run has been freed.");
    return held;
  };
  const finishing = (change: (run: CoreRun) => void): void => {
    try {
      change(core());
    } finally {
      held?.finish();
    }
  };
  opened.finish();
  return {
    get position() {
      return core().progress().position;
    },
    get stop() {
      return core().progress().stop;
    },
    advance: (count = 1, unit = "step") => core().advance(count, unit),
    seek: (position) => core().seek(position),
    reset: () => finishing((run) => run.reset()),
    edit: (change) => finishing((run) => run.edit(change)),
    state: ((parts: string[] = core().partNames()) =>
      Object.fromEntries(
        [parts].flat().flatMap((name) => {
          const part = core().part(name);
          return part === undefined ? [] : [[name, plain(part)]];
        }),
      )) as Run<Lab>["state"],
    race: (rivals) => finishing((run) => run.race(rivals)),
    standings: () => core().standings(),
    measures: () => core().measures(),
    probe: (input) => toArray(core().probe(input)),
    map: ({ x, y, columns, rows }) => core().map(...x, ...y, columns, rows),
    explain: (language = "en") => core().explain(language),
    steps: (first, last, language = "en") => core().stepTable(first, last, Infinity, language),
    views: () =>
      core()
        .views()
        .map((view) => view.id),
    svg: (view, { width = 640, height = 480, theme, language = "en" } = {}) =>
      core().svg(view, width, height, theme === "dark", language),
    experiment: () => core().experiment(),
    link: () => core().link(),
    free() {
      held?.free();
      held = null;
    },
  };
}

function plain(part: unknown): unknown {
  if (part instanceof Float64Array) return toArray(part);
  return Array.isArray(part) ? part.map(plain) : (part as number) + 0;
}

/** Several times faster than `Array.from`. Adding 0 turns −0 into 0. */
function toArray(values: Float64Array): number[] {
  const array = new Array<number>(values.length);
  for (let at = 0; at < values.length; at++) array[at] = (values[at] as number) + 0;
  return array;
}
