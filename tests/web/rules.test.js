// Journeys through the learning rules.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cells,
  drag,
  equations,
  nextFrames,
  picture,
  playToTheEnd,
  position,
  type,
  unfold,
  visit,
  within,
} from "./browser.js";

test("rules: an update unfolds as the general rule, and a Hebb unit can be given a teacher", async (t) => {
  const page = await visit(t, "lab=rules&example=hebb");
  for (let phase = 0; phase < 4; phase++) await page.keyboard.press("ArrowRight");
  await nextFrames(page);
  assert.ok((await equations(page)).includes("ΔW = ηrX₁ = 1 × 1 × (1, −2, 1.5, 0) = (1, −2, 1.5, 0)"));
  await page.getByRole("button", { name: "Add targets" }).click();
  await unfold(page, "data");
  assert.deepEqual((await cells(page, "data")).slice(0, 5), ["1", "−2", "1.5", "0", "1"]);
});

test("rules: a click starts elsewhere in the bowl, a drag turns it, and the rate decides the end", async (t) => {
  const page = await visit(t, "lab=rules&example=just-below&at=5");
  await page.mouse.click(...(await within(page, "paths", 0.8, 0.2)));
  await unfold(page, "weights");
  const [across, up] = (await cells(page, "weights")).map(Number);
  assert.ok(across > 2 && up > 0.5 && (await position(page)) === 0, `${across}, ${up}`);
  await type(page.getByRole("textbox", { name: "Learning rate η" }), "0.41");
  assert.match(await playToTheEnd(page), /η is above 0\.4,/);

  await page.locator("[data-tab=surface]").click();
  await nextFrames(page);
  const before = await picture(page, "surface");
  await drag(page, await within(page, "surface", 0.5, 0.5), await within(page, "surface", 0.7, 0.5));
  await nextFrames(page);
  assert.notEqual(await picture(page, "surface"), before);
});
