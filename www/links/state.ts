// What a link holds.
import type { OpenedFile, ViewChoice, ViewKind, Workspace } from 'hornbook/playground';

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

/** Throws unless the JSON is a state. Fields and views that this version does not have are ignored. */
export function readState(json: unknown): LinkState {
  const { program, notation, files = [], goal = '', answer = 0, view = {}, step, tab } = fields(json);
  if (notation !== 'rules' && notation !== 'prolog') throw new TypeError('expected a notation');
  if (!Array.isArray(files)) throw new TypeError('expected files');
  const { kind, transposed } = fields(view);
  return {
    program: text(program),
    notation,
    files: files.map(file),
    goal: text(goal),
    answer: index(answer),
    view: { kind: VIEWS.find((known) => known === kind) ?? 'auto', transposed: transposed === true },
    step: step == null ? undefined : index(step),
    tab: tab == null ? undefined : text(tab),
  };
}
