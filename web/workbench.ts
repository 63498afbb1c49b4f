// One open lab: its player, what the user has unfolded or chosen, and the panels' contents as last read.

import type {
  Controls,
  ExampleInfo,
  Explanation,
  Figure,
  LabInfo,
  Run,
  SheetPage,
  StepTable,
  Text,
  View,
  WorkedPhase,
} from "./generated/core.js";
import { FASTEST_EASED, FLAT_OUT, Player } from "./player.ts";
import { type Language, neutral, refusal } from "./words.ts";

/** While steps come too fast to be eased, the text is read this often, in milliseconds. */
const HURRIED_REFRESH = 120;
export const TABLE_ROWS = 25;
const TABLE_MILLISECONDS = 8;

/** What the core throws when it refuses something. */
interface Refusal extends Error {
  field: string;
  problem: Text;
}

export function describe(error: unknown, subject?: Text): Text {
  if (!(error instanceof Error && "problem" in error)) throw error;
  const { field, problem } = error as Refusal;
  return refusal(subject ?? neutral(field), problem);
}

export class Workbench {
  readonly player: Player;
  readonly lab: LabInfo;
  readonly example: ExampleInfo | undefined;

  controls: Controls;
  views: View[] = [];
  figures: Figure[] = [];
  /** Missing while the steps race by. */
  explanation: Explanation | undefined;
  probe: WorkedPhase | undefined;
  table: StepTable | undefined;
  readonly sheets = new Map<string, SheetPage>();

  /** The last refusal, and the control that it came from. */
  notice: { text: Text; control: string } | undefined;
  /** The first cell wanted of each sheet that is unfolded. */
  readonly openSheets = new Map<string, [number, number]>();
  readonly tools = new Map<string, string>();
  /** Settings for which "as typed" is chosen, and nothing typed yet. */
  readonly awaitingTyping = new Set<string>();
  showsTable = false;

  #lastRead = -Infinity;

  constructor(
    run: Run,
    labs: LabInfo[],
    private readonly host: { readonly language: Language; redraw(): void },
  ) {
    this.controls = run.controls();
    this.lab = labs.find((lab) => lab.id === this.controls.lab) as LabInfo;
    this.example = this.lab.examples.find((example) => example.id === this.controls.example);
    this.player = new Player(run, (hasMoved) => {
      const { isPlaying, isHeld, isWorking, pace } = this.player;
      const isHurried = isWorking || (isPlaying && !isHeld && pace.perSecond > FASTEST_EASED);
      if (hasMoved && (!isHurried || performance.now() - this.#lastRead > HURRIED_REFRESH)) this.read();
      host.redraw();
    });
    this.player.pace = this.example?.pace ?? FLAT_OUT;
    this.read();
  }

  read(): void {
    const { run, progress, isRacing } = this.player;
    const { language } = this.host;
    this.#lastRead = performance.now();
    this.controls = run.controls();
    this.views = run.views();
    this.figures = run.figures();
    this.probe = isRacing ? undefined : run.explainProbe(language);
    this.explanation = isRacing ? undefined : run.explain(language);

    const first = Math.floor(Math.max(0, progress.step - 1) / TABLE_ROWS) * TABLE_ROWS + 1;
    const last = Math.min(first + TABLE_ROWS - 1, progress.frontier);
    this.table = this.showsTable ? run.stepTable(first, last, TABLE_MILLISECONDS, language) : undefined;
    this.sheets.clear();
    for (const [id] of this.controls.sheets) {
      const corner = this.openSheets.get(id);
      if (corner) this.sheets.set(id, run.sheetPage(id, ...corner));
    }
  }

  /** Changes what is unfolded or chosen, and shows it. */
  arrange(change: () => void): void {
    change();
    this.read();
    this.host.redraw();
  }

  /** Makes an edit. If the core refuses it, says why, under the `subject` that the user sees. */
  attempt(change: (run: Run) => void, control = "", subject?: Text): void {
    this.player.edit((run) => {
      try {
        change(run);
        this.notice = undefined;
      } catch (error) {
        const setting = this.lab.settings.find(({ name }) => (error as Refusal).field === `settings.${name}`);
        this.notice = { text: describe(error, setting?.label ?? subject), control };
      }
    });
  }

  /** Keeps the panels as they were arranged for an `earlier` run. */
  takeOver(earlier: Workbench): void {
    this.player.unit = earlier.player.unit;
    if (earlier.lab !== this.lab) return;
    if (earlier.example === this.example) this.player.pace = earlier.player.pace;
    this.showsTable = earlier.showsTable;
    for (const [id, corner] of earlier.openSheets) this.openSheets.set(id, corner);
    this.read();
  }

  /** A setting as a person would type it, unless it has no bearing on the run. */
  setting(name: string): string | undefined {
    return this.controls.settings.find(([known]) => known === name)?.[1];
  }

  toolOf(view: View): string {
    return (view.tools.find((tool) => tool.id === this.tools.get(view.id)) ?? view.tools[0])?.id ?? "";
  }
}
