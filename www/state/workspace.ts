// What is being edited. An example or a link becomes a new draft at its first edit.
import { batch, computed, effect, signal } from '@preact/signals';
import type { Limits, Notation, OpenedFile, Place, Workspace } from 'hornbook/playground';
import type { Example } from '../gallery/example.ts';
import { examples } from '../gallery/examples.ts';
import { MOST_MEMORY_MB } from '../links/read.ts';
import { LARGE_CHARACTERS } from '../storage/large-texts.ts';
import { holdsDrafts, onOvertaken, releaseRecord } from '../storage/shelf.ts';
import { defaultName, isProgramName } from '../text/file-names.ts';
import { suggestedTitle, UNTITLED } from '../text/titles.ts';
import {
  amendDraft,
  type Draft,
  findDraft,
  keepAsCopy,
  mainNameOf,
  newDraftId,
  writeDraft,
} from './drafts.ts';
import { notify } from './notices.ts';
import { embedded } from './preferences.ts';

const SAVE_DELAY_MS = 250;
/** A large text takes a moment to write, so that waits for a pause in the typing. */
const LARGE_SAVE_PAUSE_MS = 1500;
/** Any program may have a line as short as this in common with an example. */
const SHORT_LINE = 32;

/** The text of the main file. */
export const program = signal('');
export const notation = signal<Notation>('rules');
export const files = signal<OpenedFile[]>([]);
/** The name of the one of `files` that the editor shows. Undefined for the main file. */
export const fileOnView = signal<string | undefined>(undefined);
export const goal = signal('');
export const limits = signal<Limits>({ memoryMb: MOST_MEMORY_MB });
export const draftId = signal<string | undefined>(undefined);
/** Counts the documents opened, so that the editor starts a new undo history for each. */
export const opening = signal(0);
/** Something has been edited since the document was opened. */
export const isEdited = signal(false);

/** The example that the document began as, whatever is left of it. */
let origin: Example | undefined;
const givenTitle = signal(UNTITLED);
const givenName = signal<string | undefined>(undefined);
/** The `savedAt` of the version of the draft that this tab last read or wrote. */
const draftVersion = signal(0);

/** The example that the text came from, for as long as something is left of it. */
export const example = signal<Example | undefined>(undefined);

export const title = computed(() => {
  if (opening.value === 0) return '';
  if (givenTitle.value !== UNTITLED) return givenTitle.value;
  return example.value?.title ?? suggestedTitle(program.value);
});

const unchosenName = () => defaultName(notation.value, files.value, example.value?.name);
export const mainName = computed(() => givenName.value ?? unchosenName());

export const workspace = computed<Workspace>(() => ({
  main: mainName.value,
  program: program.value,
  notation: notation.value,
  files: files.value,
}));

export const notationNames: Record<Notation, string> = { rules: 'the rule language', prolog: 'Prolog' };
export const otherNotation = (of: Notation): Notation => (of === 'rules' ? 'prolog' : 'rules');

/** The editor has only one kind of line break, and places must count as it does. */
export const withPlainBreaks = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Data stays as it came, since a proof may hold its digest. */
export function forEditing(file: OpenedFile): OpenedFile {
  return isProgramName(file.name) ? { name: file.name, text: withPlainBreaks(file.text) } : file;
}

/** Whether the workspace has this program, and these files as they are. It may have more. */
export function hasFiles(other: Pick<Workspace, 'program' | 'notation' | 'files'>): boolean {
  const isHere = ({ name, text }: OpenedFile) =>
    files.value.some((own) => own.name === name && own.text === text);
  return (
    withPlainBreaks(other.program) === program.value &&
    other.notation === notation.value &&
    other.files.map(forEditing).every(isHere)
  );
}

export const untouchedExample = computed(() => {
  const source = example.value;
  return source?.files.length === files.value.length && hasFiles(source) ? source : undefined;
});

/** The draft was opened without some of its texts, so this tab must not write over it. */
let isPartial = false;

/** What is yet to be saved: the files, or only what is noted beside them. */
let unsaved: 'files' | 'notes' | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function claimDraft(): void {
  draftId.value = newDraftId();
  draftVersion.value = 0;
}

/** Whether the stored draft is the one that this tab began from: no other has changed or deleted it. */
export const isUpToDate = (id: string): boolean => (findDraft(id)?.savedAt ?? 0) === draftVersion.value;

function saveFiles(id: string): void {
  if (isPartial || !isUpToDate(id)) {
    if (findDraft(id)) {
      const reason = isPartial ? 'This draft did not open whole' : 'Another tab has changed this draft';
      givenTitle.value = `${title.value} (copy)`;
      notify('info', `${reason}, so your edit is kept as “${title.value}”.`);
    }
    isPartial = false;
    claimDraft();
  }
  draftVersion.value = Math.max(Date.now(), draftVersion.value + 1);
  writeDraft({
    ...workspace.value,
    id: draftId.value ?? id,
    title: givenTitle.value,
    goal: goal.value,
    file: fileOnView.value,
    example: example.value?.name,
    savedAt: draftVersion.value,
  });
}

