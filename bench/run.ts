// Runs the benchmark in headless Chromium and prints it. Started by `cargo xtask bench`.

import { cpus } from "node:os";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import flags from "../tests/web/chromium-flags.json" with { type: "json" };
import { smoothness } from "./frames.ts";
import type { Comparison } from "./page.ts";

const { outputFiles } = await build({
  entryPoints: ["bench/page.ts"],
  bundle: true,
  globalName: "bench",
  loader: { ".gz": "binary" },
  write: false,
});
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: flags });
const page = await browser.newPage();
// Every request is answered from here, so nothing goes to the network.
await page.route("**/*", (route) =>
  route.request().url().endsWith(".wasm")
    ? route.fulfill({ path: "bench/node_modules/@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm" })
    : route.fulfill({ contentType: "text/html", body: "<!doctype html><meta charset=utf-8>" }),
);
await page.goto("http://localhost/");
await page.addScriptTag({ path: "bench/node_modules/brain.js/dist/browser.js" });
await page.addScriptTag({ content: outputFiles[0]?.text });
const comparisons = await page.evaluate<Comparison[]>("bench.compare()");
await page.close();
const frames = await smoothness(browser);
const machine = `Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0]?.model}`;
await browser.close();

if (process.argv.includes("--json")) {
  console.log(JSON.stringify({ machine, comparisons, frames }, null, 2));
} else {
  console.log(machine);
  for (const { workload, timings, ratio } of comparisons) {
    console.log(`\n${workload}: ${ratio.toFixed(1)}× the fastest peer`);
    for (const { contender, milliseconds, outcome } of timings) {
      console.log(`  ${contender.padEnd(44)}${milliseconds.toFixed(1).padStart(8)} ms   ${outcome}`);
    }
  }
  console.log("\nPlaying at 1366×768: frames within one refresh, and the longest frame");
  for (const { example, onTime, longestMilliseconds } of frames) {
    console.log(
      `  ${example.padEnd(44)}${(100 * onTime).toFixed(0).padStart(7)}% ${longestMilliseconds.toFixed(0).padStart(5)} ms`,
    );
  }
}
