// Prints docs/labs.md from the labs' declarations.

import type { Effect, LabInfo } from "../generated/core.js";
import { declared } from "./core.ts";

const EFFECTS: Record<Effect, string> = {
  live: "holds from that step",
  restart: "restarts",
  reshape: "restarts, with new weights",
  display: "display only",
};

function table(heading: string[], rows: string[][]): string {
  return [heading, heading.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function section(lab: LabInfo): string[] {
  const examples = lab.examples.map(({ id, title, watch }) => [`\`${id}\``, title.en, watch.en]);
  const settings = lab.settings.map(({ name, label, accepts, effect, default: value }) => [
    `\`${name}\``,
    label.en,
    accepts.en,
    `\`${JSON.stringify(value)}\``,
    EFFECTS[effect],
  ]);
  return [
    `## ${lab.title.en}: \`${lab.id}\``,
    lab.rule.map((line) => `    ${line.text}`).join("\n"),
    lab.notes[0]?.[1].en ?? "",
    `\`start\` and \`state()\`: ${lab.parts.map((part) => `\`${part.join("")}\``).join(", ")}.`,
    table(["Example", "Title", "What to watch"], examples),
    table(["Setting", "Label", "Accepts", "Default", "A change"], settings),
  ];
}

const heading = ["# Labs, examples and settings", "Written by `cargo xtask docs` from the labs' declarations."];
console.log([...heading, ...declared.flatMap(section)].join("\n\n"));
