// TypeScript types that follow from the labs' declarations.

import { execFileSync } from "node:child_process";
import { readFile, rm } from "node:fs/promises";
import type { LabInfo, SettingInfo } from "../generated/core.js";

function settingType({ words, typedAs }: SettingInfo): string {
  const quoted = words.map((word) => JSON.stringify(word.value));
  return typedAs === "words" ? `(${quoted.join(" | ")})[]` : [...quoted, ...(typedAs ? [typedAs] : [])].join(" | ");
}

export function labTypes(labs: LabInfo[]): string {
  const byLab = (name: string, members: (lab: LabInfo) => string[]) =>
    `export interface ${name} {\n${labs.map((lab) => `  "${lab.id}": {\n${members(lab).join("\n")}\n  };\n`).join("")}}\n`;
  const setting = (setting: SettingInfo) =>
    `    /** ${setting.label.en}: ${setting.accepts.en}. */\n    ${setting.name}?: ${settingType(setting)};`;
  const part = ([name, indices]: [string, string]) =>
    `    ${name}${indices.endsWith("?") ? "?" : ""}: number${indices.replace(/[^[\]]/g, "")};`;
  return [
    "export type LabId = keyof Settings;\n",
    byLab("Settings", (lab) => lab.settings.map(setting)),
    byLab("States", (lab) => lab.parts.map(part)),
  ].join("\n");
}

/** One file that stands alone, with none of the DOM types that the core's own declarations mention. */
export async function headlessTypes(): Promise<string> {
  const folder = "web/generated/types";
  const flags = [
    "--noEmit",
    "false",
    "--declaration",
    "--emitDeclarationOnly",
    "--noCheck",
    "--rootDir",
    ".",
    "--outDir",
    folder,
  ];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });
  const read = (file: string) => readFile(file, "utf8");
  const own = (await read(`${folder}/web/headless.d.ts`)).replace(/^import .*\n/gm, "");
  await rm(folder, { recursive: true });

  const plainTypes = (await read("web/generated/core.d.ts")).matchAll(
    /^export (?:interface (\w+) \{.*?^\}|type (\w+) =[^\n]*)/gms,
  );
  const declarations = [...plainTypes].map(([text, name, alias]) => ({
    text,
    mention: new RegExp(`\\b${name ?? alias}\\b`),
  }));
  const withMentioned = (types: string): string => {
    const code = types.replace(/\/\*.*?\*\//gs, "");
    const next = declarations.find(({ text, mention }) => mention.test(code) && !types.includes(text));
    return next ? withMentioned(`${types}\n${next.text}\n`) : types;
  };
  return withMentioned(`${own}\n${await read("web/generated/labs.d.ts")}`);
}
