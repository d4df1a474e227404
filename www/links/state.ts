// The one description of what is on screen. A link holds all of it, and a history entry all but the files.
import type { Limits, OpenedFile, StopPoint, ViewChoice, ViewKind, Workspace } from 'hornbook/playground';
import { fields, flag, index, limits, list, text } from './read.ts';

/** One goal of a dialogue: what was typed, and how far its run had come. */
export interface Said {
  goal: string;
  /** The lines that it read. `null` ended the input. */
  input: (string | null)[];
  /** How many were found, and how many were asked for. */
  answers: number;
  listed: number;
  /** How many lasting changes it made. */
  effects: number;
  /** `ahead`: it has not been run yet, and may go on past its answers as a new goal does. */
  until: (typeof UNTIL)[number];
  /** How far its optimisation had come when Stop kept the best solution so far. */
  stoppedAt?: StopPoint;
  /** Those that it was asked with, unless they were the default. */
  limits?: Limits;
  /** It runs under the tighter limits. Opening a link says so of every goal. */
  guarded?: boolean;
  /** It stands in the transcript, but was not run. */
  skipped?: boolean;
}

/** Where a reader stands in a proof. */
export interface Bookmark {
  /** From 0; absent when no step is chosen. */
  step?: number;
  /** The place in the tree, at a later use of the step. */
  entry?: number;
  /** Which rows are open, in the engine's own code. Absent until the reader has moved. */
  expansion?: number[];
  /** The text in "Find a step". */
  find?: string;
}

/** An answer, from 0, and a place in its proof. */
export interface Point extends Bookmark {
  answer: number;
}

/** What the page shows beside the text of its files. */
export interface Shown extends Point {
  /** As typed in its box. */
  goal: string;
  /** The name of the file on view. Absent for the main file. */
  file?: string;
  view: ViewChoice;
  /** The open tab, by the page's own name for it. If it is absent, the run chooses. */
  tab?: string;
  /** If it is absent, `goal` is asked. The point is that of `turn`, from 0. */
  dialogue?: Said[];
  turn?: number;
  /** All else, by the names of `PARTS` in www/state/parts.ts, which also reads them. */
  parts?: Record<string, unknown>;
}

export interface LinkState extends Workspace, Shown {
  title?: string;
  /** The name of the example that the text came from, whose notes are shown. */
  example?: string;
}

const UNTIL = ['stop', 'pause', 'reading', 'limit', 'end', 'ahead'] as const;
const VIEWS: ViewKind[] = ['chessboard', 'figure', 'grid', 'gantt', 'none'];

function openedFile(value: unknown): OpenedFile {
  return { name: text(fields(value).name), text: text(fields(value).text) };
}

function stopPoint(value: unknown): StopPoint {
  return { search: index(fields(value).search), pauses: index(fields(value).pauses) };
}

function said(value: unknown): Said {
  const json = fields(value);
  const { goal, input = [], answers = 0, listed = 1, effects = 0, until } = json;
  return {
    goal: text(goal),
    input: list(input, (line) => (line === null ? null : text(line))),
    answers: index(answers),
    listed: index(listed),
    effects: index(effects),
    until: UNTIL.find((known) => known === until) ?? 'stop',
    ...(json.stoppedAt != null && { stoppedAt: stopPoint(json.stoppedAt) }),
    ...(json.limits != null && { limits: limits(json.limits) }),
    ...(flag(json.guarded) && { guarded: true }),
    ...(flag(json.skipped) && { skipped: true }),
  };
}

/** Throws unless the JSON fits. Fields and views that this version does not have are ignored. */
export function readShown(json: unknown): Shown {
  const { goal = '', answer = 0, view = {}, step, tab } = fields(json);
  const { file, entry, expansion, find, turn, parts } = fields(json);
  const { kind, transposed } = fields(view);
  const dialogue = fields(json).dialogue == null ? undefined : list(fields(json).dialogue, said);
  return {
    goal: text(goal),
    answer: index(answer),
    view: { kind: VIEWS.find((known) => known === kind) ?? 'auto', transposed: flag(transposed) },
    step: step == null ? undefined : index(step),
    tab: tab == null ? undefined : text(tab),
    ...(file != null && { file: text(file) }),
    ...(entry != null && { entry: index(entry) }),
    ...(expansion != null && { expansion: list(expansion, index) }),
    ...(find != null && { find: text(find) }),
    ...(dialogue && { dialogue }),
    ...(turn != null && { turn: index(turn) }),
    ...(parts != null && { parts: fields(parts) }),
  };
}

export function readState(json: unknown): LinkState {
  const { title, example, main, program, notation, files = [] } = fields(json);
  if (notation !== 'rules' && notation !== 'prolog') throw new TypeError('expected a notation');
  return {
    ...(title != null && { title: text(title) }),
    ...(example != null && { example: text(example) }),
    ...(main != null && { main: text(main) }),
    program: text(program),
    notation,
    files: list(files, openedFile),
    ...readShown(json),
  };
}
