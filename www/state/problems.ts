// What the real parser says about the text, while it is typed.
import { computed, effect, signal } from '@preact/signals';
import type { Problem, Workspace } from 'hornbook/playground';
import { isEngineUnavailable, reader } from '../engine/connection.ts';
import { newestOnly } from '../engine/newest.ts';
import { notify } from './notices.ts';
import { edit, files, goal, notationNames, otherNotation, setGoal, workspace } from './workspace.ts';

const TYPING_PAUSE_MS = 300;

/** With the text that they are about, as their places mean nothing in another. */
export const diagnosis = signal<{ workspace: Workspace; goal: string; problems: Problem[] } | undefined>(
  undefined,
);

const diagnose = newestOnly((text: Workspace, asked: string) => reader.playground.diagnose(text, asked));

effect(() => {
  // The text is looked at again once a missing engine has arrived.
  if (isEngineUnavailable.value) return;
  const asked = { workspace: workspace.value, goal: goal.value };
  let wanted = true;
  const timer = setTimeout(async () => {
    const problems = await diagnose(asked.workspace, asked.goal).catch(() => []);
    if (wanted && problems) diagnosis.value = { ...asked, problems };
  }, TYPING_PAUSE_MS);
  return () => {
    wanted = false;
    clearTimeout(timer);
  };
});

/** Undefined from an edit until the parser has seen it. */
export const currentProblems = computed(() =>
  diagnosis.value?.workspace === workspace.value ? diagnosis.value.problems : undefined,
);

export function applyFix(fix: NonNullable<Problem['fix']>): void {
  const { place, replacement, notation } = fix;
  const fixed = (text: string) => text.slice(0, place.from) + replacement + text.slice(place.to);
  // The parser's problems stay listed for a moment after an edit, when their places no longer fit.
  if (!currentProblems.value && diagnosis.value?.problems.some((problem) => problem.fix === fix)) return;
  if (notation) edit({ notation });
  else if (place.in === 'program') edit({ program: fixed(workspace.value.program) });
  else if (place.in === 'file')
    edit({
      files: files.value.map((file) =>
        file.name === place.file ? { ...file, text: fixed(file.text) } : file,
      ),
    });
  else if (place.in === 'goal' && diagnosis.value?.goal === goal.value) setGoal(fixed(goal.value));
}

/** Switches notation if the program reads only in the other one, and says whether it did. */
export async function recogniseNotation(): Promise<boolean> {
  const asked = workspace.value;
  const notation = otherNotation(asked.notation);
  const reads = async (text: Workspace) =>
    (await reader.playground.diagnose(text, '')).every((problem) => problem.severity !== 'error');
  try {
    if ((await reads(asked)) || !(await reads({ ...asked, notation })) || workspace.value !== asked)
      return false;
  } catch {
    return false;
  }
  edit({ notation });
  notify('info', `This reads as ${notationNames[notation]}, so the notation was switched.`);
  return true;
}
