// The worked calculation of the current step, and why the run stopped.

import { html, nothing, type TemplateResult } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { LabInfo, WorkedLine, WorkedPhase } from "../generated/core.js";
import { words } from "../words.ts";
import type { Workbench } from "../workbench.ts";
import type { Host } from "./host.ts";

export function calculation(host: Host, bench: Workbench): TemplateResult {
  const { phases = [], upcoming = [] } = bench.explanation ?? {};
  const { progress, isPlaying, isWorking } = bench.player;
  const stop = isWorking ? null : progress.stop;
  const isStart = progress.step === 0;
  const heading = host.say(isStart ? words.beforeFirstStep : words.thisStep);
  const numbered = (phase: WorkedPhase, at: number) =>
    worked(phase, isStart || phase.id === "edit" ? "" : `${at + 1}`, !isStart && at === phases.length - 1);
  return html`<section class="card calculation">
    <h2>${heading}</h2>
    <div class="scroller" tabindex="0" role="group" aria-label=${heading}>
      ${bench.explanation ? phases.map(numbered) : ruleAlone(host, bench)}
      ${upcoming.map((title, at) => html`<div class="phase upcoming"><h3><b>${phases.length + at + 1}</b>${title}</h3></div>`)}
      ${bench.probe ? worked(bench.probe, "★", false) : nothing}
    </div>
    <p class="stop" role="status" data-reason=${stop?.reason ?? nothing}>${stop ? host.say(stop.message) : nothing}</p>
    <p class="unseen" aria-live="polite">${isPlaying ? nothing : spoken(phases.at(-1))}</p>
  </section>`;
}

function ruleAlone(host: Host, { lab }: Workbench): TemplateResult {
  return html`<div class="phase">${rule(lab)}<p>${host.say(words.tooFast)}</p></div>`;
}

export function rule(lab: LabInfo): TemplateResult[] {
  return lab.rule.map((line) => html`<div class="maths">${unsafeHTML(line.html)}</div>`);
}

function worked(phase: WorkedPhase, number: string, isCurrent: boolean): TemplateResult {
  // The markup is made by the core from symbols and numbers alone.
  const line = ({ html: markup, text }: WorkedLine) =>
    markup ? html`<div class="maths" data-text=${text}>${unsafeHTML(markup)}</div>` : html`<p>${text}</p>`;
  return html`<div class="phase" data-phase=${phase.id} aria-current=${isCurrent}>
    <h3>${number ? html`<b>${number}</b>` : nothing}${phase.title}</h3>
    ${phase.lines.map(line)}
  </div>`;
}

function spoken(phase: WorkedPhase | undefined): string {
  return phase ? [phase.title, ...phase.lines.map((line) => line.text)].join("; ") : "";
}
