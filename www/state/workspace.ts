// What is being edited. An example or a link becomes a new draft at its first edit.
import { batch, computed, signal } from '@preact/signals';
import type { Limits, Notation, OpenedFile, Place, Workspace } from 'hornbook/playground';
import type { Example } from '../gallery/example.ts';
import type { Said } from '../links/state.ts';
import { defaultName } from '../text/file-names.ts';
import { type Draft, newDraftId, readDraft, writeDraft } from './drafts.ts';
import { embedded } from './preferences.ts';

const SAVE_DELAY_MS = 250;
/** Any program may have a line as short as this in common with an example. */
const SHORT_LINE = 32;
export const DEFAULT_MEMORY_MB = 1024;

/** The name of the main file, whose text is `program`. */
export const mainName = signal(defaultName('rules', []));
export const program = signal('');
export const notation = signal<Notation>('rules');
export const files = signal<OpenedFile[]>([]);
/** The name of the one of `files` that the editor shows. Undefined for the main file. */
export const fileOnView = signal<string | undefined>(undefined);
export const goal = signal('');
export const title = signal('');
export const limits = signal<Limits>({ memoryMb: DEFAULT_MEMORY_MB });
/** The example that the text came from. */
export const example = signal<Example | undefined>(undefined);
export const draftId = signal<string | undefined>(undefined);
/** Counts the documents opened, so that the editor starts a new undo history for each. */
export const opening = signal(0);

export const workspace = computed<Workspace>(() => ({
  main: mainName.value,
  program: program.value,
  notation: notation.value,
  files: files.value,
}));

export const notationNames: Record<Notation, string> = { rules: 'the rule language', prolog: 'Prolog' };
export const otherNotation = (of: Notation): Notation => (of === 'rules' ? 'prolog' : 'rules');

/** Kept with the history entry, so that a reload finds this tab's draft, or its goal for an unedited text. */
export interface Visit {
  draft?: string;
  goal?: string;
  dialogue?: Said[];
}

let savedAt = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

/** A link or an example's name in the address no longer describes an edited text. */
function addressDraft(): void {
  history.replaceState({ draft: draftId.value } satisfies Visit, '', location.pathname + location.search);
}

function claimDraft(): void {
  draftId.value = newDraftId();
  savedAt = 0;
  addressDraft();
}

export function save(): void {
  if (timer === undefined) return;
  clearTimeout(timer);
  timer = undefined;
  if (draftId.value === undefined) return;
  // Another tab has changed this draft since: keep both.
  if ((readDraft(draftId.value)?.savedAt ?? savedAt) !== savedAt) claimDraft();
  savedAt = Date.now();
  writeDraft({ ...workspace.value, id: draftId.value, title: title.value, goal: goal.value, savedAt });
}

function saveSoon(): void {
  if (!embedded) timer ??= setTimeout(save, SAVE_DELAY_MS);
}

/** Once nothing is left of an example, its title, notes and goal no longer belong on the page. */
function leaveExample(text: string): void {
  const source = example.value;
  const remains = (line: string) => line.length > SHORT_LINE && text.includes(line);
  if (!source || text.trim() === '' || source.program.split('\n').some(remains)) return;
  const asked = source.goal.match(/\w+\(/g)?.at(-1) ?? source.goal;
  if (goal.value === source.goal && !text.includes(asked)) goal.value = '';
  example.value = undefined;
  title.value = 'Untitled';
}

export function edit(change: Partial<Workspace>): void {
  batch(() => {
    mainName.value = change.main ?? mainName.value;
    program.value = change.program ?? program.value;
    notation.value = change.notation ?? notation.value;
    files.value = change.files ?? files.value;
    leaveExample(program.value);
    if (embedded) return;
    if (draftId.value === undefined) claimDraft();
    else if (location.hash) addressDraft();
  });
  saveSoon();
}

/** A place in the goal, a proof or the library has no file to show. */
export function showFileOf({ in: text, file }: Place): void {
  if (text === 'program') fileOnView.value = undefined;
  else if (text === 'file' && files.value.some(({ name }) => name === file)) fileOnView.value = file;
}

export function setGoal(text: string): void {
  goal.value = text;
  saveSoon();
}

/** A changed goal alone does not make a draft, but it outlives a reload. */
export function rememberGoal(): void {
  const visit: Visit | null = history.state;
  history.replaceState({ ...visit, draft: draftId.value, goal: goal.value } satisfies Visit, '');
}

export interface Document extends Workspace {
  title: string;
  goal: string;
  /** The file on view, unless it is the main file. */
  file?: string;
}

export function load(document: Document, from: { example?: Example; draft?: Draft } = {}): void {
  save();
  savedAt = from.draft?.savedAt ?? 0;
  batch(() => {
    // The editor has only one kind of line break, and places must count as it does.
    program.value = document.program.replace(/\r\n?/g, '\n');
    notation.value = document.notation;
    files.value = document.files;
    mainName.value = document.main ?? defaultName(document.notation, document.files, from.example?.name);
    fileOnView.value = document.files.find(({ name }) => name === document.file)?.name;
    goal.value = document.goal;
    title.value = document.title;
    example.value = from.example;
    draftId.value = from.draft?.id;
    opening.value += 1;
  });
}

addEventListener('pagehide', save);
document.addEventListener('visibilitychange', save);
