// "Check a proof": a document that the user edits, pastes or opens.
import { batch, effect, signal, untracked } from '@preact/signals';
import type { Judgement } from 'hornbook/playground';
import { runner } from '../engine/connection.ts';
import { finish } from '../engine/job.ts';
import { isCurrent, turns, viewed } from './dialogue.ts';
import { Inquiry, started } from './inquiry.ts';
import { proof } from './proof.ts';
import { currentRequest } from './request.ts';
import { goTo } from './screen.ts';
import { goal, workspace } from './workspace.ts';

export const proofText = signal('');
/** The user has changed the text, so a new answer does not replace it. */
export const ownText = signal(false);
export const proofOpening = signal(0);
export const checked = new Inquiry<Judgement>();

// A verdict is about one program and one goal.
effect(() => {
  void [workspace.value, goal.value, viewed.value];
  untracked(() => checked.clear());
});

export function editProofText(text: string): void {
  batch(() => {
    proofText.value = text;
    ownText.value = true;
    checked.clear();
  });
}

export function loadProofText(text: string, own: boolean): void {
  batch(() => {
    editProofText(text.replace(/\r\n?/g, '\n'));
    ownText.value = own;
    proofOpening.value += 1;
  });
}

/** Takes the document of the chosen answer. */
export async function resetProofText(): Promise<void> {
  const [tree, before] = [proof.value, proofText.value];
  const text = await tree?.document().catch(() => '');
  if (proof.value === tree && proofText.value === before) loadProofText(text ?? '', false);
}

export function checkProofText(): void {
  // The document of an answer in the transcript is about that answer's goal, whatever the goal box now holds.
  const shown =
    isCurrent(viewed.value?.request) && viewed.value !== turns.value.at(-1) ? viewed.value : undefined;
  const request = { ...currentRequest(), ...(shown && { goal: shown.request.goal }) };
  checked.ask(request, async (wait) => {
    const verdict = await finish(
      wait,
      started(await wait(runner.playground.check(request, proofText.value))),
    );
    const place = verdict.failures.find((failure) => failure.place)?.place;
    if (place) goTo(place);
    return verdict;
  });
}
