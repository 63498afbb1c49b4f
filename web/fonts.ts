// The fonts travel inside the script. They are added to the document, because a shadow root cannot hold fonts.

import maths from "./generated/maths.woff2";
import sans from "./generated/sans.woff2";

let loaded: Promise<unknown> | undefined;

export async function loadFonts(): Promise<void> {
  loaded ??= Promise.all(
    [new FontFace("chalknet maths", maths), new FontFace("chalknet sans", sans, { weight: "400 700" })].map((face) => {
      document.fonts.add(face);
      return face.load();
    }),
  );
  await loaded;
}
