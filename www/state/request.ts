// What the results on screen are about: the goal on view, and how far its search has come.
import { computed } from '@preact/signals';
import type { Limits, RunRequest } from 'hornbook/playground';
import { live, viewed } from './dialogue.ts';
import { NO_OUTPUT } from './output.ts';
import { NO_WORK, type Status } from './turn.ts';
import { goal, limits, opening, workspace } from './workspace.ts';

/** For a run that nobody asked for: that of a link or a restored draft. */
export const GUARDED: Limits = { inferences: 50_000_000, memoryMb: 256 };

const IDLE: Status = { kind: 'idle' };
const STARTING: Status = { kind: 'working' };

export const request = computed(() => viewed.value?.request);
export const session = computed(() => viewed.value?.run.value);
export const status = computed(() => viewed.value?.status.value ?? (opening.value > 0 ? IDLE : STARTING));
export const work = computed(() => viewed.value?.work.value ?? NO_WORK);
export const output = computed(() => viewed.value?.output.value ?? NO_OUTPUT);
export const warnings = computed(() => viewed.value?.warnings.value ?? []);

export const found = computed(() => work.value.answers);
export const guarded = computed(() => request.value?.limits === GUARDED);
export const mayHaveMore = computed(() => viewed.value === live.value && viewed.value?.isOpen === true);
export const complete = computed(() => ['finished', 'contradiction', 'halted'].includes(status.value.kind));

export const currentRequest = (): RunRequest => ({
  ...workspace.value,
  goal: goal.value,
  limits: limits.value,
});
