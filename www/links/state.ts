// What a link holds.
import type { OpenedFile, ViewChoice, ViewKind, Workspace } from 'hornbook/playground';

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
  until: (typeof UNTIL)[number];
}

export interface LinkState extends Workspace {
  goal: string;
  /** The name of the file on view. Absent for the main file. */
  file?: string;
  /** From 0. */
  answer: number;
  view: ViewChoice;
  /** From 0; absent when no step is chosen. */
  step?: number;
  /** The open tab, by the page's own name for it. */
  tab?: string;
  /** Absent if `goal` alone leads to the same point. Otherwise `answer` and `step` are those of `turn`, from 0. */
  dialogue?: Said[];
  turn?: number;
}

const UNTIL = ['stop', 'pause', 'reading', 'limit', 'end'] as const;
const VIEWS: ViewKind[] = ['chessboard', 'figure', 'grid', 'none'];

type Fields = Record<string, unknown>;

function fields(value: unknown): Fields {
  if (typeof value !== 'object' || value === null) throw new TypeError('expected an object');
  return value as Fields;
}

function text(value: unknown): string {
  if (typeof value !== 'string') throw new TypeError('expected a text');
  return value;
}

function index(value: unknown): number {
  if (typeof value !== 'number' || value !== value >>> 0) throw new TypeError('expected an index');
  return value;
}

function file(value: unknown): OpenedFile {
  return { name: text(fields(value).name), text: text(fields(value).text) };
}

function list(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new TypeError('expected a list');
  return value;
}

function said(value: unknown): Said {
  const { goal, input = [], answers = 0, listed = 1, effects = 0, until } = fields(value);
  return {
    goal: text(goal),
    input: list(input).map((line) => (line === null ? null : text(line))),
    answers: index(answers),
    listed: index(listed),
    effects: index(effects),
    until: UNTIL.find((known) => known === until) ?? 'stop',
  };
}

/** Throws unless the JSON is a dialogue, or absent. */
export function readDialogue(json: unknown): Said[] | undefined {
  return json == null || list(json).length === 0 ? undefined : list(json).map(said);
}

/** Throws unless the JSON is a state. Fields and views that this version does not have are ignored. */
export function readState(json: unknown): LinkState {
  const { program, notation, files = [], goal = '', answer = 0, view = {}, step, tab } = fields(json);
  if (notation !== 'rules' && notation !== 'prolog') throw new TypeError('expected a notation');
  const { kind, transposed } = fields(view);
  const dialogue = readDialogue(fields(json).dialogue);
  const { main, file: onView } = fields(json);
  return {
    ...(main != null && { main: text(main) }),
    ...(onView != null && { file: text(onView) }),
    program: text(program),
    notation,
    files: list(files).map(file),
    goal: text(goal),
    answer: index(answer),
    view: { kind: VIEWS.find((known) => known === kind) ?? 'auto', transposed: transposed === true },
    step: step == null ? undefined : index(step),
    tab: tab == null ? undefined : text(tab),
    ...(dialogue && { dialogue, turn: index(fields(json).turn ?? dialogue.length - 1) }),
  };
}
