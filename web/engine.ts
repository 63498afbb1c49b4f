// Starts the Rust core, once, from the copy inside this script.

import init from "./generated/core.js";
import packed from "./generated/core.wasm.gz";

let started: Promise<unknown> | undefined;

export async function startEngine(): Promise<void> {
  started ??= unpack().then((bytes) => init({ module_or_path: bytes }));
  await started;
}

function unpack(): Promise<ArrayBuffer> {
  return new Response(new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
