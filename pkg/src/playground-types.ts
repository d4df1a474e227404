// What the playground page draws. Every value here is plain data, fit for postMessage, except the
// objects with a `free` method, which live in the engine's memory. Calls are synchronous; those that
// take `ms` work for about that long and are called again to go on. Every text is plain, never markup.

import type { Diagnostic } from './types.js';

export type Notation = 'rules' | 'prolog';

export interface OpenedFile {
  name: string;
  text: string;
}

/** The editor's text, and the files that it may name. */
export interface Workspace {
  program: string;
  notation: Notation;
  files: OpenedFile[];
}

/** A stretch of text in UTF-16 offsets. `line` and `column` count from 1. */
export interface Place {
  /** Of the program, the goal, a proof document, or the opened file called `file`. */
  in: 'program' | 'goal' | 'proof' | 'file';
  file?: string;
  from: number;
  to: number;
  line: number;
  column: number;
}

// Links

/** `auto` follows a `view:` comment, and else the shape of the answer. */
export type ViewKind = 'auto' | 'chessboard' | 'figure' | 'grid' | 'none';

export interface ViewChoice {
  kind: ViewKind;
  /** Rows and columns swapped. */
  transposed: boolean;
}

export interface LinkState extends Workspace {
  goal: string;
  /** From 0. */
  answer: number;
  view: ViewChoice;
  /** From 0; absent when no step is chosen. */
  step?: number;
  /** The open tab, by the page's own name for it. */
  tab?: string;
}

// Examples

export interface Example {
  /** As in `#example=NAME`. */
  name: string;
  title: string;
  question: string;
  /** Paragraphs, in which `backticks` enclose code. */
  explanation: string[];
  /** Things to try. With a `goal`, running it is the thing to try. */
  suggestions: { text: string; goal?: string }[];
  tags: string[];
  notation: Notation;
  /** The file without its header. */
  program: string;
  /** For the goal box. Empty asks the program's own queries, or its derived facts. */
  goal: string;
}

// Editing

export interface Problem {
  severity: 'error' | 'warning';
  message: string;
  help?: string;
  place?: Place;
  fix?: { label: string; place: Place; replacement: string };
}

export interface Completion {
  label: string;
  kind: 'predicate' | 'library' | 'statement' | 'variable';
  /** How it is called: `append(?Front, ?Back, ?Whole)`. */
  detail: string;
  summary: string;
}

export interface Hover {
  from: number;
  to: number;
  entries: { signature: string; summary: string }[];
}

// Views

export interface Mark {
  /** Both from 0, after any transposition. */
  row: number;
  column: number;
  /** What a cell of a grid holds. */
  text?: string;
  /** The proof step at which it was placed. Only in the picture of a proof. */
  step?: number;
  /** It takes part in the goal that failed. */
  offending?: boolean;
}

export interface Picture {
  kind: 'chessboard' | 'figure' | 'grid';
  rows: number;
  columns: number;
  /** The label of the first row and column: 0 or 1. */
  origin: number;
  /** In a grid such as a sudoku, the side of the boxes to outline. */
  box?: number;
  /** Queens, squares of a figure, or filled cells. */
  marks: Mark[];
  /** Queens that attack each other, as indexes into `marks`. */
  attacks: [number, number][];
  /** Squares that constraints rule out, as `row * columns + column`. */
  ruledOut: number[];
  /** The accessible name: "Chessboard, 8 by 8. Queens at row 1 column 1, ...". */
  description: string;
}

// Running

export interface Limits {
  inferences?: number;
  depth?: number;
  iterations?: number;
  memoryMb?: number;
}

export interface Binding {
  name: string;
  value: string;
}

/** Long texts are cut short with `...`. */
export interface AnswerRow {
  text: string;
  bindings: Binding[];
  /** Constraints still pending. */
  residue: string[];
}

export type Ending =
  | { kind: 'finished' | 'contradiction' | 'halted'; message: string }
  | { kind: 'limit'; limit: keyof Limits; message: string }
  | { kind: 'error'; message: string; problem: Problem };

