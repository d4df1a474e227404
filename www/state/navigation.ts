// Opens examples, links and drafts, and keeps the address in step with them.
import { batch, signal } from '@preact/signals';
import type { Notation, OpenedFile } from 'hornbook/playground';
import { reader } from '../engine/connection.ts';
import type { Example } from '../gallery/example.ts';
import { examples } from '../gallery/examples.ts';
import { decodeLink, encodeLink } from '../links/link.ts';
import type { LinkState } from '../links/state.ts';
import { counted } from '../text/format.ts';
import { loads, quotes } from '../text/mentions.ts';
import { selected } from './answer.ts';
import { loadProofText } from './check.ts';
import { isCurrent, standing, viewed } from './dialogue.ts';
import { type Draft, draftHolding, listDrafts, readDraft } from './drafts.ts';
import { notify, reportError } from './notices.ts';
import { embedded } from './preferences.ts';
import { current } from './proof.ts';
import { dialogue, storedDialogue } from './reload.ts';
import { request } from './request.ts';
import { clearRun, run, runDialogue } from './run.ts';
import {
  AUTOMATIC_VIEW,
  closeDialog,
  linkedToStep,
  listing,
  openDialog,
  TAB_NAMES,
  tab,
  view,
} from './screen.ts';
import {
  type Document,
  draftId,
  edit,
  example,
  fileOnView,
  goal,
  load,
  opening,
  program,
  save,
  type Visit,
  workspace,
} from './workspace.ts';

const NAMED_FILES = 5;

interface Link {
  url: string;
  /** The opened files that it holds: those that the program or a goal needs. */
  files: OpenedFile[];
  leftOut: OpenedFile[];
}

export const sharedLink = signal<Link>({ url: '', files: [], leftOut: [] });

const here = () => location.pathname + location.search;

function show(document: Document, from?: Parameters<typeof load>[1]): void {
  batch(() => {
    clearRun();
    load(document, from);
    loadProofText('', false);
    view.value = AUTOMATIC_VIEW;
    listing.value = 'terms';
    tab.value = 'proof';
    closeDialog();
  });
}

/** Says whether this history entry had a dialogue to open. */
function resumeDialogue(): boolean {
  const stored = storedDialogue();
  if (stored) runDialogue(stored, stored.length - 1, { answer: 0 });
  return stored !== undefined;
}

function showExample(chosen: Example, ownGoal?: string): void {
  show({ ...chosen, files: [], goal: ownGoal ?? chosen.goal }, { example: chosen });
  if (!resumeDialogue()) run();
}

function showDraft(draft: Draft): void {
  show(draft, { draft });
  if (!resumeDialogue() && draft.program.trim()) run({ guarded: true });
}

function showLink(link: LinkState, own: Draft | undefined, ownGoal?: string): void {
  const asked = ownGoal ?? link.goal;
  const source = examples.find((candidate) => candidate.program === link.program);
  const draft = own?.program === link.program ? own : undefined;
  // A draft may have files that its link leaves out.
  const files = (draft ?? link).files;
  show({ ...link, files, title: source?.title ?? 'Linked program', goal: asked }, { example: source, draft });
  view.value = link.view;
  linkedToStep.value = link.step !== undefined && !embedded;
  tab.value = TAB_NAMES.find((name) => name === link.tab) ?? 'proof';
  const stored = storedDialogue();
  if (stored && JSON.stringify(stored) !== JSON.stringify(link.dialogue)) resumeDialogue();
  // A goal of one's own with no stored dialogue was asked after a reset.
  else if (link.dialogue && (stored || ownGoal === undefined))
    runDialogue(link.dialogue, link.turn ?? 0, link);
  else
    run({
      guarded: true,
      ...(asked === link.goal && !link.dialogue && { answer: link.answer, step: link.step }),
    });
}

function visit(state: Visit | null, fragment = ''): void {
  save();
  if (embedded) history.replaceState(state, '', here() + fragment);
  else history.pushState(state, '', here() + fragment);
}

export function openExample(chosen: Example): void {
  visit(null, `#example=${chosen.name}`);
  showExample(chosen);
}

export async function openDraft({ id }: { id: string }): Promise<void> {
  save();
  const draft = await readDraft(id);
  if (!draft) return;
  visit({ draft: id });
  showDraft(draft);
}

/** Opens a text as a new draft, unless there is one that holds it already. */
export async function openDocument(document: Document): Promise<void> {
  save();
  const draft = embedded ? undefined : await draftHolding(document);
  visit(draft ? { draft: draft.id } : null);
  if (draft && document.program.trim()) {
    show({ ...draft, goal: document.goal || draft.goal }, { draft });
  } else {
    show(document, { draft });
    edit({});
    save();
  }
  if (document.program.trim()) run();
}

