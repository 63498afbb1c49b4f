// Keeps each canvas at its real size on screen, and has it painted when that changes.

/** Pictures are laid out for text of this size, and zoomed with the text around them. */
const BASE_FONT_SIZE = 14;

interface Size {
  width: number;
  height: number;
}

/** Returns whether the picture is whole. */
type Paint = (canvas: HTMLCanvasElement, size: Size) => boolean;

export class Pictures {
  readonly #sizes = new Map<HTMLCanvasElement, Size>();
  readonly #observer = new ResizeObserver((entries) => {
    for (const { target } of entries) this.#fit(target as HTMLCanvasElement);
  });

  readonly #partial = new Set<HTMLCanvasElement>();
  #frame = 0;

  constructor(private readonly paint: Paint) {}

  /** Takes on the canvases that are in the page now, and lets go of the others. */
  track(canvases: HTMLCanvasElement[]): void {
    for (const canvas of [...this.#sizes.keys()].filter((canvas) => !canvases.includes(canvas))) {
      this.#observer.unobserve(canvas);
      this.#sizes.delete(canvas);
    }
    for (const canvas of canvases.filter((canvas) => !this.#sizes.has(canvas))) {
      this.#sizes.set(canvas, { width: 0, height: 0 });
      this.#observer.observe(canvas);
    }
  }

  paintAll(): void {
    for (const canvas of this.#sizes.keys()) this.#paint(canvas);
  }

  /** A picture that takes long to work out is painted again each frame, until it is whole. */
  #paint(canvas: HTMLCanvasElement): void {
    const size = this.#sizes.get(canvas);
    this.#partial.delete(canvas);
    if (!size || Math.min(size.width, size.height, canvas.width, canvas.height) <= 0 || this.paint(canvas, size))
      return;
    this.#partial.add(canvas);
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      for (const partial of [...this.#partial]) this.#paint(partial);
    });
  }

  /** For when the screen's density changes, which a ResizeObserver does not report. */
  refit(): void {
    for (const canvas of this.#sizes.keys()) this.#fit(canvas);
  }

  /** Where a pointer is, in the picture's own units. */
  locate(canvas: HTMLCanvasElement, event: { clientX: number; clientY: number }): [number, number] {
    const box = canvas.getBoundingClientRect();
    const { width = 0, height = 0 } = this.#sizes.get(canvas) ?? {};
    return [((event.clientX - box.left) / box.width) * width, ((event.clientY - box.top) / box.height) * height];
  }

  #fit(canvas: HTMLCanvasElement): void {
    // The bounding box includes any scaling by a slide deck, and the client size does not.
    const box = canvas.getBoundingClientRect();
    const zoom = Number.parseFloat(getComputedStyle(canvas).fontSize) / BASE_FONT_SIZE;
    const size = { width: canvas.clientWidth / zoom, height: canvas.clientHeight / zoom };
    this.#sizes.set(canvas, size);
    // The browser snaps each edge to a device pixel, and a canvas one pixel off from that is blurred.
    const snap = (edge: number) => Math.round(edge * devicePixelRatio);
    canvas.width = snap(box.right) - snap(box.left);
    canvas.height = snap(box.bottom) - snap(box.top);
    this.#paint(canvas);
  }
}
