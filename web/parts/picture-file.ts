// Opens the user's own picture. It is decoded by the browser, and goes nowhere else.

import { html, type TemplateResult } from "lit";
import { words } from "../words.ts";
import type { Workbench } from "../workbench.ts";
import type { Host } from "./host.ts";

async function shrunk(file: File, mostPixels: number): Promise<ImageData> {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, mostPixels / Math.max(bitmap.width, bitmap.height));
  const [width = 1, height = 1] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}

export function pictureFile(host: Host, bench: Workbench, mostPixels: number): TemplateResult {
  const open = async (event: Event) => {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    const picture = await shrunk(file, mostPixels).catch(() => undefined);
    if (picture) bench.attempt((run) => run.takePicture(picture.width, new Uint8Array(picture.data.buffer)));
    else bench.arrange(() => (bench.notice = { text: words.notAPicture(file.name), control: "" }));
  };
  const choose = (event: Event) => ((event.currentTarget as Element).nextElementSibling as HTMLInputElement).click();
  return html`<button class="plain" @click=${choose}>${host.say(words.openPicture)}</button>
    <input type="file" accept="image/*" hidden @change=${open} />`;
}
