// What was asked, and the run that answers it.
import { signal } from '@preact/signals';
import type { RunHandle, RunRequest } from 'hornbook/playground';
import { Slot } from '../engine/job.ts';
import { goal, limits, workspace } from './workspace.ts';

/** What the results on screen are about. */
export const request = signal<RunRequest | undefined>(undefined);
export const session = new Slot<RunHandle>();

export const currentRequest = (): RunRequest => ({
  ...workspace.value,
  goal: goal.value,
  limits: limits.value,
});

/** Whether the editor still holds the program of this request. */
export function isCurrent(asked: RunRequest | undefined): boolean {
  const { program, notation, files } = workspace.value;
  return asked?.program === program && asked.notation === notation && asked.files === files;
}
