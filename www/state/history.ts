// The goals that were run in this tab, for the up and down arrows.
import { goal, setGoal } from './workspace.ts';

const goals: string[] = [];
/** How far back the goal box is, and what it held before. */
let recalled: { place: number; typed: string } | undefined;

export function noteGoal(text: string): void {
  if (text.trim() !== '' && goals.at(-1) !== text) goals.push(text);
  recalled = undefined;
}

export function recallGoal(direction: -1 | 1): void {
  if (recalled && goals[recalled.place] !== goal.value) recalled = undefined;
  // The box keeps the goal that was just run, so the first step back is to the one before it.
  const end = goals.length - Number(goals.at(-1) === goal.value);
  const { place: from, typed } = recalled ?? { place: end, typed: goal.value };
  const place = from + direction;
  if (place < 0 || (!recalled && direction > 0)) return;
  recalled = place < goals.length ? { place, typed } : undefined;
  setGoal(goals[place] ?? typed);
}
