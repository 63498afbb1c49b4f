// Journeys through the neuron, by mouse and keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, drag, equations, INKS, inked, playToTheEnd, type, unfold, visit, within } from "./browser.js";

/** The lowest place of a colour in the left half of the diagram, which is on the threshold's slider. */
async function thresholdSlider(page) {
  const [middle] = await within(page, "unit", 0.47, 0);
  const [x, y] = (await inked(page, "unit", INKS.orange)).filter(([across]) => across < middle).at(-1);
  return [x, y - 5];
}

test("neuron: choose a gate, and drag the threshold until it is met", async (t) => {
  const page = await visit(t, "lab=neuron&example=and");
  await page.getByLabel("Gate wanted").first().selectOption("or");
  assert.match(await playToTheEnd(page), /^Rows wrong: 2 of 4/);
  const [x, y] = await thresholdSlider(page);
  await drag(page, [x, y], [(await within(page, "unit", 0.38, 0))[0], y]);
  assert.ok((await equations(page)).includes("T = 0.5"));
  assert.match(await playToTheEnd(page), /^The unit meets the gate/);
});

test("neuron: the sum is worked term by term, from a typed weight", async (t) => {
  const page = await visit(t, "lab=neuron&example=weighted-sum");
  await unfold(page, "weights");
  await type(page.locator("[data-sheet=weights] input").nth(2), "0");
  assert.ok((await equations(page)).includes("net = WᵀX₁ − T = 1.5 × 2 + 0 × 1 + 1 × 1.5 − 1.5 = 3"));
  await playToTheEnd(page);
  assert.ok((await equations(page)).includes("s₂ = s₁ + w₂x₂ = 1.5 + 0 × 0.5 = 1.5"));
});

test("neuron: a drawn signal becomes the input, and can be erased", async (t) => {
  const page = await visit(t, "lab=neuron&example=leaky");
  await unfold(page, "data");
  const stroke = async () =>
    drag(page, await within(page, "signals", 0.05, 0.14), await within(page, "signals", 0.4, 0.14));
  await stroke();
  assert.ok((await cells(page, "data")).every((value) => Number(value) > 0.2 && Number(value) < 0.9));
  await page.locator("[data-tool=erase]").click();
  await stroke();
  assert.deepEqual(await cells(page, "data"), Array(10).fill("0"));
});
