// <chalk-net>: the catalogue or one lab. Its attributes are the words of a link.

import { html, nothing, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { startEngine } from "./engine.ts";
import { loadFonts } from "./fonts.ts";
import { type LabInfo, labs, palette, Run, type Text } from "./generated/core.js";
import { handleKey } from "./keys.ts";
import { catalogue } from "./parts/catalogue.ts";
import { header } from "./parts/header.ts";
import type { Host } from "./parts/host.ts";
import { iconButton } from "./parts/icons.ts";
import { screen } from "./parts/screen.ts";
import { Pictures } from "./pictures.ts";
import { Spotlight } from "./spotlight.ts";
import styles from "./styles/index.css";
import { joined, type Language, words } from "./words.ts";
import { describe, Workbench } from "./workbench.ts";

/** Words that say how to show a run, and words that say which run. Settings are words of the second kind too. */
export const DISPLAY_WORDS = ["lang", "theme", "embed"];
const RUN_WORDS = ["lab", "example", "seed", "rivals", "at", "format", "doc"];

export class ChalkNet extends HTMLElement implements Host {
  static readonly observedAttributes = DISPLAY_WORDS;

  labs: LabInfo[] = [];
  readonly pictures = new Pictures((canvas, size) => this.#paint(canvas, size));

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #spotlight = new Spotlight(this.#root);
  readonly #prefersDark = matchMedia("(prefers-color-scheme: dark)");
  #listening = new AbortController();
  #bench: Workbench | undefined;
  #notice: Text | undefined;
  /** The link to open once the core has started. */
  #wanted: string | undefined;

  /** It is in a document, and the core has started. */
  #isLive = false;

  constructor() {
    super();
    new MutationObserver((changes) => this.#followRunWords(changes)).observe(this, { attributes: true });
  }

  get language(): Language {
    const asked = [this.lang, ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
    return asked.find((tag) => tag === "en" || tag === "zh") ?? "en";
  }

  get isDark(): boolean {
    const theme = this.getAttribute("theme");
    return theme === "dark" || (theme !== "light" && this.#prefersDark.matches);
  }

  get isEmbedded(): boolean {
    return !["0", "false", null].includes(this.getAttribute("embed"));
  }

  /** The lab on screen, if there is one. */
  get lab(): LabInfo | undefined {
    return this.#bench?.lab;
  }

  get isPlaying(): boolean {
    return this.#bench?.player.isPlaying ?? false;
  }

  /** The words that reopen what is on screen; empty for the catalogue. A bad link leaves the current work as it is. */
  get link(): string {
    return this.#bench?.player.run.link() ?? "";
  }

  set link(link: string) {
    this.#wanted = link;
    this.#openWanted();
  }

  say(text: Text): string {
    return text[this.language];
  }

  visit(lab?: string, example?: string): void {
    this.link = lab ? new URLSearchParams(example ? { lab, example } : { lab }).toString() : "";
    this.focus({ preventScroll: true });
  }

  toggleLanguage(): void {
    this.lang = this.language === "en" ? "zh" : "en";
  }

  toggleTheme(): void {
    this.setAttribute("theme", this.isDark ? "light" : "dark");
  }

  async connectedCallback(): Promise<void> {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    if (!this.hasAttribute("tabindex")) this.tabIndex = -1;
    this.addEventListener("keydown", (event) => this.#bench && handleKey(event, this.#bench.player), { signal });
    this.addEventListener("click", (event) => this.#releaseFocus(event), { signal });
    this.#prefersDark.addEventListener("change", () => this.redraw(), { signal });
    window.addEventListener("resize", () => this.pictures.refit(), { signal });
    try {
      await Promise.all([startEngine(), loadFonts()]);
    } catch (error) {
      render(html`<p role="alert">${this.say(words.noEngine)}</p>`, this.#root);
      throw error;
    }
    if (signal.aborted) return;
    if (this.labs.length === 0) this.labs = labs();
    this.#isLive = true;
    this.#wanted ??= this.#linkFromAttributes();
    this.#openWanted();
  }

  disconnectedCallback(): void {
    this.#listening.abort();
    if (this.#bench) this.#wanted = this.link;
    this.#isLive = false;
    this.pictures.track([]);
    render(nothing, this.#root);
    this.#replaceBench(undefined);
  }

  attributeChangedCallback(): void {
    this.#bench?.read();
    this.redraw();
  }

  /** The settings' names are known only once the core runs, so they cannot be listed in `observedAttributes`. */
  #followRunWords(changes: MutationRecord[]): void {
    const names = [...RUN_WORDS, ...this.labs.flatMap((lab) => lab.settings.map(({ name }) => name.toLowerCase()))];
    if (this.labs.length > 0 && changes.some(({ attributeName }) => names.includes(attributeName ?? ""))) {
      this.link = this.#linkFromAttributes();
    }
  }

  #linkFromAttributes(): string {
    const settings = this.labs.find((lab) => lab.id === this.getAttribute("lab"))?.settings ?? [];
    const names = [...RUN_WORDS, ...settings.map((setting) => setting.name)].filter((name) => this.hasAttribute(name));
    return new URLSearchParams(names.map((name) => [name, this.getAttribute(name) ?? ""])).toString();
  }

  #openWanted(): void {
    const link = this.#wanted;
    if (!this.#isLive || link === undefined) return;
    this.#wanted = undefined;
    try {
      this.#replaceBench(link ? new Workbench(Run.fromLink(link), this.labs, this) : undefined);
      this.#notice = undefined;
    } catch (error) {
      this.#notice = joined(words.badLink, describe(error));
    }
    this.redraw();
  }

  #replaceBench(bench: Workbench | undefined): void {
    if (bench && this.#bench) bench.takeOver(this.#bench);
    this.#bench?.player.dispose();
    this.#bench = bench;
  }

  /** After a click with the mouse, Space should play, not press that button again. */
  #releaseFocus(event: MouseEvent): void {
    const isButton = event.composedPath().some((part) => part instanceof Element && part.matches("button, summary"));
    if (event.detail > 0 && isButton) this.focus({ preventScroll: true });
  }

  redraw(): void {
    if (!this.#isLive) return;
    const bench = this.#bench;
    const notice = this.#notice ?? bench?.notice?.text;
    const dismiss = () => {
      this.#notice = undefined;
      if (bench) bench.notice = undefined;
      this.redraw();
    };
    const view = html`<style>${styles}</style>
      <div
        class="app ${this.isEmbedded && bench ? "embedded" : ""} ${this.isDark ? "dark" : ""}"
        lang=${this.language === "zh" ? "zh-CN" : "en"}
        style=${palette(this.isDark)}
      >
        ${this.isEmbedded && bench ? nothing : header(this, bench?.lab)}
        ${bench ? keyed(bench, screen(this, bench)) : catalogue(this)}
        <div class="notice" role="alert">
          ${notice ? html`<p>${this.say(notice)}</p>${iconButton("close", this.say(words.dismiss), dismiss)}` : nothing}
        </div>
      </div>`;
    render(view, this.#root);
    this.pictures.track([...this.#root.querySelectorAll("canvas")]);
    this.pictures.paintAll();
    if (bench && !bench.player.isRacing) this.#spotlight.follow(bench);
    const isUnsettled = bench && (bench.player.isHeld || (bench.player.isWorking && !bench.player.isPlaying));
    if (!isUnsettled) this.dispatchEvent(new Event("change"));
  }

  #paint(canvas: HTMLCanvasElement, size: { width: number; height: number }): boolean {
    const { cover, view = "" } = canvas.dataset;
    const still = {
      ...size,
      dark: this.isDark,
      isChinese: this.language === "zh",
      ease: 1,
      isByPhase: false,
      racing: false,
    };
    if (cover) {
      const [example, position] = this.labs.find((lab) => lab.id === cover)?.cover ?? [];
      const run = Run.open({ lab: cover, example, position });
      run.paint(canvas, run.views().find((view) => view.isFront)?.id ?? "", still);
      run.free();
    }
    if (cover || !this.#bench) return true;
    const { run, ease, isByPhase, isRacing } = this.#bench.player;
    return run.paint(canvas, view, { ...still, ease, isByPhase, racing: isRacing });
  }
}

if (!customElements.get("chalk-net")) customElements.define("chalk-net", ChalkNet);
