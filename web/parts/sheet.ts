// A table of numbers to type in, a window at a time.

import { html, nothing, type TemplateResult } from "lit";
import type { SheetPage, Text } from "../generated/core.js";
import { joined, words } from "../words.ts";
import type { Workbench } from "../workbench.ts";
import { field } from "./field.ts";
import type { Host } from "./host.ts";
import { iconButton } from "./icons.ts";

export function sheet(host: Host, bench: Workbench, id: string, title: Text): TemplateResult {
  const page = bench.sheets.get(id);
  const toggle = (event: Event) =>
    bench.arrange(() =>
      (event.target as HTMLDetailsElement).open ? bench.openSheets.set(id, [0, 0]) : bench.openSheets.delete(id),
    );
  const addRow = () => {
    bench.openSheets.set(id, [page?.size[0] ?? 0, 0]);
    bench.attempt((run) => run.addRow(id));
  };
  const contents = (page: SheetPage) =>
    html`<div class="scroller">${cells(host, bench, id, page)}</div>
      ${page.isWritable && !page.restarts && bench.player.progress.position >= 1 ? html`<p class="hint">${host.say(words.editsFromHere)}</p>` : nothing}
      ${pager(host, bench, id, page, 0)} ${pager(host, bench, id, page, 1)}
      ${page.canAddRows ? html`<button class="plain" @click=${addRow}>${host.say(words.addRow)}</button>` : nothing}`;
  return html`<details class="sheet" data-sheet=${id} .open=${page !== undefined} @toggle=${toggle}>
    <summary>${host.say(title)}</summary>
    ${page ? contents(page) : nothing}
  </details>`;
}

function cells(host: Host, bench: Workbench, id: string, page: SheetPage): TemplateResult {
  const row = (rowName: Text, down: number) => {
    const rowIndex = page.first[0] + down;
    const cell = (columnName: Text, across: number) => {
      const columnIndex = page.first[1] + across;
      const input = field(host, bench, {
        id: `${id}.${rowIndex}.${columnIndex}`,
        label: joined(rowName, columnName),
        value: page.cells[down]?.[across] ?? "",
        isReadOnly: !page.isWritable,
        commit: (run, typed) => run.typeCell(id, rowIndex, columnIndex, typed),
      });
      return html`<td>${input}</td>`;
    };
    const remove = () => bench.attempt((run) => run.removeRow(id, rowIndex));
    return html`<tr>
      <th scope="row">${host.say(rowName)}</th>
      ${page.columnNames.map(cell)}
      ${page.canAddRows ? html`<td>${iconButton("close", host.say(joined(words.removeRow, rowName)), remove)}</td>` : nothing}
    </tr>`;
  };
  // A number that is about to be typed over must hold still.
  return html`<table @focusin=${() => bench.player.isPlaying && bench.player.pause()}>
    <tr>
      <td></td>
      ${page.columnNames.map((name) => html`<th scope="col">${host.say(name)}</th>`)}
    </tr>
    ${page.rowNames.map(row)}
  </table>`;
}

function pager(host: Host, bench: Workbench, id: string, page: SheetPage, axis: 0 | 1): unknown {
  const [first, count] = [page.first[axis], page.size[axis]];
  const last = Math.min(count, first + page.window);
  const turn = (by: number) => () =>
    bench.arrange(() =>
      bench.openSheets.set(id, axis === 0 ? [first + by, page.first[1]] : [page.first[0], first + by]),
    );
  if (count <= page.window) return nothing;
  return html`<div class="pager">
    ${iconButton("back", host.say(words.previous), turn(-page.window), first === 0)}
    <span>${host.say(axis === 0 ? words.rows : words.columns)} ${first + 1}–${last} / ${count}</span>
    ${iconButton("forward", host.say(words.next), turn(page.window), last === count)}
  </div>`;
}
