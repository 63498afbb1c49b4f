// A text field that shows the run's own value, except while it is being typed in or has just been refused.

import { html, noChange, type TemplateResult } from "lit";
import { Directive, directive, type PropertyPart } from "lit/directive.js";
import type { Run, Text } from "../generated/core.js";
import type { Workbench } from "../workbench.ts";
import { type Host, typedIn } from "./host.ts";

export interface Field {
  /** Tells this field from the others, for marking it as refused. */
  id: string;
  label: Text;
  value: string;
  commit(run: Run, typed: string): void;
  className?: string;
  placeholder?: string;
  isReadOnly?: boolean;
}

const beingTypedIn = new WeakSet<EventTarget>();

class Shown extends Directive {
  render(value: string, _isRefused: boolean): string {
    return value;
  }

  override update({ element }: PropertyPart, [value, isRefused]: [string, boolean]): unknown {
    const input = element as HTMLInputElement;
    if (isRefused || beingTypedIn.has(input) || input.value === value) return noChange;
    const isSelected = input.selectionStart !== input.selectionEnd;
    input.value = value;
    if (isSelected) input.setSelectionRange(0, value.length);
    return noChange;
  }
}

const shown = directive(Shown);

export function field(host: Host, bench: Workbench, field: Field): TemplateResult {
  const isRefused = bench.notice?.control === field.id;
  const finish = (event: Event) => beingTypedIn.delete(event.target as EventTarget);
  const commit = (event: Event) => {
    finish(event);
    bench.attempt((run) => field.commit(run, typedIn(event)), field.id, field.label);
  };
  return html`<input
    class=${field.className ?? ""}
    aria-label=${host.say(field.label)}
    aria-invalid=${isRefused}
    placeholder=${field.placeholder ?? ""}
    autocomplete="off"
    spellcheck="false"
    ?readonly=${field.isReadOnly}
    .value=${shown(field.value, isRefused)}
    @input=${(event: Event) => beingTypedIn.add(event.target as EventTarget)}
    @blur=${finish}
    @change=${commit}
  />`;
}
