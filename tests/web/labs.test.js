// A journey through each lab, by mouse and keyboard, in the single file opened from disk.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cells,
  drag,
  equations,
  INKS,
  inked,
  picture,
  playToTheEnd,
  position,
  type,
  unfold,
  visit,
  within,
} from "./browser.js";

test("perceptron: train, drag a point, add one that spoils it, and erase that", async (t) => {
  const page = await visit(t, "lab=perceptron&example=and");
  const lineBefore = await inked(page, "plane", INKS.purple);
  assert.match(await playToTheEnd(page), /^Converged: epoch 5/);
  assert.notDeepEqual(await inked(page, "plane", INKS.purple), lineBefore);

  await unfold(page, "data");
  const [x, y] = (await inked(page, "plane", INKS.blue))[60];
  await drag(page, [x, y], [x + 60, y - 60]);
  const [right, up] = (await cells(page, "data")).slice(9, 11).map(Number);
  assert.ok(right > 1.1 && right < 1.35 && Math.abs(right - up) < 0.05, `${right}, ${up}`);

  await page.mouse.click(...(await within(page, "plane", 0.36, 0.68)));
  assert.equal((await cells(page, "data")).length, 15);
  assert.match(await playToTheEnd(page), /not linearly separable/);

  await page.locator("[data-tool=erase]").click();
  await page.mouse.click(...(await within(page, "plane", 0.36, 0.68)));
  await page.getByRole("button", { name: "Remove 𝑿₅" }).waitFor({ state: "detached" });
  assert.match(await playToTheEnd(page), /^Converged/);
});

test("perceptron: an input can be tried without changing the run", async (t) => {
  const page = await visit(t, "lab=perceptron&example=example-3-1");
  await page.locator("[data-fold=probe] summary").click();
  await type(page.getByRole("textbox", { name: "Try an input" }), "（−2，0）");
  assert.deepEqual((await equations(page)).slice(-2), [
    "net = WᵀX − T = (−1) × (−2) + 0 × 0 − 0.5 = 1.5",
    "o = sgn(net) = sgn(1.5) = 1",
  ]);
  assert.equal(await position(page), 0);
});

test("backprop: one update unfolds in nine phases, and a typed 0 is used", async (t) => {
  const page = await visit(t, "lab=backprop&example=by-hand");
  const pictures = new Set();
  for (let phase = 0; phase < 9; phase++) {
    await page.keyboard.press("ArrowRight");
    pictures.add(await picture(page, "network"));
  }
  assert.equal(await position(page), 1);
  assert.ok(pictures.size >= 8);
  assert.ok((await equations(page)).includes("δᵒ₁ = (d₁ − o₁)f′(netᵒ₁) = (0.95 − 0.1323) × 0.1148 = 0.0939"));
  assert.match(await page.locator(".figures").innerText(), /E 0\.5934/);

  await page.getByRole("button", { name: "Back to the start" }).click();
  await unfold(page, "layer-0");
  await type(page.getByRole("textbox", { name: "𝑽₁ 𝑇" }), "0");
  await page.getByRole("button", { name: "Step forward" }).click();
  assert.equal((await equations(page))[1], "netʸ₁ = Vᵀ₁X = 0 × (−1) + 1 × 1 + (−2) × 3 = −5");
});

test("backprop: the spirals are learned, and a click follows a unit", async (t) => {
  const page = await visit(t, "lab=backprop&example=spirals");
  assert.match(await playToTheEnd(page), /^Converged/);
  assert.match(await page.locator(".figures").innerText(), /accuracy 100\.0%/);
  assert.match((await equations(page))[1], /^net⁽¹⁾₁/);
  await page.mouse.click(...(await within(page, "network", 1.4 / 3.8, 0.93)));
  assert.match((await equations(page))[1], /^net⁽¹⁾₈/);

  const linear = await picture(page, "chart");
  await page.getByRole("combobox", { name: "Vertical axis" }).selectOption("log");
  assert.notEqual(await picture(page, "chart"), linear);
  await page.locator("[data-example=diverging]").click();
  assert.match(await playToTheEnd(page), /^Diverged.*Lower the rate/);
});

test("competitive: the table of example 4.1, a dragged weight and a typed angle", async (t) => {
  const page = await visit(t, "lab=competitive");
  await page.getByRole("button", { name: "Table" }).click();
  const rows = page.locator(".steps tbody tr");
  assert.equal(await rows.count(), 20);
  await rows.nth(6).click();
  assert.equal((await equations(page)).at(-1), "∠W′₂ = −130°");

  await page.getByRole("button", { name: "Back to the start" }).click();
  await unfold(page, "weights");
  const tip = (await inked(page, "circle", INKS.orange)).sort((a, b) => a[0] - b[0])[0];
  await drag(page, [tip[0] + 8, tip[1]], await within(page, "circle", 0.5, 0.9));
  assert.deepEqual((await cells(page, "weights")).slice(3), ["0", "−1", "−90"]);
  await type(page.getByRole("textbox", { name: "𝑾₁ angle" }), "60");
  assert.deepEqual((await cells(page, "weights")).slice(0, 3), ["0.5", "0.866", "60"]);
});

test("hopfield: paint a pattern, store it, damage it and recall it", async (t) => {
  const page = await visit(t, "lab=hopfield");
  assert.match(await playToTheEnd(page), /It is stored pattern 1/);
  await page.locator("[data-command=clear]").click();
  for (const row of [0.05, 0.13, 0.21, 0.54, 0.62])
    await drag(page, await within(page, "state", 0.22, row), await within(page, "state", 0.78, row));
  await page.locator("[data-command=store]").click();
  await page.getByRole("heading", { name: "Stored (5)" }).waitFor();
  const painted = await picture(page, "state");
  await page.locator("[data-command=noise]").click();
  assert.notEqual(await picture(page, "state"), painted);
  assert.match(await page.locator(".figures").innerText(), /nearest pattern 36/);
  assert.match(await playToTheEnd(page), /It is stored pattern 5/);
});

test("hopfield: a typed order and a typed weight change the outcome", async (t) => {
  const page = await visit(t, "lab=hopfield&example=example-6-2");
  await type(page.getByRole("textbox", { name: "Unit order" }), "3 4 1 2");
  assert.match(await playToTheEnd(page), /It is stored pattern 1/);
  await page.locator("[data-example=two-cycle]").click();
  await page.getByRole("combobox", { name: "Updates" }).selectOption("asynchronous");
  await unfold(page, "weights");
  await type(page.getByRole("textbox", { name: "𝑾₁ 2" }), "2");
  assert.match(await playToTheEnd(page), /^A cycle.*not symmetric/);
});
