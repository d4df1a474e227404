// Drafts: listing, reading, writing, naming, deleting and restoring them.
import { batch, signal } from '@preact/signals';
import type { Workspace } from 'hornbook/playground';
import { examples } from '../gallery/examples.ts';
import {
  dropTexts,
  LARGE_CHARACTERS,
  readText,
  type StoredText,
  startOf,
  storeText,
} from '../storage/large-texts.ts';
import {
  type DraftRecord,
  holdRecord,
  isHeld,
  listIds,
  readRecord,
  refusedIds,
  releaseRecord,
  removeRecord,
  type Shelf,
  storedRecord,
  writeRecord,
} from '../storage/shelf.ts';
import { isProgramName } from '../text/file-names.ts';
import { suggestedTitle, UNTITLED } from '../text/titles.ts';

/** A draft as it is listed: its large texts are not read. */
export type DraftEntry = DraftRecord & { id: string };
/** `unread` names the files whose texts storage did not give back. They are empty. */
export type Draft = DraftRecord<string> & { id: string; unread: string[] };

/** Whether the browser has promised not to clear its storage. Undefined until it has been asked. */
export const storagePersists = signal<boolean | undefined>(undefined);
let hasAskedToPersist = false;

/** The large texts of the draft that was last read or written, and where each is stored. */
let known: { id: string; texts: [string, StoredText][] } = { id: '', texts: [] };
/** Large texts are stored one draft after another. */
let storing = Promise.resolve();

const textsOf = <Text>({ program, files }: DraftRecord<Text>): Text[] => [
  program,
  ...files.map(({ text }) => text),
];

function withTexts<Text>(record: DraftRecord, [program, ...texts]: Text[]): DraftRecord<Text> {
  const files = record.files.map(({ name }, index) => ({ name, text: texts[index] as Text }));
  return { ...record, program: program as Text, files };
}

const keyOf = (text: StoredText) => (typeof text === 'string' ? undefined : text.key);
const isLarge = (text: StoredText): text is string =>
  typeof text === 'string' && text.length > LARGE_CHARACTERS;

export const newDraftId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

export function titleOf({ title, example, program }: DraftRecord): string {
  if (title !== UNTITLED) return title;
  return examples.find(({ name }) => name === example)?.title ?? suggestedTitle(startOf(program));
}

/** A draft of 0.1.0 has the name of its main file as its title, if it was opened from one. */
export function mainNameOf({ main, title, files }: DraftRecord): string | undefined {
  const isFileName = isProgramName(title) && !files.some(({ name }) => name === title);
  return main ?? (isFileName ? title : undefined);
}

export function findDraft(id: string, shelf: Shelf = 'kept'): DraftEntry | undefined {
  const record = readRecord(shelf, id);
  return record && { ...record, id };
}

/** Newest first. */
export function listDrafts(shelf: Shelf = 'kept'): DraftEntry[] {
  return listIds(shelf)
    .flatMap((id) => findDraft(id, shelf) ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);
}

export async function readDraft(id: string): Promise<Draft | undefined> {
  const record = readRecord('kept', id);
  if (!record) return undefined;
  const stored = textsOf(record);
  const read = await Promise.all(stored.map((text) => readText(text).catch(() => undefined)));
  const names = [mainNameOf(record) ?? 'the main file', ...record.files.map(({ name }) => name)];
  const pairs = stored.flatMap((place, index): typeof known.texts => {
    const text = read[index];
    return text !== undefined && keyOf(place) ? [[text, place]] : [];
  });
  known = { id, texts: pairs };
  return {
    ...withTexts(
      record,
      read.map((text) => text ?? ''),
    ),
    id,
    unread: names.filter((_, index) => read[index] === undefined),
  };
}

/** The newest draft that has all these files as they are, and the same main file. */
export async function draftHolding(wanted: Workspace & { title: string }): Promise<Draft | undefined> {
  const { title, main, program, files } = wanted;
  const holds = (draft: DraftRecord, same: (stored: StoredText, text: string) => boolean) =>
    (main === undefined || (draft.main ?? draft.title) === main) &&
    same(draft.program, program) &&
    files.every(({ name, text }) => draft.files.some((own) => own.name === name && same(own.text, text)));
  const maySame = (stored: StoredText, text: string) =>
    typeof stored === 'string' ? stored === text : text.startsWith(stored.start);
  // A text that is no file, such as a new program, is not that of a draft with more files or a name of its own.
  const isPlain = (entry: DraftEntry) => entry.title === title && entry.files.length === files.length;
  const candidates = listDrafts().filter(
    (entry) => holds(entry, maySame) && (main !== undefined || isPlain(entry)),
  );
  for (const { id } of candidates) {
    const draft = await readDraft(id);
    if (draft?.unread.length === 0 && holds(draft, Object.is)) return draft;
  }
  return undefined;
}

