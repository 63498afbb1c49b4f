// Journeys through learning vector quantisation.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, drag, equations, nextFrames, playToTheEnd, unfold, visit, within } from "./browser.js";

test("lvq: a prototype of the wrong class is repelled, with its arithmetic", async (t) => {
  const page = await visit(t, "lab=lvq&example=by-hand&at=1");
  for (let phase = 0; phase < 4; phase++) await page.keyboard.press("ArrowRight");
  await nextFrames(page);
  assert.ok((await equations(page)).some((line) => line.endsWith("(1, 1.5) + (−0.5, −0.25) = (0.5, 1.25)")));
});

test("lvq: a prototype is added by the lost cluster, dragged, and erased", async (t) => {
  const page = await visit(t, "lab=lvq&example=cut-off&at=290");
  assert.match(await playToTheEnd(page), /64 of 72/);
  const [here, there] = [await within(page, "regions", 0.85, 0.3), await within(page, "regions", 0.85, 0.7)];
  await page.locator("button", { hasText: "+ Prototype" }).click();
  await page.mouse.click(...here);
  await unfold(page, "weights");
  const newest = async () => (await cells(page, "weights")).slice(12).map((cell) => Number(cell.replace("−", "-")));
  const [, height, label] = await newest();
  assert.ok(height > 0 && label === 1, `${height}, ${label}`);
  await drag(page, here, there);
  await nextFrames(page);
  assert.ok((await newest())[1] < 0);
  await page.locator("button", { hasText: "Erase" }).click();
  await page.mouse.click(...there);
  await nextFrames(page);
  assert.deepEqual(await newest(), []);
});
