// Opens the built files in headless Chromium, and reads what they show.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../dist/chalknet.html", import.meta.url).href;
export const INKS = { blue: [0, 114, 178], orange: [196, 82, 0], purple: [168, 67, 138] };

const args = JSON.parse(readFileSync(new URL("chromium-flags.json", import.meta.url), "utf8"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
after(() => browser.close());

/** The test fails if the page logs an error, throws, or asks for anything that is not a file. */
export async function visit(test, link, options = {}) {
  const defaults = { viewport: { width: 1366, height: 768 }, locale: "en-GB", reducedMotion: "reduce" };
  const page = await browser.newPage({ ...defaults, ...options });
  const problems = [];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  await go(page, link);
  return page;
}

export async function go(page, link) {
  await page.goto(link.startsWith("file:") ? link : `${PAGE}#${link}`);
  await page.locator("canvas").first().waitFor();
  await nextFrames(page);
}

export function nextFrames(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export async function position(page) {
  return Number(await page.locator(".where").getAttribute("data-position"));
}

export function equations(page) {
  return page.locator(".calculation [data-text]").evaluateAll((lines) => lines.map((line) => line.dataset.text));
}

export function picture(page, view) {
  return page.locator(`canvas[data-view=${view}]`).evaluate((canvas) => canvas.toDataURL());
}

/** A place on the screen, given as shares of a picture's width and height. */
export async function within(page, view, across, down) {
  const box = await page.locator(`canvas[data-view=${view}]`).boundingBox();
  return [box.x + box.width * across, box.y + box.height * down];
}

/** The places on the screen where a picture has exactly this colour, from the top left. */
export function inked(page, view, rgb) {
  return page.locator(`canvas[data-view=${view}]`).evaluate((canvas, rgb) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const box = canvas.getBoundingClientRect();
    const places = [];
    for (let at = 0; at < data.length / 4; at++) {
      if (![...rgb, 255].every((part, channel) => data[4 * at + channel] === part)) continue;
      places.push([box.x + ((at % width) * box.width) / width, box.y + (Math.floor(at / width) * box.width) / width]);
    }
    return places;
  }, rgb);
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 6 });
  await page.mouse.up();
}

export async function type(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

export async function unfold(page, sheet) {
  await page.locator(`[data-sheet=${sheet}] summary`).click();
  await page.locator(`[data-sheet=${sheet}] input`).first().waitFor();
}

export function cells(page, sheet) {
  return page.locator(`[data-sheet=${sheet}] input`).evaluateAll((fields) => fields.map((field) => field.value));
}

export async function playToTheEnd(page) {
  await page.locator(".speed input").press("End");
  await page.locator(".play").click();
  await page.locator(".stop[data-reason]").waitFor();
  return page.locator(".stop").innerText();
}

/** The address, once it has caught up with the screen. */
export async function address(page) {
  await page.waitForFunction(
    () => location.hash.split(/&(?:lang|theme|embed)=/)[0] === `#${document.querySelector("chalk-net").link}`,
  );
  return page.url();
}
