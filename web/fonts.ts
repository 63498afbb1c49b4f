// The fonts travel inside the script. They are added to the document, because a shadow root cannot hold fonts.

import greek from "./generated/greek.woff2";
import indices from "./generated/indices.woff2";
import maths from "./generated/maths.woff2";
import raised from "./generated/raised.woff2";
import sans from "./generated/sans.woff2";

let loaded: Promise<unknown> | undefined;

export async function loadFonts(): Promise<void> {
  const faces = (): FontFace[] => [
    new FontFace("chalknet maths", maths),
    ...[greek, indices, raised, sans].map((part) => new FontFace("chalknet sans", part, { weight: "400 700" })),
  ];
  loaded ??= Promise.all(faces().map(async (face) => document.fonts.add(await face.load())));
  await loaded;
}