/** An untouched example gives way to the first one in the other notation. Any other text is read anew. */
export function chooseNotation(notation: Notation): void {
  const counterpart = examples.find((candidate) => candidate.notation === notation);
  if (example.value?.program === program.value && counterpart) openExample(counterpart);
  else edit({ notation });
}

/** Opens what the fragment names. Says what is wrong with it, if that is not possible. */
async function followFragment(fragment: string, own: Draft | undefined, ownGoal?: string): Promise<boolean> {
  const name = /^#example=(.*)$/.exec(fragment)?.[1];
  try {
    if (name === undefined) {
      const link = await decodeLink(fragment);
      if (location.hash === fragment) showLink(link, own, ownGoal);
      return true;
    }
    const chosen = examples.find((candidate) => candidate.name === name);
    if (!chosen) throw new Error(`There is no example called “${name.slice(0, 60)}”.`);
    showExample(chosen, ownGoal);
    return true;
  } catch (error) {
    reportError(error);
    return false;
  }
}

export async function followAddress(): Promise<void> {
  const { draft: id, goal: ownGoal }: Visit = history.state ?? {};
  save();
  const own = id === undefined ? undefined : await readDraft(id);
  // After Share, a draft's link also tells the answer and the step.
  if (own && !location.hash) return showDraft(own);
  if (location.hash && ((await followFragment(location.hash, own, ownGoal)) || opening.value > 0)) return;
  const [newest] = embedded || ownGoal !== undefined ? [] : listDrafts();
  const latest = newest && (await readDraft(newest.id));
  const [first] = examples;
  if (latest) {
    history.replaceState({ draft: latest.id } satisfies Visit, '', here());
    showDraft(latest);
  } else if (first) {
    showExample(first, ownGoal);
  }
}

/** Those that the program loads or names, and those that a goal names. */
async function neededFiles(state: LinkState): Promise<OpenedFile[]> {
  if (state.files.length === 0) return [];
  const loaded = new Set((await reader.playground.loadedFiles(state)).map(({ name }) => name));
  const goals = [state.goal, ...(state.dialogue ?? []).map((said) => said.goal)];
  return state.files.filter(
    ({ name }) => loaded.has(name) || goals.some((text) => loads(text, name) || quotes(text, name)),
  );
}

export async function linkToHere(): Promise<Link> {
  const turn = viewed.value ? standing.value.indexOf(viewed.value) : -1;
  const onScreen = dialogue.value
    ? turn >= 0
    : isCurrent(request.value) && request.value?.goal === goal.value;
  const state = {
    ...workspace.value,
    file: fileOnView.value,
    goal: goal.value,
    view: view.value,
    tab: tab.value === 'proof' ? undefined : tab.value,
    answer: (onScreen && selected.value) || 0,
    step: onScreen ? current.value?.detail.step : undefined,
    dialogue: dialogue.value,
    turn: dialogue.value && turn >= 0 ? turn : undefined,
  };
  const files = await neededFiles(state);
  const fragment = await encodeLink({ ...state, files });
  const held = new Set(files.map(({ name }) => name));
  const leftOut = state.files.filter(({ name }) => !held.has(name));
  return { url: `${location.origin}${location.pathname}#${fragment}`, files, leftOut };
}

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

function named(files: OpenedFile[]): string {
  return files.length > NAMED_FILES ? `${files.length} files` : files.map(({ name }) => name).join(', ');
}

/** Files are not on the screen as the program is, so the user is told which ones go with it. */
function describeFiles({ files, leftOut }: Link): string {
  const holds = files.length > 0 ? ` It holds ${named(files)}.` : '';
  if (leftOut.length === 0) return holds;
  return `${holds} It leaves out ${named(leftOut)}, which the program does not load.`;
}

/** What was typed may be private, so the user is told that it goes with the link. */
function describeDialogue(): string {
  const said = dialogue.value ?? [];
  const typed = said.some(({ input }) => input.length > 0) ? ', with the input that you typed' : '';
  return said.length > 1 || typed
    ? ` It holds the transcript’s ${counted(said.length, 'goal')}${typed}.`
    : '';
}

export async function share(): Promise<void> {
  try {
    const link = await linkToHere();
    const { url } = link;
    // The address about to be replaced may be the only copy of those files.
    if (link.leftOut.length > 0) edit({});
    save();
    history.replaceState({ draft: draftId.value } satisfies Visit, '', here() + new URL(url).hash);
    sharedLink.value = link;
    const text = (await copy(url))
      ? 'Link copied. It is in the address bar too.'
      : 'The link is in the address bar.';
    notify('info', text + describeDialogue() + describeFiles(link), {
      label: 'Embed…',
      run: () => openDialog('share'),
    });
  } catch (error) {
    reportError(error);
  }
}
