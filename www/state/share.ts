// Share: the description of the screen and the files that it needs, as a link.
import { signal } from '@preact/signals';
import type { OpenedFile } from 'hornbook/playground';
import { reader } from '../engine/connection.ts';
import { encodeLink } from '../links/link.ts';
import type { LinkState } from '../links/state.ts';
import { counted } from '../text/format.ts';
import { addressLink } from './address.ts';
import { describe, describeForLink, isOutdated } from './describe.ts';
import { notify, reportError } from './notices.ts';
import { runAgain } from './resume.ts';
import { openDialog } from './screen.ts';
import { named } from './tabs.ts';
import { draftId, edit, example, save, title, workspace } from './workspace.ts';

interface Link {
  url: string;
  state: LinkState;
  /** The opened files that neither the program nor a goal needs. */
  leftOut: OpenedFile[];
}

export const sharedLink = signal<Link | undefined>(undefined);

/** Those that the program loads or names, those that a goal names, and the one on view. */
async function neededFiles(state: LinkState): Promise<OpenedFile[]> {
  if (state.files.length === 0) return [];
  const goals = [state.goal, ...(state.dialogue ?? []).map((said) => said.goal)];
  const needed = await reader.playground.neededFiles(state, goals);
  return state.files.filter(({ name }) => name === state.file || needed.includes(name));
}

export async function linkToHere(): Promise<Link> {
  const all = {
    title: title.value,
    example: example.value?.name,
    ...workspace.value,
    ...describeForLink(),
  };
  const state = { ...all, files: await neededFiles(all) };
  const leftOut = all.files.filter((file) => !state.files.includes(file));
  return { url: `${location.origin}${location.pathname}#${await encodeLink(state)}`, state, leftOut };
}

/** Safari lets a page write to the clipboard only during the click itself, so it is given a promise of the text. */
export async function copy(text: string | Promise<string>): Promise<boolean> {
  try {
    const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: 'text/plain' }));
    // Whoever made the promise reports its failure.
    blob.catch(() => undefined);
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    return true;
  } catch {
    return false;
  }
}

/** Only one file is on view, so the user is told which ones go with it. */
function describeFiles({ state: { files }, leftOut }: Link): string {
  const holds = files.length > 0 ? ` It holds ${named(files)}.` : '';
  if (leftOut.length === 0) return holds;
  return `${holds} It leaves out ${named(leftOut)}, which the program does not load.`;
}

/** What was typed may be private, so the user is told that it goes with the link. */
function describeTyped({ dialogue = [], parts }: LinkState): string {
  const input = dialogue.some((said) => said.input.length > 0) ? ', with the input that you typed' : '';
  const goals =
    dialogue.length > 1 || input
      ? ` It holds the transcript’s ${counted(dialogue.length, 'goal')}${input}.`
      : '';
  return goals + (parts?.document === undefined ? '' : ' It holds your document in “Check a proof”.');
}

export async function share(): Promise<void> {
  // A link never holds an earlier text. So that both ends see the same, the results catch up with the editor.
  const wasOutdated = isOutdated.value;
  if (wasOutdated) runAgain(describe());
  const shared = workspace.value;
  const made = linkToHere();
  const copied = copy(made.then(({ url }) => url));
  try {
    const link = await made;
    // Making it may have had to wait for the engine, and the user may have gone on.
    const isOnScreen = workspace.value === shared;
    if (isOnScreen) {
      // The address about to be replaced may be the only copy of those files.
      if (link.leftOut.length > 0 && draftId.value === undefined) edit({});
      save();
      addressLink(new URL(link.url).hash, link.state);
    }
    sharedLink.value = link;
    const where = (await copied)
      ? `Link copied.${isOnScreen ? ' It is in the address bar too.' : ''}`
      : `The link is ${isOnScreen ? 'in the address bar' : 'under Embed'}.`;
    const rerun = wasOutdated ? ' The program had been edited, so it was run again.' : '';
    notify('info', where + rerun + describeTyped(link.state) + describeFiles(link), {
      label: 'Embed…',
      run: () => openDialog('share'),
    });
  } catch (error) {
    reportError(error);
  }
}
