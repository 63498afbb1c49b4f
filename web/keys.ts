// Space plays and pauses, and the arrow keys step, unless the focused control has its own use for the key.

import type { Player } from "./player.ts";

export function handleKey(event: KeyboardEvent, player: Player): void {
  const target = event.composedPath()[0] as Element;
  const isFor = (selector: string) => target.matches(selector);
  if (event.altKey || event.ctrlKey || event.metaKey || isFor("select, input:not([type=range])")) return;
  if (event.key === " " && !isFor("button, summary")) player.toggle();
  else if (event.key === "ArrowRight" && !isFor(".speed input")) player.step(1);
  else if (event.key === "ArrowLeft" && !isFor(".speed input")) player.step(-1);
  else return;
  event.preventDefault();
  event.stopPropagation();
}
