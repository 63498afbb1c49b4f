import { html, nothing, type TemplateResult } from "lit";

import type { ExampleInfo, Group } from "../generated/core.js";
import { words } from "../words.ts";
import type { Workbench } from "../workbench.ts";
import { rule } from "./calculation.ts";
import { field } from "./field.ts";
import { type Host, typedIn } from "./host.ts";
import { race } from "./race.ts";
import { settings } from "./settings.ts";
import { sheet } from "./sheet.ts";

export function sidebar(host: Host, bench: Workbench): TemplateResult {
  const fold = (group: Group, title: string, extra: unknown = nothing) =>
    html`<details data-fold=${group}><summary>${title}</summary>${settings(host, bench, group)}${extra}</details>`;
  return html`<aside class="card sidebar">
    <nav class="examples" aria-label=${host.say(words.examples)}>
      <h2>${host.say(words.examples)}</h2>
      ${examples(host, bench)}
    </nav>
    <h2>${host.say(words.settings)}</h2>
    ${settings(host, bench, "main")}
    <div class="folds">
      ${fold("more", host.say(words.more), seed(host, bench))} ${race(host, bench)}
      ${bench.controls.sheets.map(([id, title]) => sheet(host, bench, id, title))} ${probe(host, bench)}
      ${fold("conventions", host.say(words.conventions))} ${notes(host, bench)}
    </div>
  </aside>`;
}

/** A long list comes in chapters, of which the current one is open. */
function examples(host: Host, bench: Workbench): unknown {
  const { examples, chapters } = bench.lab;
  const buttons = (listed: ExampleInfo[]) => listed.map((example) => exampleButton(host, bench, example));
  if (chapters.length === 0) return buttons(examples);
  const starts = chapters.map(([first]) => examples.findIndex(({ id }) => id === first));
  return chapters.map(([, title], at) => {
    const listed = examples.slice(starts[at], starts[at + 1]);
    return html`<details name="chapter" ?open=${listed.some((example) => example === bench.example)}>
      <summary>${host.say(title)}</summary>
      ${buttons(listed)}
    </details>`;
  });
}

function exampleButton(host: Host, bench: Workbench, example: ExampleInfo): TemplateResult {
  const open = () => host.visit(bench.lab.id, example.id);
  const isAltered = example === bench.example && bench.controls.isAltered;
  return html`<button data-example=${example.id} aria-current=${example === bench.example} @click=${open}>
    ${host.say(example.title)} <small>${host.say(isAltered ? words.altered : example.subtitle)}</small>
  </button>`;
}

/** Stands in for the list where the sidebar is below the picture. */
export function exampleChooser(host: Host, bench: Workbench): TemplateResult {
  const option = (example: ExampleInfo) =>
    html`<option value=${example.id} ?selected=${example === bench.example}>
      ${host.say(example.title)} · ${host.say(example.subtitle)}
    </option>`;
  const open = (event: Event) => host.visit(bench.lab.id, typedIn(event));
  return html`<select aria-label=${host.say(words.examples)} @change=${open}>
    ${bench.example ? nothing : html`<option>${host.say(words.ownExperiment)}</option>`} ${bench.lab.examples.map(option)}
  </select>`;
}

function seed(host: Host, bench: Workbench): TemplateResult {
  return html`<div class="setting">
    <span>${host.say(words.seed)} <output>${bench.controls.seed}</output></span>
    <button class="plain" @click=${() => bench.attempt((run) => run.reseed())}>${host.say(words.newSeed)}</button>
  </div>`;
}

function probe(host: Host, bench: Workbench): TemplateResult {
  const input = field(host, bench, {
    id: "probe",
    label: words.tryInput,
    value: bench.controls.probe,
    className: "wide",
    placeholder: host.say(words.inputHint(bench.controls.inputWidth)),
    commit: (run, typed) => run.typeProbe(typed),
  });
  return html`<details data-fold="probe"><summary>${host.say(words.tryInput)}</summary>${input}</details>`;
}

function notes(host: Host, { lab }: Workbench): TemplateResult {
  return html`<details class="notes" data-fold="notes">
    <summary>${host.say(words.howItWorks)}</summary>
    ${rule(lab)}
    ${lab.notes.map(([heading, text]) => html`<h3>${host.say(heading)}</h3><p>${host.say(text)}</p>`)}
  </details>`;
}
