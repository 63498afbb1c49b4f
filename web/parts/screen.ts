// The lab screen: the panels, and where they stand.

import { html, nothing, type TemplateResult } from "lit";
import type { Workbench } from "../workbench.ts";
import { calculation } from "./calculation.ts";
import { history } from "./history.ts";
import type { Host } from "./host.ts";
import { exampleChooser, sidebar } from "./sidebar.ts";
import { stage } from "./stage.ts";
import { transport } from "./transport.ts";

export function screen(host: Host, bench: Workbench): TemplateResult {
  const around = host.isEmbedded
    ? nothing
    : html`${sidebar(host, bench)}
      <div class="watch ${bench.controls.isAltered ? "outdated" : ""}">
        ${exampleChooser(host, bench)}
        <p>${host.say(bench.example?.watch ?? bench.lab.summary)}</p>
      </div>`;
  return html`<main class="screen">${around} ${stage(host, bench)} ${calculation(host, bench)} ${history(host, bench)}</main>
    ${transport(host, bench)}`;
}
