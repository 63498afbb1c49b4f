// Journeys through counter-propagation.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, equations, nextFrames, picture, unfold, visit, within } from "./browser.js";

test("counterprop: the second stage teaches an outstar, and the table holds it", async (t) => {
  const page = await visit(t, "lab=counterprop&example=by-hand&at=4");
  for (let phase = 0; phase < 3; phase++) await page.keyboard.press("ArrowRight");
  await nextFrames(page);
  assert.ok((await equations(page)).some((line) => line.endsWith("= 0.5 × (1 − 0) = 0.5")));
  await unfold(page, "table");
  assert.deepEqual(await cells(page, "table"), ["1", "0.5", "4.25", "0"]);
});

test("counterprop: interpolation redraws the function, and a click adds a sample", async (t) => {
  const page = await visit(t, "lab=counterprop&example=by-hand&at=12");
  const before = await picture(page, "staircase");
  await page.getByRole("combobox", { name: "Answers by" }).selectOption({ label: "interpolation" });
  await nextFrames(page);
  assert.notEqual(await picture(page, "staircase"), before);
  await page.mouse.click(...(await within(page, "staircase", 0.3, 0.15)));
  await unfold(page, "data");
  const [input, target] = (await cells(page, "data")).slice(8).map(Number);
  assert.ok(input > 0 && input < 2 && target > 5, `${input}, ${target}`);
});
