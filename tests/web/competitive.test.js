// Journeys through the sphere and the Euclidean plane.

import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, nextFrames, picture, visit, within } from "./browser.js";

test("competitive: a drag turns the sphere, and a click puts a pattern on it", async (t) => {
  const page = await visit(t, "lab=competitive&example=sphere");
  const before = await picture(page, "sphere");
  await drag(page, await within(page, "sphere", 0.05, 0.05), await within(page, "sphere", 0.3, 0.05));
  await nextFrames(page);
  assert.notEqual(await picture(page, "sphere"), before);
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.mouse.click(...(await within(page, "sphere", 0.25, 0.38)));
  await page.getByText("Data (37)").waitFor();
});

test("competitive: by distance, three inputs are shown in a box that turns and takes new patterns", async (t) => {
  const page = await visit(t, "lab=competitive&example=sphere&metric=euclidean");
  const before = await picture(page, "space");
  await drag(page, await within(page, "space", 0.05, 0.1), await within(page, "space", 0.3, 0.1));
  await nextFrames(page);
  assert.notEqual(await picture(page, "space"), before);
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.mouse.click(...(await within(page, "space", 0.5, 0.75)));
  await page.getByText("Data (37)").waitFor();
});
