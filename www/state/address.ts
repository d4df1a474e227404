// Keeps the history entry and the address true of the screen, for a reload and for Back and Forward.
//
// The entry holds the description of the screen, and says where the files are: in a draft, in an example, or else
// in the link that the address holds. The files themselves may be too large for it.
import { effect, untracked } from '@preact/signals';
import { encodeLink } from '../links/link.ts';
import { type LinkState, readShown, type Shown } from '../links/state.ts';
import { describe, describeForLink, withGuard } from './describe.ts';
import { isDialogEntry } from './dialog-entry.ts';
import { notify } from './notices.ts';
import { embedded } from './preferences.ts';
import { draftId, files, isEdited, program, untouchedExample, workspace } from './workspace.ts';

/** Browsers limit how often an entry may be replaced. */
const REST_MS = 400;

interface Source {
  draft?: string;
  example?: string;
  /** Of all the texts. It tells if another tab has edited the draft since. */
  length?: number;
}

/** Entries with one key are one visit to one document: a dialog may add such an entry, for Back to close it. */
type Entry = Source & Partial<Shown> & { key?: string };

/** The document that is open. Undefined while another is being opened. */
let visit: { key: string; fragment: string; link?: LinkState } | undefined;
/** The address holds something that did not open. It stays there, for a reload, until the user does something else. */
let isUnopened = false;
/** The screen that the address stands for. It follows the run, until the user next does something. */
let addressed = { screen: '', workspace: workspace.peek(), follows: true };
/** If the address changes once a reload has begun, Chromium loads the old one, without the entry's state. */
let isUnloading = false;
/** Back leaves an entry before the page can write to it, so its latest state is kept here. */
const left = new Map<string, Entry>();

export const textLength = (): number =>
  files.value.reduce((sum, { text }) => sum + text.length, program.value.length);

const addressOf = (fragment: string) =>
  isUnloading ? location.href : location.pathname + location.search + fragment;

function currentEntry(): Entry {
  const source = draftId.value === undefined ? untouchedExample.value : undefined;
  return {
    key: visit?.key,
    draft: draftId.value,
    example: source?.name,
    length: textLength(),
    ...describe(),
  };
}

export function readEntry(): Source & { shown?: Shown } {
  const entry: Entry = left.get(history.state?.key) ?? history.state ?? {};
  const { draft, example, length } = entry;
  try {
    return { draft, example, length, shown: entry.goal === undefined ? undefined : readShown(entry) };
  } catch {
    return { draft, example };
  }
}

/** A link in the address never stands for another screen. It is written anew if it is the only copy of the files. */
async function renewLink(link: LinkState): Promise<void> {
  const [renewed, screen] = [visit, addressed.screen];
  const fragment = await encodeLink({ ...link, ...describeForLink() }).catch(() => undefined);
  if (!fragment || !visit || visit !== renewed || screen !== addressed.screen || draftId.value) return;
  visit.fragment = `#${fragment}`;
  history.replaceState(history.state, '', addressOf(visit.fragment));
}

function store(): void {
  if (!visit) return;
  const screen = JSON.stringify(withGuard(describe(), false));
  const hasMoved =
    workspace.value !== addressed.workspace || (!addressed.follows && screen !== addressed.screen);
  addressed = { ...addressed, screen, workspace: workspace.value };
  if (isUnopened && !hasMoved) return;
  isUnopened = false;
  if (draftId.value !== undefined && (hasMoved || !visit.link)) visit = { key: visit.key, fragment: '' };
  try {
    history.replaceState({ ...history.state, ...currentEntry() }, '', addressOf(visit.fragment));
  } catch {
    notify('problem', 'The browser would not keep what is on screen, so a reload may lose the transcript.');
  }
  if (hasMoved && visit.link && !(embedded && isEdited.value)) void renewLink(visit.link);
}

function standFor(fragment: string, link: LinkState | undefined, key: string): void {
  [visit, isUnloading] = [{ key, fragment, link }, false];
  addressed = { screen: '', workspace: workspace.value, follows: true };
  store();
}

/** A document has been opened in the current entry. `fragment` is what stands for it in the address. */
export function beginVisit(fragment: string, link?: LinkState): void {
  left.delete(history.state?.key);
  standFor(fragment, link, history.state?.key ?? crypto.getRandomValues(new Uint32Array(2)).join('-'));
}

/** Puts a link to the screen in the address bar. */
export function addressLink(fragment: string, link: LinkState): void {
  isUnopened = false;
  if (visit) standFor(fragment, link, visit.key);
}

/** Says whether the address that was just followed failed to open. */
export function noteUnopened(failed: boolean): void {
  isUnopened = failed;
}

/** Leaves the open document in its entry, and makes a new one for the next. */
export function addEntry(): void {
  store();
  // The next document takes the entry of the dialog in which it was chosen.
  if (visit && isDialogEntry()) left.set(visit.key, currentEntry());
  [visit, isUnopened] = [undefined, false];
  if (embedded || isDialogEntry()) history.replaceState(null, '');
  else history.pushState(null, '');
}

/**
 * The browser has gone to another entry. Nothing is written until a visit begins there, or the function that this gives
 * goes on with the last one. Undefined if the entry belongs to the same visit.
 */
export function leaveEntry(): (() => void) | undefined {
  const last = visit;
  if (last && last.key === history.state?.key) return void store();
  if (last) left.set(last.key, currentEntry());
  visit = undefined;
  return () => last && beginVisit(last.fragment, last.link);
}

export function keepAddress(): void {
  let rest: ReturnType<typeof setTimeout> | undefined;
  let isDue = false;
  function storeSoon(): void {
    isDue = rest !== undefined;
    if (isDue) return;
    store();
    rest = setTimeout(() => {
      rest = undefined;
      if (isDue) storeSoon();
    }, REST_MS);
  }
  effect(() => {
    void [describe(), workspace.value];
    queueMicrotask(storeSoon);
  });
  effect(() => {
    if (draftId.value !== undefined) untracked(store);
  });
  addEventListener('beforeunload', () => {
    isUnloading = true;
    store();
  });
  for (const type of ['click', 'keydown', 'input', 'drop']) {
    addEventListener(
      type,
      () => {
        // The user may have chosen to stay.
        isUnloading = false;
        if (!addressed.follows) return;
        addressed = { ...addressed, screen: JSON.stringify(withGuard(describe(), false)), follows: false };
      },
      { capture: true },
    );
  }
}
