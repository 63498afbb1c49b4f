// The lab's pictures, with their tools and legends.

import { html, nothing, type TemplateResult } from "lit";

import type { Button, Key, View } from "../generated/core.js";
import { words } from "../words.ts";
import type { Workbench } from "../workbench.ts";
import type { Host } from "./host.ts";
import { picture } from "./picture.ts";

export function stage(host: Host, bench: Workbench): TemplateResult {
  // The last view is the chart, which has a panel of its own.
  const views = bench.views.slice(0, -1);
  const front = views.find((view) => view.id === bench.frontView) ?? views[0];
  const rows = [...new Set(views.map((view) => view.row))].map((row) => views.filter((view) => view.row === row));
  const figures = bench.figures.map(({ label, value }) => html`<span>${host.say(label)} <b>${value}</b></span>`);
  const tab = (view: View) =>
    html`<button class="tab" aria-pressed=${view === front} @click=${() => bench.arrange(() => (bench.frontView = view.id))}>
      ${host.say(view.title)}
    </button>`;

  const panel = (view: View) => {
    const isFirst = view === (host.isEmbedded ? front : views[0]);
    return html`<figure>
      <figcaption>
        ${host.isEmbedded && views.length > 1 ? views.map(tab) : html`<h2>${host.say(view.title)}</h2>`}
        <span class="spacer"></span>
        ${host.isEmbedded ? nothing : legend(host, view)}
        ${isFirst ? html`<span class="figures">${figures}</span>` : nothing}
        ${isFirst || view.tools.length === 0 ? nothing : tools(host, bench, view)}
      </figcaption>
      ${picture(host, bench, view)} ${isFirst ? toolbar(host, bench, view) : nothing}
    </figure>`;
  };
  const row = (views: View[]) => html`<div class="row" style="--height: ${views[0]?.height}">${views.map(panel)}</div>`;
  return html`<section class="card stage">${(host.isEmbedded && front ? [[front]] : rows).map(row)}</section>`;
}

function key(host: Host, { glyph, ink, label }: Key): TemplateResult {
  return html`${glyph ? html`<i class="ink-${ink}" aria-hidden="true">${glyph}</i>` : nothing}${host.say(label)}`;
}

export function legend(host: Host, view: View): TemplateResult {
  return html`<span class="legend">${view.legend.map((entry) => html`<span>${key(host, entry)}</span>`)}</span>`;
}

function tools(host: Host, bench: Workbench, view: View): TemplateResult {
  const tool = ({ id, key: face }: Button) =>
    html`<button data-tool=${id} aria-pressed=${id === bench.toolOf(view)} @click=${() => bench.arrange(() => bench.tools.set(view.id, id))}>
      ${key(host, face)}
    </button>`;
  return html`<span class="segments" role="group" aria-label=${host.say(words.tools)}>${view.tools.map(tool)}</span>`;
}

function toolbar(host: Host, bench: Workbench, view: View): TemplateResult {
  const command = ({ id, key: face }: Button) =>
    html`<button class="plain" data-command=${id} @click=${() => bench.attempt((run) => run.obey(id))}>${key(host, face)}</button>`;
  return html`<div class="toolbar">
    ${view.tools.length > 0 ? tools(host, bench, view) : nothing} ${view.commands.map(command)}
    <span class="hint">${host.say(view.hint)}</span>
  </div>`;
}
