// Drives a run in slices of a few milliseconds a frame. While nothing moves, it asks for no frames.

import type { Pace, Progress, Run, Unit } from "./generated/core.js";

export const FLAT_OUT: Pace = { unit: "step", perSecond: Infinity };
export const PACES: Pace[] = [
  ...[1, 2].map((perSecond): Pace => ({ unit: "phase", perSecond })),
  ...[1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000, 20_000, 100_000].map(
    (perSecond): Pace => ({ unit: "step", perSecond }),
  ),
  FLAT_OUT,
];

/** Above these speeds, moves are no longer eased, and then no longer shown one by one. */
export const FASTEST_EASED = 10;
const FASTEST_SHOWN = 60;
/** Times in milliseconds. */
const LONGEST_EASE = 700;
const SLICE = 0.5;
const LEAST_WORK = 2;
const MOST_WORK = 10;
const LATE_FRAME = 22;
const SCOUTING = 6;

export class Player {
  pace: Pace = FLAT_OUT;
  unit: Unit = "phase";
  isPlaying = false;
  /** The pointer is down in a picture, so playing waits. */
  isHeld = false;
  isWorking = false;
  isByPhase = false;
  ease = 1;
  progress: Progress;

  #frame = 0;
  #lastTime = 0;
  #owed = 0;
  #easing = { since: 0, duration: 0 };
  /** Milliseconds of work a frame. It shrinks after a late frame, and grows back slowly. */
  #allowance = 8;
  #needsScouting = true;

  constructor(
    readonly run: Run,
    /** Draws. `hasMoved` is false while only the easing advances. */
    private readonly show: (hasMoved: boolean) => void,
  ) {
    this.progress = run.progress();
    this.#work();
  }

  get isRacing(): boolean {
    return this.isPlaying && !this.isHeld ? this.pace.perSecond > FASTEST_SHOWN : this.isWorking;
  }

  toggle(): void {
    if (this.isPlaying || this.isWorking) this.pause();
    else this.play();
  }

  play(): void {
    if (this.progress.stop) this.edit((run) => run.replay());
    this.isPlaying = true;
    this.#owed = 1;
    this.#lastTime = performance.now();
    this.#requestFrame();
  }

  pause(): void {
    this.isPlaying = false;
    this.run.halt();
    this.#settle();
  }

  setPace(pace: Pace): void {
    this.pace = pace;
    if (this.isPlaying) this.run.halt();
    this.#settle();
  }

  step(direction: 1 | -1): void {
    if (this.isPlaying) this.pause();
    const from = this.progress.position;
    this.run.aimBy(direction, this.unit);
    this.#work();
    const isOneMove = this.progress.position > from && this.unit !== "epoch";
    this.#startEasing(isOneMove ? LONGEST_EASE : 0, this.unit);
    this.show(true);
  }

  seek(position: number): void {
    this.isPlaying = false;
    this.run.aimAt(position);
    this.#settle();
  }

  reset(): void {
    this.isPlaying = false;
    this.edit((run) => run.reset());
  }

  /** Makes a change, which may throw, and shows what has come of it. */
  edit(change: (run: Run) => void): void {
    try {
      change(this.run);
    } finally {
      this.#needsScouting = true;
      this.#settle();
    }
  }

  dispose(): void {
    cancelAnimationFrame(this.#frame);
    this.run.free();
  }

  #settle(): void {
    this.ease = 1;
    this.#work();
    this.show(true);
  }

  #work(): void {
    const deadline = performance.now() + this.#allowance;
    do this.isWorking = !this.run.work(SLICE);
    while (this.isWorking && performance.now() < deadline);
    if (this.#needsScouting && !this.isWorking) {
      this.#needsScouting = false;
      this.run.scout(SCOUTING);
    }
    this.progress = this.run.progress();
    if (this.progress.stop && !this.isWorking && !this.isHeld) this.isPlaying = false;
    if (this.isWorking || this.isPlaying) this.#requestFrame();
  }

  #startEasing(duration: number, unit: Unit): void {
    const isWanted = duration > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#easing = { since: performance.now(), duration };
    this.isByPhase = unit === "phase";
    this.ease = isWanted ? 0 : 1;
    if (isWanted) this.#requestFrame();
  }

  #requestFrame(): void {
    this.#frame ||= requestAnimationFrame(() => this.#tick());
  }

  #tick(): void {
    this.#frame = 0;
    const elapsed = performance.now() - this.#lastTime;
    this.#lastTime += elapsed;
    if (this.isWorking) {
      const allowance = elapsed > LATE_FRAME ? this.#allowance - 1 : this.#allowance + 0.02;
      this.#allowance = Math.min(MOST_WORK, Math.max(LEAST_WORK, allowance));
    }
    const hasMoved = this.#aimOnwards(elapsed) || this.isWorking;
    const wasEasing = this.ease < 1;
    if (hasMoved) this.#work();
    if (wasEasing) {
      const share = Math.min(1, (performance.now() - this.#easing.since) / this.#easing.duration);
      this.ease = share * share * (3 - 2 * share);
    }
    if (hasMoved || wasEasing) this.show(hasMoved);
    if (this.ease < 1 || (this.isPlaying && !this.isHeld)) this.#requestFrame();
  }

  /** Aims at as many steps as the time since the last frame has earned. */
  #aimOnwards(elapsed: number): boolean {
    const { unit, perSecond } = this.pace;
    // Time spent in a hidden tab, or behind on work, is not made up for.
    const seconds = Math.min(0.1, Math.max(0.001, elapsed / 1000));
    if (!this.isPlaying || this.isHeld || this.isWorking) return false;
    this.#owed += seconds * perSecond;
    if (this.#owed < 1) return false;
    this.run.aimBy(Math.floor(this.#owed), unit);
    this.#owed = this.#owed % 1 || 0;
    this.#startEasing(perSecond <= FASTEST_EASED ? Math.min(LONGEST_EASE, 800 / perSecond) : 0, unit);
    return true;
  }
}
