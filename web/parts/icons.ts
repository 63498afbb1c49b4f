import { html, type TemplateResult } from "lit";

const PATHS = {
  reset: "M5 12a7 7 0 1 0 2.2-5.1M5 4v4.5h4.5",
  back: "m14.5 6-6 6 6 6",
  forward: "m9.5 6 6 6-6 6",
  play: "M9 6.5v11l9-5.5z",
  pause: "M8 7h2v10H8zm6 0h2v10h-2z",
  close: "m7 7 10 10M17 7 7 17",
  enlarge: "M14 5h5v5m0-5-5.5 5.5M10 19H5v-5m0 5 5.5-5.5",
  shrink: "M19 10h-5V5m0 5 5.5-5.5M5 14h5v5m0-5-5.5 5.5",
  moon: "M19.5 14.5A8 8 0 0 1 9.5 4.5a8 8 0 1 0 10 10z",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0-5v2m0 14v2M3 12h2m14 0h2M5.6 5.6 7 7m10 10 1.4 1.4m0-12.8L17 7M7 17l-1.4 1.4",
};

export function iconButton(
  icon: keyof typeof PATHS,
  label: string,
  action: () => void,
  isDisabled = false,
): TemplateResult {
  return html`<button class="icon ${icon}" aria-label=${label} title=${label} ?disabled=${isDisabled} @click=${action}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[icon]} /></svg>
  </button>`;
}
