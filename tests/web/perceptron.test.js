// Placing lines by hand, and the box in three dimensions.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, drag, INKS, inked, picture, playToTheEnd, unfold, visit, within } from "./browser.js";

test("a line is drawn where there was none", async (t) => {
  const page = await visit(t, "lab=perceptron&example=draw-a-line");
  assert.equal((await inked(page, "plane", INKS.purple)).length, 0);
  await page.locator("[data-tool=line0]").click();
  await drag(page, await within(page, "plane", 0.3, 0.7), await within(page, "plane", 0.7, 0.3));
  assert.ok((await inked(page, "plane", INKS.purple)).length > 100);
});

test("the box turns, and takes a new point", async (t) => {
  const page = await visit(t, "lab=perceptron&example=three-inputs");
  const before = await picture(page, "space");
  await drag(page, await within(page, "space", 0.05, 0.1), await within(page, "space", 0.3, 0.1));
  assert.notDeepEqual(await picture(page, "space"), before);
  await page.locator("[data-tool='0']").click();
  await page.mouse.click(...(await within(page, "space", 0.05, 0.1)));
  await page.getByText("Data (25)").waitFor();
});

test("two layers solve XOR, and a drawn line is a new hidden unit", async (t) => {
  const page = await visit(t, "lab=perceptron&example=xor-two-layers");
  assert.match(await playToTheEnd(page), /^Converged/);
  await page.locator("[data-tool=line0]").click();
  await drag(page, await within(page, "plane", 0.2, 0.6), await within(page, "plane", 0.8, 0.5));
  await unfold(page, "hidden");
  assert.equal((await cells(page, "hidden")).length, 9);
});
