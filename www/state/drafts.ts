// Each draft has a storage key of its own, so that tabs never overwrite each other's work.
// The key holds the format's version: a new format takes a new prefix, and goes on reading this one.
import { signal } from '@preact/signals';
import type { Workspace } from 'hornbook/playground';
import { notify } from './notices.ts';

const PREFIX = 'hornbook.draft.v1.';

export interface Draft extends Workspace {
  id: string;
  title: string;
  goal: string;
  /** Milliseconds since the Unix epoch. */
  savedAt: number;
}

/** Drafts that storage refused. They last until the page closes. */
const unsaved = new Map<string, Draft>();
const revision = signal(0);

function parse(id: string, text: string | null): Draft | undefined {
  const { title, goal, main, program, notation, files, savedAt } = JSON.parse(text ?? '{}');
  const texts = [
    title,
    goal,
    main ?? '',
    program,
    ...files.flatMap((file: Draft['files'][0]) => [file.name, file.text]),
  ];
  const valid = texts.every((part) => typeof part === 'string') && ['rules', 'prolog'].includes(notation);
  return valid
    ? { id, title, goal, main, program, notation, files, savedAt: Number(savedAt) || 0 }
    : undefined;
}

export function readDraft(id: string): Draft | undefined {
  try {
    return unsaved.get(id) ?? parse(id, localStorage.getItem(PREFIX + id));
  } catch {
    return undefined;
  }
}

function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}

/** Newest first. */
export function listDrafts(): Draft[] {
  void revision.value;
  const ids = new Set([...storedIds(), ...unsaved.keys()]);
  return [...ids].flatMap((id) => readDraft(id) ?? []).sort((a, b) => b.savedAt - a.savedAt);
}

export const newDraftId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

export function writeDraft(draft: Draft): void {
  const { id, ...content } = draft;
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(content));
    unsaved.delete(id);
  } catch {
    if (unsaved.size === 0) {
      notify(
        'problem',
        'This browser’s storage is full or turned off. Your draft is kept only until you close this page: use Save to keep a copy.',
      );
    }
    unsaved.set(id, draft);
  }
  revision.value += 1;
}

export function deleteDraft(draft: Draft): void {
  unsaved.delete(draft.id);
  if (storedIds().includes(draft.id)) localStorage.removeItem(PREFIX + draft.id);
  revision.value += 1;
}

addEventListener('beforeunload', (event) => {
  if (unsaved.size > 0) event.preventDefault();
});
