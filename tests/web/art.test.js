// Journeys through adaptive resonance.

import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, equations, nextFrames, playToTheEnd, visit, within } from "./browser.js";

test("art: a failed vigilance test is worked out, and the run says when the categories are gone", async (t) => {
  const page = await visit(t, "lab=art&example=full&at=4");
  for (let phase = 0; phase < 4; phase++) await page.keyboard.press("ArrowRight");
  await nextFrames(page);
  assert.ok((await equations(page)).some((line) => /^r = .* \/ 11 = 0\.\d+$/.test(line)));
  assert.match(await playToTheEnd(page), /categories have run out: X₅/);
});

test("art: a stroke on the pad becomes a pattern, and a click on the plot sets the vigilance", async (t) => {
  const page = await visit(t, "lab=art&example=letters&view=draw");
  await drag(page, await within(page, "draw", 0.2, 0.25), await within(page, "draw", 0.2, 0.65));
  await page.getByRole("button", { name: "Add to patterns" }).click();
  await page.getByText("Data (10)").waitFor();
  await page.locator("[data-tab=vigilance]").click();
  await nextFrames(page);
  await page.mouse.click(...(await within(page, "vigilance", 0.3, 0.5)));
  await nextFrames(page);
  const vigilance = Number(await page.getByRole("textbox", { name: "Vigilance ρ" }).inputValue());
  assert.ok(vigilance > 0.15 && vigilance < 0.35, `${vigilance}`);
});
