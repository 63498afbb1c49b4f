// Times each feature flat out, through the headless API and in the page. Arguments choose the labs.

import { readdir } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import flags from "../tests/web/chromium-flags.json" with { type: "json" };
import type { Chalknet } from "../web/headless.ts";
import type { Feature } from "./feature.ts";
import { frameGaps } from "./frames.ts";

const HEADLESS_MILLISECONDS = 500;
const PLAYING_MILLISECONDS = 2000;

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function headless(chalknet: Chalknet, { experiment }: Feature): { link: string; opening: number; rate: number } {
  const opening = timed(() => chalknet.open(experiment).free());
  const run = chalknet.open(experiment);
  const link = run.link();
  let spent = 0;
  for (let steps = 1; spent < HEADLESS_MILLISECONDS && !run.stop; steps *= 2) spent += timed(() => run.advance(steps));
  const rate = run.position / spent;
  run.free();
  return { link, opening, rate };
}

async function inPage(browser: Browser, link: string): Promise<{ rate: number; gaps: number[] }> {
  const page: Page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(pathToFileURL("dist/chalknet.html").href);
  await page.locator("chalk-net").evaluate((element, link) => Object.assign(element, { link }), link);
  await page.locator(".speed input").press("End");
  await page.locator(".play").click();
  const gaps = await frameGaps(page, PLAYING_MILLISECONDS);
  const position = Number(await page.locator(".where").getAttribute("data-position"));
  const hasStopped = (await page.locator(".stop[data-reason]").count()) > 0;
  await page.close();
  return { rate: hasStopped ? Number.NaN : position / gaps.reduce((sum, gap) => sum + gap), gaps };
}

const { load } = (await import(pathToFileURL("dist/headless.js").href)) as { load(): Promise<Chalknet> };
const chalknet = await load();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: flags });
const chosen = process.argv.slice(2).map((lab) => `${lab}.ts`);
const perSecond = (rate: number) =>
  Number.isNaN(rate) ? "ends" : Number((1000 * rate).toPrecision(2)).toLocaleString("en");

console.log("| Lab | Feature | Opening, ms | Steps/s, headless | Steps/s, page | Frames on time | Longest, ms |");
console.log("| --- | --- | --- | --- | --- | --- | --- |");
for (const file of chosen.length > 0 ? chosen : await readdir("bench/features")) {
  const { features } = (await import(`./features/${file}`)) as { features: Feature[] };
  for (const feature of features) {
    const { link, opening, rate } = headless(chalknet, feature);
    const { rate: pageRate, gaps } = await inPage(browser, link);
    const onTime = `${Math.floor((100 * gaps.filter((gap) => gap < 25).length) / gaps.length)}%`;
    const cells = [opening.toFixed(0), perSecond(rate), perSecond(pageRate), onTime, Math.max(...gaps).toFixed(0)];
    console.log(`| ${[feature.experiment.lab, feature.name, ...cells].join(" | ")} |`);
  }
}
await browser.close();