function askToPersist(): void {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  // Plain HTTP has no `navigator.storage`.
  void Promise.resolve(navigator.storage?.persist() ?? false)
    .catch(() => false)
    .then((persists) => {
      storagePersists.value = persists;
    });
}

function dropUnused(texts: StoredText[], kept: DraftRecord | undefined): void {
  const used = new Set(kept && textsOf(kept).map(keyOf));
  const unused = texts.filter((text) => !used.has(keyOf(text)));
  const gone = new Set(unused.map(keyOf));
  known.texts = known.texts.filter(([, place]) => !gone.has(keyOf(place)));
  void dropTexts(unused).catch(() => undefined);
}

/** `spare` are stored texts that nothing else refers to. */
function commit(shelf: Shelf, id: string, record: DraftRecord, spare: StoredText[]): void {
  const before = storedRecord(shelf, id);
  if (writeRecord(shelf, id, record)) dropUnused([...(before ? textsOf(before) : []), ...spare], record);
}

function knownPlace(id: string, text: StoredText): StoredText {
  return (known.id === id && isLarge(text) && known.texts.find(([own]) => own === text)?.[1]) || text;
}

async function storeLargeTexts(shelf: Shelf, id: string, record: DraftRecord): Promise<void> {
  const isLatest = () => readRecord(shelf, id) === record;
  if (!isLatest()) return;
  const places: StoredText[] = [];
  try {
    for (const text of textsOf(record).map((text) => knownPlace(id, text))) {
      const place = isLarge(text) ? await storeText(text) : text;
      if (known.id !== id) known = { id, texts: [] };
      if (isLarge(text)) known.texts.push([text, place]);
      places.push(place);
    }
  } catch {
    if (isLatest()) holdRecord(shelf, id, record, true);
    return;
  }
  const spare = known.id === id ? known.texts.map(([, place]) => place) : [];
  if (isLatest()) commit(shelf, id, withTexts(record, places), spare);
}

/** At once, unless there is a large text that is not stored yet. */
function write(shelf: Shelf, id: string, given: DraftRecord): void {
  const record = withTexts(
    given,
    textsOf(given).map((text) => knownPlace(id, text)),
  );
  if (textsOf(record).some(isLarge)) {
    holdRecord(shelf, id, record, false);
    storing = storing.then(() => storeLargeTexts(shelf, id, record));
  } else {
    commit(shelf, id, record, []);
  }
}

export function writeDraft({ id, ...record }: DraftEntry): void {
  askToPersist();
  write('kept', id, record);
}

/** Changes what is noted beside the files. That makes no new version, and never brings a draft back. */
export function amendDraft(id: string, change: Partial<Pick<Draft, 'title' | 'goal' | 'file'>>): void {
  const record = readRecord('kept', id);
  if (record) write('kept', id, { ...record, main: mainNameOf(record), ...change });
}

/** Makes a draft of its own of the version that is held in memory. */
export async function keepAsCopy(id: string): Promise<void> {
  const reading = readDraft(id);
  releaseRecord('kept', id);
  const draft = await reading;
  if (!draft) return;
  const { unread: _, ...held } = draft;
  writeDraft({ ...held, id: newDraftId(), main: mainNameOf(held), title: `${titleOf(held)} (copy)` });
}

function move(id: string, from: Shelf, to: Shelf): void {
  const [stored, held] = [storedRecord(from, id), isHeld(from, id) && readRecord(from, id)];
  batch(() => {
    removeRecord(from, id);
    // What storage has moves as it is, at once. A later version may be slow to store, or refused.
    if (stored) writeRecord(to, id, stored);
    if (held) write(to, id, held);
  });
}

export const deleteDraft = (id: string): void => move(id, 'kept', 'deleted');
export const restoreDraft = (id: string): void => move(id, 'deleted', 'kept');

/** Deletes a deleted draft for good. The room that it leaves may be enough for those that were refused. */
export function eraseDraft(id: string): void {
  const versions = [readRecord('deleted', id), storedRecord('deleted', id)];
  removeRecord('deleted', id);
  dropUnused(
    versions.flatMap((record) => (record ? textsOf(record) : [])),
    readRecord('kept', id),
  );
  for (const refused of refusedIds()) amendDraft(refused, {});
}
