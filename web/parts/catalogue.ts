import { html, type TemplateResult } from "lit";
import type { LabInfo } from "../generated/core.js";
import { words } from "../words.ts";
import type { Host } from "./host.ts";

export function catalogue(host: Host): TemplateResult {
  const families = [...new Set(host.labs.map((lab) => host.say(lab.family)))];
  const family = (name: string) => {
    const labs = host.labs.filter((lab) => host.say(lab.family) === name);
    return html`<section>
      <h2>${name}</h2>
      <div class="covers">${labs.map((lab) => cover(host, lab))}</div>
    </section>`;
  };
  return html`<main class="catalogue">
    <h1>${host.say(words.tagline)}</h1>
    <p class="invitation">${host.say(words.invitation)}</p>
    <div class="families">${families.map(family)}</div>
  </main>`;
}

function cover(host: Host, lab: LabInfo): TemplateResult {
  return html`<button class="card cover" data-lab=${lab.id} @click=${() => host.visit(lab.id)}>
    <span class="frame"><canvas data-cover=${lab.id} aria-hidden="true"></canvas></span>
    <strong>${host.say(lab.title)}</strong>
    <span>${host.say(lab.summary)}</span>
    <small>${host.say(words.exampleCount(lab.examples.length))}</small>
  </button>`;
}
