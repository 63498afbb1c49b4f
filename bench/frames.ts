// Frame times in the built page: each example at its own pace, and a run with no end played flat out.

import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { declared } from "../web/build/core.ts";

export interface Smoothness {
  example: string;
  /** The share of frames that took one 60 Hz refresh. */
  onTime: number;
  longestMilliseconds: number;
}

const PLAYING_MILLISECONDS = 1500;

const ENDLESS = "lab=backprop&example=spirals&errorGoal=0&maxEpochs=1000000";

export function frameGaps(page: Page, milliseconds: number): Promise<number[]> {
  return page.evaluate<number[]>(`(async () => {
    const times = [await new Promise(requestAnimationFrame)];
    while (times.at(-1) - times[0] < ${milliseconds}) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, at) => time - times[at]);
  })()`);
}

export async function smoothness(browser: Browser): Promise<Smoothness[]> {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const links = declared.flatMap((lab) => lab.examples.map((example) => `lab=${lab.id}&example=${example.id}`));
  const results: Smoothness[] = [];
  for (const link of [...links, ENDLESS]) {
    await page.goto(`${pathToFileURL("dist/chalknet.html")}#${link}`);
    if (link === ENDLESS) await page.locator(".speed input").press("End");
    await page.locator(".play").click();
    const gaps = await frameGaps(page, PLAYING_MILLISECONDS);
    const onTime = gaps.filter((gap) => gap < 25).length / gaps.length;
    results.push({
      example: link === ENDLESS ? "spirals without end, flat out" : link,
      onTime,
      longestMilliseconds: Math.max(...gaps),
    });
  }
  await page.close();
  return results;
}
