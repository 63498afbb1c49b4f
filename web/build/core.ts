// Reads the labs' declarations from the core that has just been built.

import { readFile } from "node:fs/promises";
import { initSync, type LabInfo, labs } from "../generated/core.js";

export const wasm: Buffer = await readFile("web/generated/core_bg.wasm");

initSync({ module: wasm });
export const declared: LabInfo[] = labs();
