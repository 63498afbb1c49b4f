// `chalknet/headless` in Node, and the docs that describe it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { load } from "chalknet/headless";

const { labs, open, openLink, readTable } = await load();
const node = (...args) => execFileSync(process.execPath, args, { encoding: "utf8" });

test("a run steps, explains, saves and reopens", () => {
  const run = open({
    format: 1,
    lab: "perceptron",
    seed: 1,
    settings: { rate: 0.5, order: "listed" },
    data: {
      inputs: [
        [0, 0],
        [1, 1],
      ],
      targets: [[-1], [1]],
    },
    start: { weights: [[0, 0]], thresholds: [0] },
  });
  run.advance(2, "step");
  assert.deepEqual([run.position, run.stop, run.state()], [2, null, { weights: [[1, 1]], thresholds: [0] }]);
  assert.match(run.explain("en").text, /T′ = T − η\(d − o\) = 1 − 0\.5 × \(1 − \(−1\)\) = 0/);
  assert.match(run.explain("zh").text, /调整权值/);

  run.edit({ settings: { rate: 0.25 } });
  run.advance(4, "phase");
  for (const reopened of [open(JSON.parse(JSON.stringify(run.experiment()))), openLink(run.link())]) {
    assert.deepEqual(
      [reopened.position, reopened.state(), reopened.explain()],
      [run.position, run.state(), run.explain()],
    );
  }
  run.advance(Infinity, "epoch");
  assert.deepEqual([run.stop.reason, run.probe([0, 0])], ["converged", [-1]]);
  run.free();
  assert.throws(() => run.state(), /freed/);
});

test("errors name the field, and leave the run usable", () => {
  const run = open({ lab: "backprop", position: 3 });
  const before = run.state();
  const circular = { lab: "backprop" };
  circular.data = circular;
  const refusals = [
    ["settings.rate", () => open({ lab: "backprop", settings: { rate: NaN } })],
    ["data.inputs[0][0]", () => open({ lab: "competitive", data: { inputs: [[Infinity, 1]] } })],
    ["experiment", () => open()],
    ["experiment", () => open(circular)],
    ["unit", () => run.advance(1, "steps")],
    ["count", () => run.advance(0.5)],
    ["position", () => run.seek(NaN)],
    ["input", () => run.probe([1])],
    ["language", () => run.explain("fr")],
    ["row.input", () => run.edit({ row: { index: 0, input: [1], target: [0] } })],
    ["columns, rows", () => run.map({ x: [0, 1], y: [0, 1], columns: 1e5, rows: 1e5 })],
  ];
  for (const [field, refused] of refusals) {
    assert.throws(
      refused,
      (error) => error instanceof Error && error.field === field && error.message.startsWith(field),
    );
  }
  assert.deepEqual([run.position, run.state()], [3, before]);
});

test("a map holds the answers at the centres of its cells", () => {
  const run = open({ lab: "backprop", example: "circles", position: 500 });
  const map = run.map({ x: [-2, 2], y: [0, 3], columns: 40, rows: 3 });
  assert.deepEqual([map.length, map[40 + 12]], [120, run.probe([-0.75, 1.5])[0]]);
});

test("every lab lists its examples and settings, and draws each view as SVG", () => {
  assert.deepEqual(
    labs().map((lab) => lab.id),
    ["neuron", "rules", "perceptron", "backprop", "competitive", "som", "art", "lvq", "counterprop", "hopfield"],
  );
  for (const { id, examples, settings } of labs()) {
    const run = open({ lab: id, example: examples[0].id, position: 2 });
    assert.deepEqual(Object.keys(run.experiment().settings).sort(), settings.map(({ name }) => name).sort());
    assert.equal(run.steps(1, 3).rows.length, 3);
    for (const view of run.views()) assert.match(run.svg(view), /^<svg width="640"[\s\S]{500,}<\/svg>/);
  }
});

test("readTable reads a file from Chinese Excel", async () => {
  const table = await readTable(readFileSync("tests/tables/excel-gbk.csv"), "iris.csv");
  assert.deepEqual([table.columns[0], table.rows[2]], ["花萼长度", [1200.75, 0, "a"]]);
  await assert.rejects(
    readTable(readFileSync("tests/tables/ragged.csv"), "ragged.csv"),
    /ragged\.csv has 2 cells on line 3/,
  );
});

test("the declared types stand alone, without the DOM's", () => {
  const flags = ["--ignoreConfig", "--noEmit", "--strict", "--lib", "es2022", "--types", ""];
  assert.equal(node("node_modules/typescript/bin/tsc", ...flags, "dist/headless.d.ts"), "");
});

test("the single file is within its budget", () => {
  assert.ok(statSync("dist/chalknet.html").size < 2_000_000);
});

test("the docs' samples print what their comments say", () => {
  const samples = [...readFileSync("docs/api.md", "utf8").matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
  assert.ok(samples.length > 0);
  for (const sample of samples) {
    const promised = [...sample.matchAll(/console\.log.*\/\/ (.*)/g)].map((match) => `${match[1]}\n`).join("");
    assert.equal(node("--input-type=module", "--eval", sample), promised);
  }
});

test("docs/labs.md is current (run `cargo xtask docs`)", () => {
  assert.equal(readFileSync("docs/labs.md", "utf8"), node("--import", "tsx", "web/build/reference.ts"));
});
