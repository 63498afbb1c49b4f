// Play, step, scrub and speed.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Pace, Text, Unit } from "../generated/core.js";
import { PACES } from "../player.ts";
import { words } from "../words.ts";
import type { Workbench } from "../workbench.ts";
import { type Host, typedIn } from "./host.ts";
import { iconButton } from "./icons.ts";

const grouped = new Intl.NumberFormat("en").format;

export function transport(host: Host, bench: Workbench): TemplateResult {
  const { player, lab } = bench;
  const { position, step, epoch, frontier, hasEnded, stop } = player.progress;
  const isMoving = player.isPlaying || player.isWorking;
  const where = host.say(words.atStep(lab.step, grouped(step) + (hasEnded ? ` / ${grouped(frontier)}` : "")));
  const aside = host.say(
    player.isWorking && !player.isPlaying ? words.replaying : words.inEpoch(lab.epoch, grouped(epoch)),
  );
  return html`<footer class="transport">
    <span class="buttons">
      ${iconButton("reset", host.say(words.reset), () => player.reset())}
      ${iconButton("back", host.say(words.back), () => player.step(-1), position === 0)}
      ${iconButton(isMoving ? "pause" : "play", host.say(isMoving ? words.pause : words.play), () => player.toggle())}
      ${iconButton("forward", host.say(words.forward), () => player.step(1), stop !== null)}
    </span>
    <input
      class="scrubber"
      type="range"
      aria-label=${host.say(words.position)}
      aria-valuetext=${where}
      style="--share: ${step / Math.max(1, frontier)}"
      max=${Math.max(1, frontier)}
      .value=${live(String(step))}
      @input=${(event: Event) => player.seek(Number(typedIn(event)))}
    />
    <span class="where" data-position=${position}>
      <span>${where}</span><small>${aside}</small>
    </span>
    ${units(host, bench)} ${host.isEmbedded ? nothing : speed(host, bench)}
  </footer>`;
}

function units(host: Host, bench: Workbench): TemplateResult {
  const { player, lab } = bench;
  const unit = (unit: Unit, name: Text) =>
    html`<button data-unit=${unit} aria-pressed=${player.unit === unit} @click=${() => bench.arrange(() => (player.unit = unit))}>
      ${host.say(name)}
    </button>`;
  return html`<span class="units">
    <small aria-hidden="true">${host.say(words.stepBy)}</small>
    <span class="segments" role="group" aria-label=${host.say(words.stepBy)}>
      ${unit("phase", words.phase)}${unit("step", lab.step)}${unit("epoch", lab.epoch)}
    </span>
  </span>`;
}

function speed(host: Host, { player }: Workbench): TemplateResult {
  const at = PACES.findIndex(({ unit, perSecond }) => unit === player.pace.unit && perSecond >= player.pace.perSecond);
  const name = host.say(paceName(player.pace));
  return html`<label class="speed">
    <small>${host.say(words.speed)} <b>${name}</b></small>
    <input
      type="range"
      aria-label=${host.say(words.speed)}
      aria-valuetext=${name}
      style="--share: ${at / (PACES.length - 1)}"
      max=${PACES.length - 1}
      .value=${String(at)}
      @input=${(event: Event) => player.setPace(PACES[Number(typedIn(event))] ?? player.pace)}
    />
  </label>`;
}

function paceName({ unit, perSecond }: Pace): Text {
  if (perSecond === Infinity) return words.flatOut;
  return unit === "phase" ? words.phasesPerSecond(perSecond) : words.stepsPerSecond(perSecond);
}
