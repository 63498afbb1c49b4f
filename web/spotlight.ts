// Keeps the current phase, and the current row of the table, in sight.

import type { Workbench } from "./workbench.ts";

/** A phase too tall for its panel is set smaller, down to this share. */
const SMALLEST = 0.75;
/** Pixels left below, to show that something follows. */
const GLIMPSE = 30;

export class Spotlight {
  #moment = "";
  #probe = "";

  constructor(private readonly root: ShadowRoot) {}

  /** Does nothing until the run moves, so that the reader can scroll. */
  follow(bench: Workbench): void {
    const moment = `${bench.controls.example} ${bench.player.progress.position} ${bench.showsTable} ${bench.explanation?.phases.length}`;
    const hasNewProbe = bench.controls.probe !== this.#probe;
    if (moment === this.#moment && !hasNewProbe) return;
    [this.#moment, this.#probe] = [moment, bench.controls.probe];

    for (const shrunk of this.root.querySelectorAll(".phase[style]")) shrunk.removeAttribute("style");
    for (const panel of this.root.querySelectorAll<HTMLElement>(".scroller[role=group]")) {
      const tried = hasNewProbe ? panel.querySelector<HTMLElement>("[data-phase=probe]") : null;
      reveal(panel, tried ?? panel.querySelector<HTMLElement>("[aria-current=true]"));
    }
  }
}

/** `scrollIntoView` would scroll the host's page too. */
function reveal(panel: HTMLElement, part: HTMLElement | null): void {
  for (let size = 0.95; part && part.offsetHeight > panel.clientHeight && size >= SMALLEST - 0.01; size -= 0.05) {
    part.style.fontSize = `${size}em`;
  }
  const [top, height] = part ? [part.offsetTop, part.offsetHeight] : [0, 0];
  panel.scrollTop = Math.min(top - 3, top + height + GLIMPSE - panel.clientHeight);
}
