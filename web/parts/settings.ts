// Controls made from a lab's declared settings.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Group, SettingInfo } from "../generated/core.js";
import { words } from "../words.ts";
import type { Workbench } from "../workbench.ts";
import { field } from "./field.ts";
import { type Host, typedIn } from "./host.ts";

export function settings(host: Host, bench: Workbench, group: Group): TemplateResult[] {
  const offersChoice = (setting: SettingInfo) => setting.typedAs !== null || setting.words.length > 1;
  return bench.lab.settings
    .filter((setting) => setting.group === group && offersChoice(setting))
    .map((setting) => control(host, bench, setting));
}

function control(host: Host, bench: Workbench, setting: SettingInfo): TemplateResult {
  const { name } = setting;
  const label = host.say(setting.label);
  const value = bench.controls.settings.find(([known]) => known === name)?.[1] ?? "";
  const isWord = setting.words.some((word) => word.value === value);
  const isTyping = !isWord || bench.awaitingTyping.has(name);

  const choose = (event: Event) => {
    const word = typedIn(event);
    bench.arrange(() => bench.awaitingTyping[word ? "delete" : "add"](name));
    if (word) bench.attempt((run) => run.typeSetting(name, word));
  };
  const option = (word: string, text: string) =>
    html`<option value=${word} .selected=${live(word === (isTyping ? "" : value))}>${text}</option>`;
  const chooser = html`<select aria-label=${label} @change=${choose}>
    ${setting.words.map((word) => option(word.value, host.say(word.label)))}
    ${setting.typedAs ? option("", host.say(words.typed)) : nothing}
  </select>`;
  const typing = field(host, bench, {
    id: `settings.${name}`,
    label: setting.label,
    value: isWord ? "" : value,
    className: setting.typedAs === "number[]" ? "list" : "",
    commit: (run, typed) => run.typeSetting(name, typed),
  });
  return html`<div class="setting" data-setting=${name}>
    <span aria-hidden="true">${label}</span>${setting.words.length > 0 ? chooser : nothing}${isTyping ? typing : nothing}
  </div>`;
}
