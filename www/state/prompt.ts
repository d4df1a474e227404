// Goals as the user types them. Those that come too quickly wait their turn.
import { SLICE_MS } from '../engine/job.ts';
import { goalsRun } from './arrangement.ts';
import { isCurrent, live, turns, typedAhead } from './dialogue.ts';
import { notify } from './notices.ts';
import { goOnWith } from './resume.ts';
import { isHavingItsGo, moreOf, run } from './run.ts';
import { tab } from './screen.ts';
import { goal, setGoal } from './workspace.ts';

/** As at any Prolog prompt, `;` asks for another answer. */
const asksForMore = (text: string) => text.trim() === ';';

function runTypedAhead(): void {
  const text = isHavingItsGo() ? undefined : typedAhead.shift();
  if (text !== undefined && asksForMore(text) && live.value) moreOf(live.value);
  else if (text !== undefined) run(text);
  if (typedAhead.length > 0) setTimeout(runTypedAhead, SLICE_MS);
}

/** Run, as the user asks for it. */
export function runGoal(text = goal.value): void {
  const last = typedAhead.findLast((earlier) => !asksForMore(earlier)) ?? turns.value.at(-1)?.request.goal;
  const kept = asksForMore(text) ? (last ?? '') : text;
  if (!goOnWith(text) && typedAhead.push(text) === 1) runTypedAhead();
  if (kept !== goal.value) setGoal(kept);
  goalsRun.value += 1;
}

/** A test's goal is asked in the dialogue, where it may go otherwise than in the test. */
export function showProof(goal: string): void {
  if (isCurrent(live.value?.request) && live.value?.changes.value?.predicates.length)
    notify(
      'info',
      'This goal sees the changed database, which the test did not. Reset to ask it as the test did.',
    );
  tab.value = 'proof';
  runGoal(goal);
}
