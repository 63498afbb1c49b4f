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
const MATHS = `${LATIN}${between("αω⁰₉𝐴𝒛𝛼𝜔")}¹²³½ΔΣΘΦΩᵗ√∂∫≠⊕∈✕\u2009ℎˆ\u0302′‖∑∠∞⋯≤≥←→●○■▲◆▼★━╍ᵀᵒʸᵢⱼₖ`;

const inter = (script: string, characters: string): Font => ({
  file: `@fontsource-variable/inter/files/inter-${script}-wght-normal.woff2`,
  characters,
});

interface Font {
  file: string;
  characters: string;
}

export const FONTS: Record<string, Font> = {
  maths: { file: "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2", characters: MATHS },
  sans: inter("latin", `${LATIN}¹²³`),
  greek: inter("greek", `${between("αω")}ΔΣΩ`),
  raised: inter("latin-ext", "ᵀᵒʸⱼᵗ"),
  indices: inter("extra", `${between("⁰₉")}ₖ`),
};

export async function subset({ file, characters }: Font): Promise<Buffer> {
  return subsetFont(await readFile(`node_modules/${file}`), characters, { targetFormat: "woff2" });
}