export function save(): void {
  const [what, id] = [unsaved, draftId.value];
  clearTimeout(timer);
  [timer, unsaved] = [undefined, undefined];
  if (id === undefined) return;
  if (what === 'files') batch(() => saveFiles(id));
  else if (what && isUpToDate(id)) amendDraft(id, { goal: goal.value, file: fileOnView.value });
}

function saveSoon(what: 'files' | 'notes', isLarge = false): void {
  if (embedded) return;
  if (unsaved !== 'files') unsaved = what;
  if (isLarge) {
    clearTimeout(timer);
    timer = setTimeout(save, LARGE_SAVE_PAUSE_MS);
  }
  timer ??= setTimeout(save, SAVE_DELAY_MS);
}

/** An example's title, notes and goal go when the last of its text goes, and come back when that is undone. */
function followExample(text: string): void {
  if (!origin || text.trim() === '') return;
  const remains = (line: string) => line.length > SHORT_LINE && text.includes(line);
  const isKept =
    text === origin.program || (text.length <= LARGE_CHARACTERS && origin.program.split('\n').some(remains));
  if (isKept === (example.value !== undefined)) return;
  example.value = isKept ? origin : undefined;
  if (isKept) {
    goal.value ||= origin.goal;
    notation.value = origin.notation;
  } else {
    const asked = origin.goal.match(/\w+\(/g)?.at(-1) ?? origin.goal;
    if (goal.value === origin.goal && !text.includes(asked)) goal.value = '';
  }
}

export function edit(change: Partial<Workspace>): void {
  batch(() => {
    // A draft that is called after its main file goes on being so.
    if (change.main && givenTitle.value === mainName.value) givenTitle.value = change.main;
    givenName.value = change.main ?? givenName.value;
    program.value = change.program ?? program.value;
    notation.value = change.notation ?? notation.value;
    files.value = change.files ?? files.value;
    isEdited.value = true;
    followExample(program.value);
    if (embedded) return;
    if (draftId.value === undefined) claimDraft();
  });
  const onView = files.value.find(({ name }) => name === fileOnView.value)?.text ?? program.value;
  saveSoon('files', onView.length > LARGE_CHARACTERS);
}

/** Undefined shows the main file. */
export function showFile(name: string | undefined): void {
  const beside = files.value.find((file) => file.name === name)?.name;
  if (beside === fileOnView.value) return;
  fileOnView.value = beside;
  saveSoon('notes');
}

/** A place in the goal, a proof or the library has no file to show. */
export function showFileOf({ in: text, file }: Place): void {
  if (text === 'program') showFile(undefined);
  else if (text === 'file' && files.value.some(({ name }) => name === file)) showFile(file);
}

export function setGoal(text: string): void {
  goal.value = text;
  saveSoon('notes');
}

export interface Document extends Workspace {
  title: string;
  goal: string;
  /** The file on view, unless it is the main file. */
  file?: string;
}

export function load(document: Document, from: { example?: Example; draft?: Draft } = {}): void {
  save();
  const { draft } = from;
  batch(() => {
    program.value = withPlainBreaks(document.program);
    notation.value = document.notation;
    files.value = document.files.map(forEditing);
    fileOnView.value = document.files.find(({ name }) => name === document.file)?.name;
    goal.value = document.goal;
    origin = from.example ?? examples.find(({ name }) => name === draft?.example);
    example.value = origin;
    const named = draft?.title ?? document.title;
    givenTitle.value = named === '' || named === origin?.title ? UNTITLED : named;
    const main = document.main ?? (draft && mainNameOf(draft));
    givenName.value = main === unchosenName() ? undefined : main;
    draftId.value = draft?.id;
    draftVersion.value = draft?.savedAt ?? 0;
    isEdited.value = false;
    opening.value += 1;
  });
  const unread = draft?.unread.join(', ');
  isPartial = Boolean(unread);
  if (unread)
    notify(
      'problem',
      `The browser did not give back the text of ${unread}. Reload to try again, or open it anew.`,
    );
}

// A draft is renamed in the list of drafts, in this tab or another.
effect(() => {
  const stored = draftId.value === undefined ? undefined : findDraft(draftId.value);
  if (stored) givenTitle.value = stored.title;
});

onOvertaken((id) => {
  if (id !== draftId.value) return void keepAsCopy(id);
  releaseRecord('kept', id);
  unsaved = 'files';
  save();
});

addEventListener('pagehide', save);
addEventListener('beforeunload', (event) => {
  save();
  if (holdsDrafts()) event.preventDefault();
});
document.addEventListener('visibilitychange', save);
