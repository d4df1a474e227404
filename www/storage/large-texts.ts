// Texts too long for localStorage, which holds about 5 MB in all. Each is written once to IndexedDB under a key
// of its own, so that a keystroke in one file does not write the others again.
import { createStore, delMany, get, set, type UseStore } from 'idb-keyval';

export const LARGE_CHARACTERS = 200_000;

/** A text, or where it is kept and how it begins. */
export type StoredText = string | { key: string; start: string };

const START_CHARACTERS = 2000;
/** The page is not drawn until its draft is read, and IndexedDB may never answer. */
const LONGEST_READ_MS = 15_000;

let opened: UseStore | undefined;

function store(): UseStore {
  opened ??= createStore('hornbook', 'texts');
  return opened;
}

export const startOf = (text: StoredText): string => (typeof text === 'string' ? text : text.start);

export async function storeText(text: string): Promise<StoredText> {
  const key = crypto.getRandomValues(new Uint32Array(4)).join('-');
  await set(key, text, store());
  return { key, start: text.slice(0, START_CHARACTERS) };
}

export async function readText(text: StoredText): Promise<string | undefined> {
  if (typeof text === 'string') return text;
  const tooLate = new Promise<undefined>((giveUp) => setTimeout(giveUp, LONGEST_READ_MS));
  return Promise.race([get<string>(text.key, store()), tooLate]);
}

export async function dropTexts(texts: StoredText[]): Promise<void> {
  const keys = texts.flatMap((text) => (typeof text === 'string' ? [] : text.key));
  if (keys.length > 0) await delMany(keys, store());
}
