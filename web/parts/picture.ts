// One canvas, and the pointer on it.

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { View } from "../generated/core.js";
import type { Workbench } from "../workbench.ts";
import type { Host } from "./host.ts";

export function picture(host: Host, bench: Workbench, view: View): TemplateResult {
  const { player } = bench;
  const canvasOf = (event: Event) => event.currentTarget as HTMLCanvasElement;
  const placeOf = (event: PointerEvent) => host.pictures.locate(canvasOf(event), event);
  // A finger that picks nothing up may be scrolling the page, so it presses only when it lifts.
  const takesFinger = (place: [number, number]) => view.isDrawnOn || player.run.canGrab(view.id, ...place);

  const press = (event: PointerEvent) => {
    player.isHeld = true;
    bench.attempt((run) => run.press(view.id, bench.toolOf(view), ...placeOf(event)));
  };
  const release = () => {
    if (!player.isHeld) return;
    player.isHeld = false;
    player.edit((run) => run.release());
  };
  const down = (event: PointerEvent) => {
    if (event.button !== 0 || !event.isPrimary || (event.pointerType === "touch" && !takesFinger(placeOf(event))))
      return;
    canvasOf(event).setPointerCapture(event.pointerId);
    press(event);
  };
  const move = (event: PointerEvent) => {
    if (!event.isPrimary) return;
    if (player.isHeld) bench.attempt((run) => run.drag(...placeOf(event)));
    else canvasOf(event).style.cursor = player.run.canGrab(view.id, ...placeOf(event)) ? "pointer" : "";
  };
  const up = (event: PointerEvent) => {
    if (event.pointerType === "touch" && event.isPrimary && !player.isHeld) press(event);
    release();
  };
  const holdPage = { passive: false, handleEvent: (event: TouchEvent) => player.isHeld && event.preventDefault() };

  const canvas = html`<canvas
    data-view=${view.id}
    title=${view.row > 0 ? host.say(view.hint) : nothing}
    role="img"
    aria-label=${host.say(view.title)}
    @pointerdown=${down}
    @pointermove=${move}
    @pointerup=${up}
    @lostpointercapture=${release}
    @touchstart=${holdPage}
  ></canvas>`;
  return html`<div class="frame">${keyed(view.id, canvas)}</div>`;
}
