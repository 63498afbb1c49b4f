// The lab's pictures, with their tools and legends.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Button, Key, View } from "../generated/core.js";
import { words } from "../words.ts";
import type { Workbench } from "../workbench.ts";
import { type Host, typedIn } from "./host.ts";
import { iconButton } from "./icons.ts";
import { picture } from "./picture.ts";
import { pictureFile } from "./picture-file.ts";

/** With more tabs than this, a slide lists them in a menu. */
const MOST_TABS_EMBEDDED = 3;

export function stage(host: Host, bench: Workbench): TemplateResult {
  // The last view is the chart, which has a panel of its own.
  const views = bench.views.slice(0, -1);
  const fronts = views.filter((view) => view.isFront).sort((a, b) => a.row - b.row || a.column - b.column);
  const chosen = bench.setting("view")?.split(", ")[0];
  const isSingle = host.isEmbedded || bench.setting("layout") === "one";
  const shown = isSingle ? [fronts.find((view) => view.id === chosen) ?? (fronts[0] as View)] : fronts;
  const figures = bench.figures.map(
    ({ label, value }) => html`<span>${host.say(label)} <b>${host.say(value)}</b></span>`,
  );

  const panel = (view: View) => {
    const isFirst = view === shown[0];
    const others = views.filter(({ row, column }) => isSingle || (row === view.row && column === view.column));
    const isLegendBelow = isFirst && (others.length > 1 || isSingle);
    return html`<figure>
      <figcaption>
        ${others.length > 1 ? tabs(host, bench, others, view) : html`<h2>${host.say(view.title)}</h2>`}
        <span class="spacer"></span>
        ${isLegendBelow ? nothing : legend(host, view)}
        ${isFirst ? html`<span class="figures">${figures}</span>` : buttons(host, bench, view)}
        ${host.isEmbedded || fronts.length === 1 ? nothing : sizeButton(host, bench, view, isSingle)}
      </figcaption>
      ${picture(host, bench, view)}
      ${
        isFirst
          ? html`<div class="toolbar">
            ${buttons(host, bench, view)} ${isLegendBelow && view.legend.length > 0 ? legend(host, view) : nothing}
            <span class="hint">${host.say(view.hint)}</span>
          </div>`
          : nothing
      }
    </figure>`;
  };
  const rows = [...new Set(shown.map((view) => view.row))].map((row) => shown.filter((view) => view.row === row));
  const row = (views: View[]) => html`<div class="row" style="--height: ${views[0]?.height}">${views.map(panel)}</div>`;
  return html`<section class="card stage">${rows.map(row)}</section>`;
}

function sizeButton(host: Host, bench: Workbench, view: View, isSingle: boolean): TemplateResult {
  const [icon, layout] = isSingle ? (["shrink", "several"] as const) : (["enlarge", "one"] as const);
  return iconButton(icon, host.say(words[icon]), () =>
    bench.attempt((run) => {
      run.showView(view.id);
      run.typeSetting("layout", layout);
    }),
  );
}

function tabs(host: Host, bench: Workbench, views: View[], front: View): unknown {
  const show = (id: string) => bench.attempt((run) => run.showView(id));
  if (host.isEmbedded && views.length > MOST_TABS_EMBEDDED) {
    return html`<select aria-label=${host.say(words.picture)} @change=${(event: Event) => show(typedIn(event))}>
      ${views.map((view) => html`<option value=${view.id} .selected=${live(view === front)}>${host.say(view.title)}</option>`)}
    </select>`;
  }
  return views.map(
    (view) => html`<button class="tab" data-tab=${view.id} aria-pressed=${view === front} @click=${() => show(view.id)}>
      ${host.say(view.title)}
    </button>`,
  );
}

export function key(host: Host, { glyph, ink, label }: Key): TemplateResult {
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

function buttons(host: Host, bench: Workbench, view: View): TemplateResult {
  const command = ({ id, key: face }: Button) =>
    html`<button class="plain" data-command=${id} @click=${() => bench.attempt((run) => run.obey(id))}>${key(host, face)}</button>`;
  return html`${view.tools.length > 0 ? tools(host, bench, view) : nothing} ${view.commands.map(command)}
    ${view.takesPicture ? pictureFile(host, bench, view.takesPicture) : nothing}`;
}
