// Goals as the user types them. Those that come too quickly wait their turn.
import { SLICE_MS } from '../engine/job.ts';
import { goalsRun } from './arrangement.ts';
import { live, turns, typedAhead } from './dialogue.ts';
import { isHavingItsGo, moreOf, run } from './run.ts';
import { goal, rememberGoal, setGoal } from './workspace.ts';

/** As at any Prolog prompt, `;` asks for another answer. */
const asksForMore = (text: string) => text.trim() === ';';

function runTypedAhead(): void {
  const text = isHavingItsGo() ? undefined : typedAhead.shift();
  if (text !== undefined && asksForMore(text) && live.value) moreOf(live.value);
  else if (text !== undefined) run({ goal: text });
  if (typedAhead.length > 0) setTimeout(runTypedAhead, SLICE_MS);
}

/** Run, as the user asks for it. */
export function runGoal(text = goal.value): void {
  const last = typedAhead.findLast((earlier) => !asksForMore(earlier)) ?? turns.value.at(-1)?.request.goal;
  const kept = asksForMore(text) ? (last ?? '') : text;
  if (typedAhead.push(text) === 1) runTypedAhead();
  if (kept !== goal.value) setGoal(kept);
  rememberGoal();
  goalsRun.value += 1;
}
