// The records of drafts in localStorage. Each has a key of its own, so that tabs never overwrite each other's.
// The key holds the format's version: a new format takes a new prefix, and goes on reading this one.
import { signal } from '@preact/signals';
import type { Notation } from 'hornbook/playground';
import type { StoredText } from './large-texts.ts';

/** Of one length, so that a draft can be moved even when storage is full. */
const PREFIXES = { kept: 'hornbook.draft.v1.', deleted: 'hornbook.trash.v1.' };

export type Shelf = keyof typeof PREFIXES;

export interface DraftRecord<Text = StoredText> {
  /** "Untitled" until the draft is given a name. */
  title: string;
  goal: string;
  main?: string;
  program: Text;
  notation: Notation;
  files: { name: string; text: Text }[];
  /** The file on view, unless it is the main file. */
  file?: string;
  /** The example that it began as. */
  example?: string;
  /** When a file last changed, in milliseconds since the Unix epoch. It also tells one version from the next. */
  savedAt: number;
}

/** By key, the records that storage does not have. They last until the page closes. */
const inMemory = new Map<string, DraftRecord>();
const refusedKeys = signal<ReadonlySet<string>>(new Set());
const revision = signal(0);

function changed(key: string, isRefused: boolean): void {
  const keys = new Set(refusedKeys.peek());
  if (isRefused) keys.add(key);
  else keys.delete(key);
  refusedKeys.value = keys;
  revision.value = revision.peek() + 1;
}

const isString = (value: unknown) => typeof value === 'string';
const isText = (text: StoredText) => isString(text) || (isString(text.key) && isString(text.start));

function parse(json: string | null): DraftRecord | undefined {
  const record: DraftRecord = JSON.parse(json ?? '{}');
  const { title, goal, main = '', program, notation, files, savedAt } = record;
  const isValid =
    [title, goal, main, ...files.map(({ name }) => name)].every(isString) &&
    [program, ...files.map(({ text }) => text)].every(isText) &&
    ['rules', 'prolog'].includes(notation);
  return isValid ? { ...record, savedAt: Number(savedAt) || 0 } : undefined;
}

export function readRecord(shelf: Shelf, id: string): DraftRecord | undefined {
  void revision.value;
  try {
    return inMemory.get(PREFIXES[shelf] + id) ?? parse(localStorage.getItem(PREFIXES[shelf] + id));
  } catch {
    return undefined;
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function idsAmong(keys: Iterable<string>, shelf: Shelf): string[] {
  const prefix = PREFIXES[shelf];
  return [...keys].flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
}

export function listIds(shelf: Shelf): string[] {
  void revision.value;
  return idsAmong(new Set([...storedKeys(), ...inMemory.keys()]), shelf);
}

/** The drafts whose latest version storage would not take. */
export const refusedIds = (): string[] => idsAmong(refusedKeys.value, 'kept');

/** Keeps a record in memory alone, while its large texts are being stored or because they could not be. */
export function holdRecord(shelf: Shelf, id: string, record: DraftRecord, isRefused: boolean): void {
  const key = PREFIXES[shelf] + id;
  inMemory.set(key, record);
  changed(key, isRefused || refusedKeys.peek().has(key));
}

export const isHeld = (shelf: Shelf, id: string): boolean => inMemory.has(PREFIXES[shelf] + id);

/** Whether closing the page would lose a draft's latest version. */
export const holdsDrafts = (): boolean => idsAmong(inMemory.keys(), 'kept').length > 0;

/** Forgets the record in memory, so that the stored one shows again. */
export function releaseRecord(shelf: Shelf, id: string): void {
  inMemory.delete(PREFIXES[shelf] + id);
  changed(PREFIXES[shelf] + id, false);
}

/** Says whether storage took it. */
export function writeRecord(shelf: Shelf, id: string, record: DraftRecord): boolean {
  const key = PREFIXES[shelf] + id;
  try {
    localStorage.setItem(key, JSON.stringify(record));
  } catch {
    holdRecord(shelf, id, record, true);
    return false;
  }
  releaseRecord(shelf, id);
  return true;
}

/** As storage has it, whatever is held in memory. */
export function storedRecord(shelf: Shelf, id: string): DraftRecord | undefined {
  try {
    return parse(localStorage.getItem(PREFIXES[shelf] + id));
  } catch {
    return undefined;
  }
}

export function removeRecord(shelf: Shelf, id: string): void {
  const key = PREFIXES[shelf] + id;
  if (storedKeys().includes(key)) localStorage.removeItem(key);
  releaseRecord(shelf, id);
}

/** Tells of a draft that another tab has edited or deleted while this one holds an edit that is not stored yet. */
export function onOvertaken(rescue: (id: string) => void): void {
  const version = (json: string | null): unknown => JSON.parse(json ?? '{}').savedAt;
  addEventListener('storage', ({ key, oldValue, newValue }) => {
    const [id] = idsAmong([key ?? ''], 'kept');
    const held = inMemory.get(key ?? '');
    if (id === undefined || !held || version(oldValue) === version(newValue)) return;
    if (held.savedAt === version(oldValue)) releaseRecord('kept', id);
    else rescue(id);
  });
}

addEventListener('storage', () => {
  revision.value += 1;
});
