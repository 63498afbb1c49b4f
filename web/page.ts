// The page: one <chalk-net>, kept in step with the address.

import { ChalkNet, DISPLAY_WORDS } from "./element.ts";

/** Browsers limit how often the address may change, so a stream of changes is written this far apart. */
const ADDRESS_MILLISECONDS = 400;

/** Writing a longer address takes many frames, so it waits for a pause. */
const LONGEST_WHILE_PLAYING = 20_000;

const OWN_ENTRY = "chalknet";

const element = new ChalkNet();
/** The link as last written, without its position. */
let writtenRun = "";
let isFollowingAddress = true;
let lastWritten = -Infinity;
let timer: number | undefined;

const currentRun = (): string => element.link.replace(/&at=.*/, "");

function readAddress(): void {
  const link = new URLSearchParams(location.hash.slice(1));
  isFollowingAddress = true;
  // Going back through the page's own entries undoes edits, and leaves the language and theme as they are.
  const isOwnEntry = element.isConnected && history.state === OWN_ENTRY;
  const display = isOwnEntry ? [] : DISPLAY_WORDS.map((word) => [word, link.get(word)] as const);
  for (const word of DISPLAY_WORDS) link.delete(word);
  element.link = link.toString();
  for (const [word, value] of display) {
    if (value === null) element.removeAttribute(word);
    else element.setAttribute(word, value);
  }
}

function writeAddress(): void {
  clearTimeout(timer);
  timer = undefined;
  const display = DISPLAY_WORDS.filter((word) => element.hasAttribute(word)).map(
    (word) => `${word}=${encodeURIComponent(element.getAttribute(word) ?? "")}`,
  );
  const address = `#${[element.link, ...display].filter(Boolean).join("&")}`;
  // Each change to the experiment gets an entry in the history, so that Back undoes it. A frame shares its host's
  // history, and leaves that alone.
  const isNewEntry = currentRun() !== writtenRun && !isFollowingAddress && window.parent === window;
  [writtenRun, isFollowingAddress] = [currentRun(), false];
  document.title = element.lab ? `${element.say(element.lab.title)} · chalknet` : "chalknet";
  document.documentElement.lang = element.language === "zh" ? "zh-CN" : "en";
  // A page that was given as `srcdoc` or as data has no address of its own to change.
  const isWritten = address === (location.hash || "#") && history.state === OWN_ENTRY;
  if (isWritten || ["about:", "data:"].includes(location.protocol)) return;
  history[isNewEntry ? "pushState" : "replaceState"](OWN_ENTRY, "", address);
  lastWritten = performance.now();
}

element.addEventListener("change", () => {
  if (element.isPlaying && writtenRun.length > LONGEST_WHILE_PLAYING) return;
  const wait = lastWritten + (element.isPlaying ? ADDRESS_MILLISECONDS : ADDRESS_MILLISECONDS / 4) - performance.now();
  if (wait <= 0 || isFollowingAddress || currentRun() !== writtenRun) writeAddress();
  else timer ??= window.setTimeout(writeAddress, wait);
});
window.addEventListener("hashchange", readAddress);
// Keys work from the start, and after a click on the page's margin.
document.addEventListener("keydown", (event) => {
  if (event.target === document.body && !element.dispatchEvent(new KeyboardEvent("keydown", event)))
    event.preventDefault();
});

readAddress();
document.body.append(element);