export interface Progress {
  /** Found so far. */
  answers: number;
  inferences: number;
  choices: number;
  failures: number;
  /** Written since the last call. */
  output: { channel: 'output' | 'error'; text: string }[];
  /** Raised since the last call. */
  warnings: Problem[];
  /** Absent while there may be more. */
  ending?: Ending;
}

/** One run. To stop it, stop calling `advance`: what it found stays readable. */
export interface Session {
  /** Works until there are `wanted` answers in all, the run ends, or `ms` have passed. */
  advance(wanted: number, ms: number): Progress;
  answers(start: number, count: number): AnswerRow[];
  /** The views that fit an answer, for the menu. */
  views(answer: number): Picture['kind'][];
  picture(answer: number, view: ViewChoice): Picture | undefined;
  /** Undefined means "call again". Throws an `Error` with a plain message if there can be no proof. */
  prove(answer: number, ms: number): ProofTree | undefined;
  free(): void;
}

// Proofs

export type StepKind = 'fact' | 'rule' | 'library' | 'builtin' | 'control' | 'obligation';

export interface ProofRow {
  /** From 0, in the order of the proof document. Show `step + 1`. */
  step: number;
  /** From 0. */
  depth: number;
  goal: string;
  kind: StepKind;
  /** "rule 9", "fact 4", "built-in", "absent". */
  label: string;
  /** A later use of a step shown further up. It has no children of its own. */
  repeat: boolean;
  expandable: boolean;
  expanded: boolean;
  /** For aria-posinset and aria-setsize. */
  position: number;
  siblings: number;
}

export interface StepDetail {
  step: number;
  goal: string;
  kind: StepKind;
  label: string;
  sentence: string;
  bindings: Binding[];
  uses: { goal: string; step?: number }[];
  /** Its clause; for a step with none, the goal in the clause that uses it. */
  place?: Place;
  parent?: number;
}

export interface Verdict {
  verdict: 'checked' | 'checked_with_obligations' | 'failed';
  /** "153 steps, none taken on trust." */
  summary: string;
  /** What this verdict does and does not establish. */
  meaning: string;
  steps: number;
  conditions: { id: string; name: string; meaning: string; covered: number; failed: number }[];
  /** The first 200 of each. `place` is in the proof document. */
  failures: { condition: string; detail: string; goal: string; step?: number; place?: Place }[];
  obligations: { kind: string; goal: string; sentence: string; step?: number }[];
  /** The report, as the command line prints it. */
  report: string;
}

/** The proof of one answer, as a tree of visible rows. It opens with its first levels expanded. */
export interface ProofTree {
  readonly steps: number;
  rowCount(): number;
  rows(start: number, count: number): ProofRow[];
  setExpanded(step: number, expanded: boolean): void;
  setAllExpanded(expanded: boolean): void;
  /** Hides built-in steps, and the insides of library steps. Obligations always show. */
  setFolded(fold: { arithmetic: boolean; library: boolean }): void;
  /** Expands what hides a step and gives its row, or for a folded step the row that stands for it. */
  reveal(step: number): number;
  /** The next (1) or previous (-1) step that is not folded away. From -1, the first. */
  neighbour(step: number, direction: 1 | -1): number | undefined;
  detail(step: number): StepDetail;
  /** The steps whose goal or label contains the text, whatever its case: the first 1000. */
  search(text: string): number[];
  /** The whole answer, each mark with its `step`: at step S, draw the marks with `step <= S`. */
  picture(view: ViewChoice): Picture | undefined;
  /** The proof document, as the command line accepts it. */
  document(): string;
  /** Checks the written document. */
  check(): Verdict;
  free(): void;
}

// Why not

export interface WhyNotNode {
  /** The nodes are a tree in preorder. */
  depth: number;
  /**
   * `goal` failed, for the reasons under it. `clause` was tried. `test`, `constraint`, `missing`, `head`,
   * `negation` and `error` are causes. `holds` is a goal that succeeded, `near` a fact that almost fits.
   */
  kind:
    | 'goal'
    | 'clause'
    | 'test'
    | 'constraint'
    | 'missing'
    | 'head'
    | 'negation'
    | 'error'
    | 'holds'
    | 'near'
    | 'note';
  /** A term, with its values. Empty for a clause or a note. */
  goal: string;
  /** Reads on from the goal: "is false". */
  sentence: string;
  place?: Place;
}

