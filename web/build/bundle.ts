// Packs the built core, the fonts and the page into the three files of dist/.

import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { declared, wasm } from "./core.ts";
import { headlessTypes, labTypes } from "./declarations.ts";
import { FONTS, subset } from "./fonts.ts";

const FONT_NOTICE = `/*! chalknet, MIT OR Apache-2.0. Holds subsets of two fonts under the SIL Open Font License 1.1
(https://openfontlicense.org): STIX Two Math, (c) The STIX Fonts Project Authors, and Inter, (c) The Inter Project Authors. */`;

async function bundle(entry: string, options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    charset: "utf8",
    ...options,
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

/** The styles go into the shadow root, so they are imported as text. */
const stylesAsText: Plugin = {
  name: "styles as text",
  setup: (builder) =>
    builder.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await bundle(path, {}), loader: "text" })),
};

// Scripts are pure ASCII, so they work in a host page of any encoding.
const script: BuildOptions = {
  target: "es2022",
  charset: "ascii",
  loader: { ".gz": "binary", ".woff2": "binary" },
  plugins: [stylesAsText],
};
const withFonts: BuildOptions = { ...script, format: "iife", banner: { js: FONT_NOTICE } };

await writeFile("web/generated/core.wasm.gz", gzipSync(wasm, { level: 9 }));
await writeFile("web/generated/labs.d.ts", labTypes(declared));
for (const [name, font] of Object.entries(FONTS)) await writeFile(`web/generated/${name}.woff2`, await subset(font));

const page = await bundle("web/page.ts", withFonts);
const files = {
  "chalknet.html": (await readFile("index.html", "utf8")).replace("<!-- script -->", () => `<script>${page}</script>`),
  "chalknet.js": await bundle("web/element.ts", withFonts),
  "headless.js": await bundle("web/headless.ts", { ...script, format: "esm" }),
  "headless.d.ts": await headlessTypes(),
};
await mkdir("dist", { recursive: true });
for (const [name, contents] of Object.entries(files)) {
  await writeFile(`dist/${name}`, contents);
  console.error(`dist/${name}: ${Math.round((await stat(`dist/${name}`)).size / 1000)} kB`);
}
