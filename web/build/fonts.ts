// Cuts the two fonts down to the characters that the page uses.

import { readFile } from "node:fs/promises";
import subsetFont from "subset-font";

/** The characters from each first to each last, given as pairs. */
function between(pairs: string): string {
  const ends = [...pairs].map((letter) => letter.codePointAt(0) ?? 0);
  const spans = ends.flatMap((first, at) => (at % 2 ? [] : [[first, ends[at + 1] ?? first] as const]));
  return spans
    .map(([first, last]) => String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, at) => first + at)))
    .join("");
}

const LATIN = `${between(" ~")}°·×±–—‘’“”…›−≈`;
const MATHS = `${LATIN}${between("αω⁰₉𝐴𝒛𝛼𝜔")}¹²³½ΔΣℎˆ\u0302′‖∑∠∞⋯≤≥←→●○■▲◆▼★━╍ᵀᵒʸᵢⱼₖ`;

export const FONTS = {
  maths: { folder: "@fontsource/stix-two-math", file: "stix-two-math-latin-400-normal.woff2", characters: MATHS },
  sans: { folder: "@fontsource-variable/inter", file: "inter-latin-wght-normal.woff2", characters: LATIN },
};

export async function subset({ folder, file, characters }: (typeof FONTS)["maths"]): Promise<Buffer> {
  return subsetFont(await readFile(`node_modules/${folder}/files/${file}`), characters, { targetFormat: "woff2" });
}
