// "Check a proof": a document that the user edits, pastes or opens.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Judgement, Limits } from 'hornbook/playground';
import { checker, runner } from '../engine/connection.ts';
import { finish } from '../engine/job.ts';
import { goalNamedIn, withGoal } from '../text/proof-goal.ts';
import { selected } from './answer.ts';
import { isCurrent, standing, turns, viewed } from './dialogue.ts';
import { tightened } from './guard.ts';
import { Inquiry, started } from './inquiry.ts';
import { proof } from './proof.ts';
import { currentRequest } from './request.ts';
import { goTo, tab } from './screen.ts';
import { goal, limits, workspace } from './workspace.ts';

export const proofText = signal('');
/** The user has changed the text, so a new answer does not replace it. */
export const ownText = signal(false);
export const proofOpening = signal(0);
export const checked = new Inquiry<Judgement>();
/** The answer's document is to be checked as soon as it has been written. */
const isCheckDue = signal(false);

/** The answer's own document is written anew whenever the tab opens, and its verdict does not last either. */
export const isCheckWanted = computed(
  () => (ownText.value || tab.value === 'check') && (isCheckDue.value || checked.request.value !== undefined),
);

/** The goal that the document names. Failing that, the one on view, unless another has been typed since. */
const documentGoal = computed(() => {
  const turn = viewed.value;
  const isOfEarlierGoal = turn !== undefined && turn !== turns.value.at(-1) && isCurrent(turn.request);
  return goalNamedIn(proofText.value) ?? (isOfEarlierGoal ? turn.request.goal : goal.value).trim();
});

// A verdict is about one program and one goal, and does not stay beside another answer.
effect(() => {
  void [workspace.value, documentGoal.value, viewed.value, selected.value];
  untracked(() => checked.clear());
});

effect(() => {
  void [workspace.value, viewed.value, selected.value];
  isCheckDue.value = false;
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
  const [tree, asked, before] = [proof.value, viewed.value?.request, proofText.value];
  const written = await Promise.all([tree?.document(), tree?.answersGoal()]).catch(() => []);
  if (proof.value !== tree || proofText.value !== before) return;
  const [text, answersGoal] = written;
  loadProofText(text && asked ? withGoal(text, answersGoal ? asked.goal : '', asked.notation) : '', false);
  if (text && isCheckDue.value) check(tightened(limits.value));
}

function check(within: Limits, onFailure?: typeof goTo): void {
  const request = { ...currentRequest(), goal: documentGoal.value, limits: within };
  // Only its run knows the operators and flags that the goal was read with.
  const run = [...standing.value, viewed.value].findLast(
    (turn) => turn?.run.value && isCurrent(turn.request) && turn.request.goal.trim() === request.goal,
  )?.run.value;
  const answer = !ownText.value && run === viewed.value?.run.value ? selected.value : undefined;
  const document = proofText.value;
  isCheckDue.value = false;
  checked.ask(request, async (wait) => {
    const context = run
      ? await wait(run.context(answer))
      : started(await wait(runner.playground.context(request)));
    const verdict = await finish(wait, await wait(checker.root.judge(request, context, document)));
    const place = verdict.failures.find((failure) => failure.place)?.place;
    if (place) onFailure?.(place);
    return verdict;
  });
}

export const checkProofText = (): void => check(limits.value, goTo);

/** For a screen that is being brought back. */
export function checkOnceWritten(): void {
  if (ownText.value) check(tightened(limits.value));
  else isCheckDue.value = true;
}
