// Controls made from a lab's declared settings.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Group, Run, SettingInfo, Word } from "../generated/core.js";
import { words } from "../words.ts";
import type { Workbench } from "../workbench.ts";
import { field } from "./field.ts";
import { type Host, typedIn } from "./host.ts";

/** A setting's value, for the run on show or for a rival. */
export interface Bound {
  id: string;
  value: string;
  commit(run: Run, typed: string): void;
}

export function settings(host: Host, bench: Workbench, group: Group): unknown {
  return bench.lab.settings
    .filter((setting) => setting.group === group)
    .map((setting) => {
      const value = bench.setting(setting.name);
      const commit = (run: Run, typed: string) => run.typeSetting(setting.name, typed);
      return value === undefined
        ? nothing
        : control(host, bench, setting, { id: `settings.${setting.name}`, value, commit });
    });
}

export function control(host: Host, bench: Workbench, setting: SettingInfo, bound: Bound): TemplateResult {
  const inputs = setting.typedAs === "words" ? toggles : chooserAndField;
  return html`<div class="setting" data-setting=${setting.name}>
    <span aria-hidden="true">${host.say(setting.label)}</span>${inputs(host, bench, setting, bound)}
  </div>`;
}

function toggles(host: Host, bench: Workbench, setting: SettingInfo, { value, commit }: Bound): TemplateResult {
  const isOn = (word: Word) => value.split(", ").includes(word.value);
  const toggle = (toggled: Word) => {
    const chosen = setting.words.filter((word) => isOn(word) !== (word === toggled)).map((word) => word.value);
    return html`<button class="plain" aria-pressed=${isOn(toggled)} @click=${() => bench.attempt((run) => commit(run, chosen.join()))}>
      ${host.say(toggled.label)}
    </button>`;
  };
  return html`<div class="toggles" role="group" aria-label=${host.say(setting.label)}>${setting.words.map(toggle)}</div>`;
}

function chooserAndField(
  host: Host,
  bench: Workbench,
  setting: SettingInfo,
  { id, value, commit }: Bound,
): TemplateResult {
  const isWord = setting.words.some((word) => word.value === value);
  const isTyping = !isWord || bench.awaitingTyping.has(id);

  const choose = (event: Event) => {
    const word = typedIn(event);
    bench.arrange(() => bench.awaitingTyping[word ? "delete" : "add"](id));
    if (word) bench.attempt((run) => commit(run, word));
  };
  const option = (word: string, text: string) =>
    html`<option value=${word} .selected=${live(word === (isTyping ? "" : value))}>${text}</option>`;
  const chooser = html`<select aria-label=${host.say(setting.label)} @change=${choose}>
    ${setting.words.map((word) => option(word.value, host.say(word.label)))}
    ${setting.typedAs ? option("", host.say(words.typed)) : nothing}
  </select>`;
  const typing = field(host, bench, {
    id,
    label: setting.label,
    value: isWord ? "" : value,
    className: setting.typedAs === "number[]" ? "list" : "",
    commit,
  });
  return html`${setting.words.length > 0 ? chooser : nothing}${isTyping ? typing : nothing}`;
}
