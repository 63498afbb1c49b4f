// What the parts of the page may ask of the element.

import type { LabInfo, Text } from "../generated/core.js";
import type { Pictures } from "../pictures.ts";

export interface Host {
  readonly labs: LabInfo[];
  readonly isDark: boolean;
  readonly isEmbedded: boolean;
  readonly pictures: Pictures;
  say(words: Text): string;
  /** Opens a lab or one of its examples, or the catalogue if no lab is named. */
  visit(lab?: string, example?: string): void;
  toggleLanguage(): void;
  toggleTheme(): void;
}

export function typedIn(event: Event): string {
  return (event.target as HTMLInputElement | HTMLSelectElement).value;
}
