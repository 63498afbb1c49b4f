// The page around the labs: catalogue, address, cells, unfold, transport, languages, themes and sizes.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { load } from "chalknet/headless";
import {
  address,
  cells,
  equations,
  go,
  INKS,
  inked,
  nextFrames,
  PAGE,
  picture,
  position,
  type,
  unfold,
  visit,
  within,
} from "./browser.js";

const labs = (await load()).labs();

/** For each canvas, the share of its pixels that are painted. */
function coverage(page) {
  return page.locator("canvas").evaluateAll((canvases) =>
    canvases.map((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return (4 * data.filter((alpha, at) => at % 4 === 3 && alpha > 0).length) / data.length;
    }),
  );
}

test("the catalogue has a picture of each lab, and Back returns to it", async (t) => {
  const page = await visit(t, "");
  assert.equal((await coverage(page)).filter((share) => share > 0.1).length, labs.length);
  await page.locator("[data-lab=competitive]").click();
  assert.match(await address(page), /#lab=competitive&example=example-4-1$/);
  await page.goBack();
  await page.locator(".catalogue").waitFor();
});

test("the address reopens what is on screen: edits, phase, language and theme", async (t) => {
  const page = await visit(t, "lab=backprop&example=circles&at=40");
  await type(page.getByRole("textbox", { name: "Learning rate" }), "0.3");
  await page.mouse.click(...(await within(page, "map", 0.93, 0.2)));
  await page.getByRole("button", { name: "中文" }).click();
  await page.getByRole("button", { name: "深色主题" }).click();
  for (let phase = 0; phase < 13; phase++) await page.keyboard.press("ArrowRight");
  const reopened = await visit(t, await address(page));
  assert.equal(await position(reopened), 41 + 4 / 9);
  assert.deepEqual(await equations(reopened), await equations(page));
  assert.equal(await picture(reopened, "map"), await picture(page, "map"));
  assert.match(await reopened.locator(".sidebar").innerText(), /样本（161）/);
});

test("a bad value or link says what is accepted, and the work stays", async (t) => {
  const page = await visit(t, "lab=competitive&at=7");
  const shown = await equations(page);
  await type(page.getByRole("textbox", { name: "Learning rate" }), "<b>2");
  assert.equal(
    await page.getByRole("alert").innerText(),
    "Learning rate η must be a number above 0 and at most 1, not <b>2.",
  );
  await page.evaluate(() => {
    location.hash = "lab=hopfield&example=none";
  });
  await page.getByText("This link cannot be opened. example must be one of letters").waitFor();
  assert.deepEqual(await equations(page), shown);
  assert.match(await address(page), /lab=competitive.*at=7/);
});

test("a refused value gives way to the real one, and a playing run holds still for typing", async (t) => {
  const page = await visit(t, "lab=backprop&example=circles");
  const rate = page.getByRole("textbox", { name: "Learning rate" });
  await type(rate, "-5");
  assert.equal(await rate.getAttribute("aria-invalid"), "true");
  await page.getByRole("button", { name: "Dismiss" }).click();
  assert.equal(await rate.inputValue(), "1");

  await unfold(page, "layer-0");
  await page.locator(".play").click();
  const weight = page.getByRole("textbox", { name: "𝑽₁ 𝑇" });
  await page.locator("[data-sheet=layer-0] summary").press("Tab");
  await weight.pressSequentially("0.125\n", { delay: 80 });
  assert.equal(await weight.inputValue(), "0.125");
});

test("Back undoes an edit, and a change of example", async (t) => {
  const page = await visit(t, "lab=backprop&example=by-hand");
  await unfold(page, "layer-0");
  await type(page.getByRole("textbox", { name: "𝑽₁ 𝑇" }), "7");
  await page.getByText("changed: click to restore").waitFor();
  await page.locator("[data-example=circles]").click();
  await page.getByRole("button", { name: "中文" }).click();
  for (const threshold of ["7", "−3"]) {
    await page.goBack();
    await page.locator(`[data-text^="V₁ = (${threshold}, 1, −2)"]`).waitFor();
    assert.equal((await cells(page, "layer-0"))[0], threshold);
  }
  assert.match(await page.locator(".calculation").innerText(), /初始权值/);
});

test("Space plays at the chosen speed, and a paused page asks for no frames", async (t) => {
  const page = await visit(t, "lab=backprop&example=by-hand", { reducedMotion: "no-preference" });
  await page.keyboard.press(" ");
  await page.locator(".phase[aria-current=true]", { hasText: "Output layer: nets" }).waitFor();
  await page.keyboard.press(" ");
  assert.ok((await position(page)) < 0.5);
  const frames = await page.evaluate(async () => {
    await new Promise((done) => setTimeout(done, 100));
    let asked = 0;
    window.requestAnimationFrame = () => ++asked;
    await new Promise((done) => setTimeout(done, 400));
    return asked;
  });
  assert.equal(frames, 0);
});

test("a run without end can be paused, stepped back and scrubbed", async (t) => {
  const page = await visit(t, "lab=backprop&example=spirals&errorGoal=0&maxEpochs=1e9&at=1e11");
  await page.getByText("replaying").waitFor();
  await page.getByRole("button", { name: "Pause" }).click();
  await page.locator(".calculation [data-phase=update]").first().waitFor();
  const paused = await position(page);
  await page.locator("[data-unit=step]").click();
  await page.keyboard.press("ArrowLeft");
  await page.locator(`.where[data-position="${paused - 1}"]`).waitFor();
  await page.getByRole("slider", { name: "Position" }).fill("3");
  await page.locator('.where[data-position="3"]').waitFor();
});

test("language and theme follow the browser", async (t) => {
  const page = await visit(t, "lab=perceptron&at=1", { locale: "zh-CN", colorScheme: "dark" });
  assert.match(await page.locator(".calculation").innerText(), /净输入/);
  assert.equal(await page.title(), "感知器 · chalknet");
  assert.equal((await inked(page, "plane", INKS.blue)).length, 0);
  await page.emulateMedia({ colorScheme: "light" });
  await nextFrames(page);
  assert.ok((await inked(page, "plane", INKS.blue)).length > 50);
});

const SCREENS = [
  ["desktop", "", { viewport: { width: 1366, height: 768 } }],
  ["slide", "&embed=1&lang=zh", { viewport: { width: 960, height: 540 } }],
  ["phone", "&lang=zh", { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true }],
];

for (const [name, words, options] of SCREENS) {
  test(`every example draws sharply and fits on a ${name}`, async (t) => {
    const page = await visit(t, "", options);
    for (const link of labs.flatMap((lab) =>
      lab.examples.map((example) => `lab=${lab.id}&example=${example.id}&at=1.6`),
    )) {
      await go(page, link + words);
      assert.ok(
        (await coverage(page)).every((share) => share > 0.004),
        link,
      );
      const faults = await page
        .locator(".screen, .transport, figcaption, .toolbar, .calculation .scroller, canvas")
        .evaluateAll(
          (parts, mayScroll) =>
            parts
              .filter((part) =>
                part.matches("canvas")
                  ? Math.abs(part.width - part.getBoundingClientRect().width * devicePixelRatio) > 1
                  : part.scrollWidth > part.clientWidth + 1 ||
                    (part.matches(".screen") && !mayScroll && part.scrollHeight > part.clientHeight),
              )
              .map((part) => part.className || part.tagName),
          name === "phone",
        );
      assert.deepEqual(faults, [], link);
    }
  });
}

test("a tap adds a point", async (t) => {
  const page = await visit(t, "lab=perceptron", SCREENS[2][2]);
  await page.touchscreen.tap(...(await within(page, "plane", 0.9, 0.5)));
  await page.getByText("Data (5)").waitFor();
});

test("chalknet.js defines an element that takes the words of a link", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "chalknet-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const elements = `<chalk-net lab="competitive" at="7" rate="0.25" embed></chalk-net><chalk-net lab="hopfield" lang="zh"></chalk-net>`;
  writeFileSync(
    join(folder, "host.html"),
    `<!doctype html><script src="${new URL("chalknet.js", PAGE)}"></script>${elements}`,
  );
  const page = await visit(t, pathToFileURL(join(folder, "host.html")).href);
  const [first, second] = await page.locator("chalk-net").all();
  assert.match((await equations(first)).join(), /\+ 0\.25 ×/);
  await second.getByRole("button", { name: "前进" }).click();
  assert.deepEqual([await position(first), await position(second), new URL(page.url()).hash], [7, 1 / 3, ""]);
  await first.evaluate((element) => element.setAttribute("at", "2"));
  await first.locator('.where[data-position="2"]').waitFor();
  await first.evaluate((element) => {
    element.remove();
    element.setAttribute("rate", "0.75");
    document.body.prepend(element);
  });
  await first.locator('[data-text*="+ 0.75 ×"]').waitFor();
});
