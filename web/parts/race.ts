// The rivals of a race, each with the settings in which it differs.

import { html, nothing, type TemplateResult } from "lit";
import type { Key, Run, Text } from "../generated/core.js";
import { words } from "../words.ts";
import type { Workbench } from "../workbench.ts";
import { type Host, typedIn } from "./host.ts";
import { iconButton } from "./icons.ts";
import { control } from "./settings.ts";
import { key } from "./stage.ts";

export function race(host: Host, bench: Workbench): TemplateResult {
  const { rivals, lanes, hasRoomForRival } = bench.controls;
  const lane = (face: Key, at: number) =>
    at > 0 ? rival(host, bench, face, at - 1) : html`<p class="lane">${key(host, face)}</p>`;
  return html`<details data-fold="race">
    <summary>${host.say(words.race(rivals.length))}</summary>
    ${rivals.length > 0 ? lanes.map(lane) : html`<p class="hint">${host.say(words.raceHint)}</p>`}
    ${hasRoomForRival ? differences(host, bench, rivals.length, words.addRival) : nothing}
  </details>`;
}

function rival(host: Host, bench: Workbench, face: Key, index: number): TemplateResult {
  const own = new Map(bench.controls.rivals[index]);
  const controls = bench.lab.settings.map((setting) => {
    const value = own.get(setting.name);
    const commit = (run: Run, typed: string) => run.typeRival(index, setting.name, typed);
    return value === undefined
      ? nothing
      : control(host, bench, setting, { id: `rivals.${index}.${setting.name}`, value, commit });
  });
  return html`<div class="lane" data-rival=${index}>
    <div class="pager">
      <span>${key(host, face)}</span>
      ${iconButton("close", host.say(words.removeRow), () => bench.attempt((run) => run.removeRival(index)))}
    </div>
    ${controls}
    <div class="pager">
      ${differences(host, bench, index, words.differsAlso)}
      <button class="plain" @click=${() => bench.attempt((run) => run.followRival(index))}>${host.say(words.follow)}</button>
    </div>
  </div>`;
}

/** A menu of the settings in which a rival does not differ yet. It starts from the value of the run on show. */
function differences(host: Host, bench: Workbench, index: number, title: Text): TemplateResult {
  const own = new Map(bench.controls.rivals[index]);
  const offered = bench.lab.settings.filter(
    ({ name, effect, group }) =>
      effect !== "display" && group !== "hidden" && !own.has(name) && bench.setting(name) !== undefined,
  );
  const choose = (event: Event) => {
    const name = typedIn(event);
    (event.target as HTMLSelectElement).value = "";
    bench.attempt((run) => run.typeRival(index, name, bench.setting(name) ?? ""));
  };
  return html`<select class="differences" aria-label=${host.say(title)} @change=${choose}>
    <option value="">${host.say(title)}</option>
    ${offered.map((setting) => html`<option value=${setting.name}>${host.say(setting.label)}</option>`)}
  </select>`;
}
