// The run so far: as curves, or as a table of steps.

import { html, nothing, type TemplateResult } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { StepRow, StepTable } from "../generated/core.js";
import { words } from "../words.ts";
import { TABLE_ROWS, type Workbench } from "../workbench.ts";
import type { Host } from "./host.ts";
import { iconButton } from "./icons.ts";
import { picture } from "./picture.ts";
import { settings } from "./settings.ts";
import { legend } from "./stage.ts";

export function history(host: Host, bench: Workbench): unknown {
  const chart = bench.views.at(-1);
  if (!chart) return nothing;
  const tab = (title: string, showsTable: boolean) =>
    html`<button class="tab" aria-pressed=${bench.showsTable === showsTable} @click=${() => bench.arrange(() => (bench.showsTable = showsTable))}>
      ${title}
    </button>`;
  return html`<figure class="card history">
    <figcaption>
      ${tab(host.say(chart.title), false)} ${tab(host.say(words.table), true)}
      <span class="spacer"></span>
      ${bench.table ? pager(host, bench) : html`${legend(host, chart)} ${settings(host, bench, "chart")}`}
    </figcaption>
    ${bench.table ? steps(host, bench, bench.table) : picture(host, bench, chart)}
  </figure>`;
}

function pager(host: Host, { player }: Workbench): unknown {
  const { step, frontier } = player.progress;
  if (frontier <= TABLE_ROWS) return nothing;
  const turn = (by: number) => () => player.seek(Math.max(1, Math.min(frontier, step + by)));
  return html`${iconButton("back", host.say(words.previous), turn(-TABLE_ROWS), step <= TABLE_ROWS)}
  ${iconButton("forward", host.say(words.next), turn(TABLE_ROWS), step >= frontier)}`;
}

function steps(host: Host, { player }: Workbench, table: StepTable): TemplateResult {
  if (table.rows.length === 0) return html`<p class="hint">${host.say(words.emptyTable)}</p>`;
  const now = player.progress.step;
  const row = ({ step, cells }: StepRow) =>
    html`<tr class=${step > now ? "upcoming" : ""} aria-current=${step === now} @click=${() => player.seek(step)}>
      <th scope="row">${step}</th>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<div class="scroller" tabindex="0" role="group" aria-label=${host.say(words.table)}>
    <table class="steps">
      <thead>
        <tr>
          <th scope="col">${host.say(words.stepNumber)}</th>
          ${table.columns.map((column) => html`<th scope="col">${column.html ? unsafeHTML(column.html) : column.text}</th>`)}
        </tr>
      </thead>
      <tbody>${table.rows.map(row)}</tbody>
    </table>
  </div>`;
}