export interface WhyNot {
  /** `holds`: there is an answer, so offer its proof. `cut_off`: the search was too long to finish. */
  outcome: 'fails' | 'holds' | 'cut_off' | 'error';
  /** One or two sentences that name the cause. */
  summary: string;
  nodes: WhyNotNode[];
  /** The goal as it stood in the furthest attempt, with the offending marks. */
  picture?: Picture;
  /** All of it, as the command line prints it. */
  text: string;
}

export interface WhyNotSearch {
  /** Undefined means "call again". */
  advance(ms: number): WhyNot | undefined;
  free(): void;
}

// Search replay

export type Port = 'call' | 'exit' | 'redo' | 'fail' | 'choice' | 'domain' | 'exception' | 'answer' | 'end';

export interface Moment {
  /** From 0, counted from the start of the search. */
  index: number;
  port: Port;
  depth: number;
  goal: string;
  sentence: string;
  place?: Place;
  /** The goal's variables as they stand; a constrained one shows its domain. */
  bindings: Binding[];
  picture?: Picture;
  /** The index in `picture.marks` of the mark placed last. */
  newest?: number;
  /** Found up to here. */
  answers: number;
  /** The current node of the search tree. */
  node: number;
  /** False at the oldest moment that is still remembered. */
  canGoBack: boolean;
  /** At the `end` port. */
  ending?: Ending;
}

export interface SearchNode {
  id: number;
  /** Absent for the root. */
  parent?: number;
  /** What was decided: "Qs[3] = 8". */
  label: string;
  state: 'open' | 'failed' | 'answer';
}

/** `event`: one port. `over`: to the end of the current call. `change`: until the picture or bindings change. */
export type Stride = 'event' | 'over' | 'change' | 'answer';

export interface Replay {
  /** Moves `count` strides. `arrived` is false if `ms` ran out first: call `resume` to go on. */
  forward(stride: Stride, count: number, ms: number): { moment: Moment; arrived: boolean };
  resume(ms: number): { moment: Moment; arrived: boolean };
  back(stride: Stride): Moment;
  setView(view: ViewChoice): Moment;
  /** The tree as it stood at the current moment, parents first: its latest nodes and their ancestors. */
  tree(limit: number): SearchNode[];
  free(): void;
}

// The entry point

export interface Request extends Workspace {
  /** Empty asks the program's own queries, or its derived facts. */
  goal: string;
  limits: Limits;
}

/** Either what was asked for, or the errors of the program or the goal. */
export type Started<T> = { ok: true; value: T; warnings: Problem[] } | { ok: false; problems: Problem[] };

export interface Playground {
  /** `v1=...`, without `#`. Throws an `Error` with a plain message if it is too large. */
  encodeLink(state: LinkState): string;
  /** With or without `#`. Throws an `Error` with a plain message if it is damaged, too large or too new. */
  decodeLink(fragment: string): LinkState;

  /**
   * The text of an opened file. Throws an `Error` with a plain message if it is binary or too large.
   * `warning` tells where it is not Unicode, if its encoding was guessed.
   */
  readFile(name: string, bytes: Uint8Array): { text: string; notation: Notation; warning?: Diagnostic };
  /** The opened files that loading the program reads. */
  loadedFiles(workspace: Workspace): OpenedFile[];
  /** The notation that a text seems to be in. `name` may be empty. */
  recognise(name: string, text: string): Notation;

  /** In gallery order; the first is the default. */
  examples(): Example[];

  /** Errors and warnings of the program and, if it loads, of the goal. */
  diagnose(workspace: Workspace, goal: string): Problem[];
  /** Names that may stand at `offset` of the program, replacing the text from `from`. */
  complete(workspace: Workspace, offset: number): { from: number; options: Completion[] };
  hover(workspace: Workspace, offset: number): Hover | undefined;
  definition(workspace: Workspace, offset: number): Place | undefined;

  run(request: Request): Started<Session>;
  /** Checks an edited, pasted or opened proof against the program and the goal. */
  check(request: Request, document: string): Started<Verdict>;
  whyNot(request: Request, view: ViewChoice): Started<WhyNotSearch>;
  replay(request: Request, view: ViewChoice): Started<Replay>;
}
