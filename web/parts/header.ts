import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { LabInfo } from "../generated/core.js";
import { words } from "../words.ts";
import { type Host, typedIn } from "./host.ts";
import { iconButton } from "./icons.ts";

export function header(host: Host, lab: LabInfo | undefined): TemplateResult {
  const theme = host.say(host.isDark ? words.toLight : words.toDark);
  return html`<header>
    <button class="brand" title=${host.say(words.allLabs)} @click=${() => host.visit()}>chalknet</button>
    ${lab ? labChooser(host, lab) : nothing}
    <span class="spacer"></span>
    ${iconButton(host.isDark ? "sun" : "moon", theme, () => host.toggleTheme())}
    <button class="quiet language" @click=${() => host.toggleLanguage()}>${host.say(words.otherLanguage)}</button>
  </header>`;
}

function labChooser(host: Host, current: LabInfo): TemplateResult {
  const option = (lab: LabInfo) =>
    html`<option value=${lab.id} .selected=${live(lab === current)}>${host.say(lab.title)}</option>`;
  return html`<button class="quiet family" @click=${() => host.visit()}>${host.say(current.family)} ›</button>
    <select class="lab" aria-label=${host.say(words.lab)} @change=${(event: Event) => host.visit(typedIn(event))}>
      ${host.labs.map(option)}
    </select>`;
}
