// Journeys through the self-organising map.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, drag, equations, inked, nextFrames, playToTheEnd, type, unfold, visit, within } from "./browser.js";

test("som: a step is worked out, and a click on the lattice follows another unit", async (t) => {
  const page = await visit(t, "lab=som&example=by-hand&at=1");
  assert.ok((await equations(page)).some((line) => line.startsWith("W′₂") && line.endsWith("= (0.1, 0.3)")));

  const large = await visit(t, "lab=som&example=square&rows=3&columns=3&at=1&view=hits");
  await large.mouse.click(...(await within(large, "hits", 0.5, 0.5)));
  await large.mouse.click(...(await within(large, "hits", 0.5, 0.8)));
  await nextFrames(large);
  assert.ok((await equations(large)).some((line) => line.startsWith("W′₈")));
});

test("som: the net settles on a painted stroke", async (t) => {
  const page = await visit(t, "lab=som&example=square&steps=1000");
  await page.getByRole("button", { name: "Clear" }).click();
  await nextFrames(page);
  await drag(page, await within(page, "net", 0.35, 0.2), await within(page, "net", 0.7, 0.2));
  await playToTheEnd(page);
  await unfold(page, "weights");
  const heights = (await cells(page, "weights")).map(Number).filter((_, at) => at % 2);
  assert.ok(heights.length > 0 && heights.every((height) => height > 0.7), `${heights}`);
});

test("som: the user's own picture is reduced to a palette", async (t) => {
  const page = await visit(t, "lab=som&example=palette&steps=500");
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 300 });
    const context = canvas.getContext("2d");
    context.fillStyle = "#ff00ff";
    context.fillRect(0, 0, 400, 300);
    context.fillStyle = "#00ffff";
    context.fillRect(0, 0, 200, 300);
    return canvas.toDataURL().split(",")[1];
  });
  const file = { name: "halves.png", mimeType: "image/png", buffer: Buffer.from(png, "base64") };
  await page.locator("input[accept='image/*']").setInputFiles(file);
  await page.getByText("Data (19200)").waitFor();
  await type(page.getByRole("textbox", { name: "Learning rate η" }), "0.9");
  await nextFrames(page);
  const magenta = async () => (await inked(page, "picture", [255, 0, 255])).length;
  const before = await magenta();
  await playToTheEnd(page);
  await nextFrames(page);
  assert.ok(before > 0 && (await magenta()) > 1.8 * before);
});
