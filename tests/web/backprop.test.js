// The back-propagation lab's methods, races and pictures, as a lecturer would use them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, drag, equations, go, picture, playToTheEnd, position, type, visit, within } from "./browser.js";

const figures = (page) => page.locator(".figures").innerText();

test("a method shows only its own settings, and a rejected step is worked out", async (t) => {
  const page = await visit(t, "lab=backprop&example=sine");
  assert.equal(await page.locator("[data-setting=mu]").count(), 0);
  await page.locator("[data-setting=method] select").selectOption("levenberg-marquardt");
  assert.deepEqual(
    [await page.locator("[data-setting=mu]").count(), await page.locator("[data-setting=rate]").count()],
    [1, 0],
  );
  await page.getByText("Improvements").click();
  await page.locator("[data-example=rejected-step]").click();
  await page.locator("[data-unit=step]").click();
  await page.keyboard.press("ArrowRight");
  assert.match(await page.locator("[data-phase=verdict] h3").innerText(), /undone/);
  assert.deepEqual((await equations(page)).slice(-2), [
    "ΔE = E′ − E = 12.289 − 6.204 = 6.086",
    "μ′ = βμ = 10 × 0.1 = 1",
  ]);
});

test("a race is set up in the sidebar, and its address reopens it", async (t) => {
  const page = await visit(t, "lab=backprop&example=xor");
  await page.locator("[data-fold=race] summary").click();
  await page.locator("[data-fold=race] > select").selectOption("momentum");
  await type(page.locator("[data-rival='0'] input"), "2");
  assert.match(await page.locator(".notice").innerText(), /Momentum α must be a number at least 0 and below 1/);
  await type(page.locator("[data-rival='0'] input"), "0.9");
  await page.locator("[data-tab=race]").click();
  await playToTheEnd(page);
  const legend = await page.locator(".toolbar .legend").innerText();
  assert.match(legend, /α = 0: converged in epoch 1730[^α]*α = 0.9: converged in epoch 182/);
  const reopened = await visit(t, await address(page));
  await reopened.locator(".stop[data-reason]").waitFor();
  assert.equal(await reopened.locator(".toolbar .legend").innerText(), legend);
  await page.locator("[data-rival='0']").getByText("Show").click();
  assert.equal(await page.locator(".sidebar > [data-setting=momentum] input").inputValue(), "0.9");
});

test("a click on the contours starts elsewhere, and a drag turns the surface", async (t) => {
  const page = await visit(t, "lab=backprop&example=local-minimum&at=150");
  assert.match(await figures(page), /3\.475/);
  await page.mouse.click(...(await within(page, "surface", 0.22, 0.57)));
  assert.equal(await position(page), 0);
  assert.match(await playToTheEnd(page), /E = 1\.5/);
  await page.locator("[data-tab=relief]").click();
  const before = await picture(page, "relief");
  await drag(page, await within(page, "relief", 0.5, 0.5), await within(page, "relief", 0.7, 0.6));
  assert.notEqual(await picture(page, "relief"), before);
  assert.match(await address(page), /turn=\d+&tilt=\d+/);
});

test("features are switched on and off, and a letter is drawn and recognised", async (t) => {
  const page = await visit(t, "lab=backprop&example=features");
  for (const name of ["x₁", "x₁²", "x₂²"]) await page.locator(".toggles").getByText(name, { exact: true }).click();
  await playToTheEnd(page);
  assert.doesNotMatch(await figures(page), /100\.0%/);

  await go(page, "lab=backprop&example=letters-o-m&at=5000");
  await page.locator(".stop[data-reason]").waitFor();
  await page.locator("[data-command=clear]").click();
  const [left, right, top, bottom] = [0.17, 0.43, 0.08, 0.92];
  for (const x of [left, right])
    await drag(page, await within(page, "pad", x, top), await within(page, "pad", x, bottom));
  await drag(page, await within(page, "pad", 0.24, 0.22), await within(page, "pad", 0.3, 0.5));
  const [o, m] = (await equations(page))
    .slice(-3)
    .filter((line) => line.startsWith("o"))
    .map((line) => Number(line.split(" = ").at(-1)));
  assert.ok(m > 0.7 && o < 0.3, `${o} and ${m}`);
});
