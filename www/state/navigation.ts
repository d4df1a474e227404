// Opens examples, links and drafts, each with its screen.
import { batch } from '@preact/signals';
import type { Notation } from 'hornbook/playground';
import type { Example } from '../gallery/example.ts';
import { examples } from '../gallery/examples.ts';
import { decodeLink } from '../links/link.ts';
import type { LinkState, Shown } from '../links/state.ts';
import { messageOf } from '../text/format.ts';
import { addEntry, beginVisit, leaveEntry, noteUnopened, readEntry, textLength } from './address.ts';
import { forEditedProgram, withGuard } from './describe.ts';
import { type Draft, draftHolding, listDrafts, readDraft } from './drafts.ts';
import { dismiss, notices, notify } from './notices.ts';
import { embedded } from './preferences.ts';
import { destinationOf, firstScreen, openScreen } from './resume.ts';
import { clearRun, run } from './run.ts';
import { closeDialog, listing } from './screen.ts';
import {
  type Document,
  edit,
  goal,
  hasFiles,
  limits,
  load,
  opening,
  save,
  untouchedExample,
} from './workspace.ts';

/** What a history entry remembers of a document. */
type Memory = Pick<ReturnType<typeof readEntry>, 'shown' | 'length'>;

/** Counts the requests to open something. One that has had to wait gives way to a later one. */
let requests = 0;
/** What was said of the last address that did not open. */
let complaint: string | undefined;

function withdrawComplaint(): void {
  const notice = notices.value.find(({ text }) => text === complaint);
  if (notice) dismiss(notice);
  complaint = undefined;
}

/** `first` gives its screen, unless one is remembered. */
function show(
  document: Document,
  from: Parameters<typeof load>[1],
  first: () => Shown,
  memory: Memory = {},
): void {
  const { shown, length } = memory;
  batch(() => {
    clearRun();
    load(shown ? { ...document, goal: shown.goal, file: shown.file } : document, from);
    closeDialog();
  });
  if (!shown) openScreen(first());
  else openScreen(length === textLength() ? shown : forEditedProgram(destinationOf(shown)));
}

function showExample(chosen: Example, memory?: Memory): void {
  show(chosen, { example: chosen }, () => firstScreen('freely'), memory);
  if (chosen.files.length > 0 && !memory?.shown) listing.value = 'table';
}

function showDraft(draft: Draft, memory?: Memory): void {
  show(draft, { draft }, () => firstScreen(draft.program.trim() ? 'guarded' : 'nothing'), memory);
}

function showLink(link: LinkState, memory: Memory): void {
  const source = examples.find(({ name, program }) => name === link.example || program === link.program);
  const title = link.title ?? source?.title ?? 'Linked program';
  show({ ...link, title }, { example: source }, () => withGuard(link, true), memory);
}

function leaveForNewEntry(): void {
  requests += 1;
  save();
  withdrawComplaint();
  addEntry();
}

export function openExample(chosen: Example): void {
  leaveForNewEntry();
  showExample(chosen);
  beginVisit(`#example=${chosen.name}`);
}

export async function openDraft({ id }: { id: string }): Promise<void> {
  const request = ++requests;
  save();
  const draft = await readDraft(id);
  if (!draft || request !== requests) return;
  leaveForNewEntry();
  showDraft(draft);
  beginVisit('');
}

/** Opens a text as a new draft, unless there is one that holds it already. `inferences` limits its first run. */
export async function openDocument(document: Document, inferences?: number): Promise<void> {
  save();
  const draft = embedded ? undefined : await draftHolding(document);
  const idle = () => firstScreen('nothing');
  leaveForNewEntry();
  if (draft && document.program.trim()) {
    show({ ...draft, goal: document.goal || draft.goal }, { draft }, idle);
  } else {
    show(document, { draft }, idle);
    edit({});
    save();
  }
  beginVisit('');
  if (document.program.trim()) run(goal.value, { ...limits.value, ...(inferences && { inferences }) });
}

/** An untouched example gives way to the first one in the other notation. Any other text is read anew. */
export function chooseNotation(notation: Notation): void {
  const counterpart = examples.find((candidate) => candidate.notation === notation);
  if (untouchedExample.value && counterpart) openExample(counterpart);
  else edit({ notation });
}

/** Rejects with what is wrong with it. */
async function readFragment(fragment: string): Promise<{ example: Example } | { link: LinkState }> {
  const name = /^#example=(.*)$/.exec(fragment)?.[1];
  if (name === undefined) return { link: await decodeLink(fragment) };
  const chosen = examples.find((candidate) => candidate.name === name);
  if (!chosen) throw new Error(`There is no example called “${name.slice(0, 60)}”.`);
  return { example: chosen };
}

/** Opens what the history entry remembers, or else what the address names, or else the latest draft. */
export async function followAddress(): Promise<void> {
  const stay = leaveEntry();
  if (!stay) return;
  const request = ++requests;
  const [entry, fragment] = [readEntry(), location.hash];
  save();
  const own = entry.draft === undefined ? undefined : await readDraft(entry.draft);
  const named = fragment ? await readFragment(fragment).catch(messageOf) : undefined;
  const remembered = examples.find(({ name }) => name === entry.example);
  const [newest] = embedded || own || remembered || typeof named === 'object' ? [] : listDrafts();
  const latest = newest && (await readDraft(newest.id));
  if (request !== requests) return;

  withdrawComplaint();
  noteUnopened(typeof named === 'string');
  if (typeof named === 'string') {
    complaint = named;
    notify('problem', named);
    if (opening.value > 0) return stay();
  }
  const link = typeof named === 'object' && 'link' in named ? named.link : undefined;
  // A draft may have files that its link leaves out.
  if (own) showDraft(own, entry);
  else if (link) showLink(link, entry);
  else if (typeof named === 'object' && 'example' in named) showExample(named.example, entry);
  else if (remembered) showExample(remembered, entry);
  else if (latest) showDraft(latest);
  else if (examples[0]) showExample(examples[0]);
  // The draft may have been edited since it was shared, and its link would give away the earlier text.
  if (own && link && !hasFiles(link)) beginVisit('');
  else beginVisit(typeof named === 'object' ? fragment : '', link);
}
