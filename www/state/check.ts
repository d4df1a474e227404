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
import type { Turn } from './turn.ts';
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

/** The goal on view, unless the user has a document of their own and has typed another goal for it. */
function provedTurn(): Turn | undefined {
  const turn = viewed.value;
  if (!turn || !isCurrent(turn.request)) return undefined;
  const isForTypedGoal = ownText.value && turn === turns.value.at(-1) && turn.request.goal !== goal.value;
  return isForTypedGoal ? undefined : turn;
}

export function checkProofText(): void {
  const turn = provedTurn();
  const request = { ...currentRequest(), ...(turn && { goal: turn.request.goal }) };
  // Only its run knows the operators and flags that the goal was read with.
  const run = turn?.run.value;
  checked.ask(request, async (wait) => {
    const judge = run
      ? await wait(run.check(proofText.value, request.limits))
      : started(await wait(runner.playground.check(request, proofText.value)));
    const verdict = await finish(wait, judge);
    const place = verdict.failures.find((failure) => failure.place)?.place;
    if (place) goTo(place);
    return verdict;
  });
}
