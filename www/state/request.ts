// What the results on screen are about: the goal on view, and how far its search has come.
import { computed } from '@preact/signals';
import type { RunRequest } from 'hornbook/playground';
import { live, viewed } from './dialogue.ts';
import { NO_OUTPUT } from './output.ts';
import { NO_WORK, type Status } from './turn.ts';
import { goal, limits, opening, workspace } from './workspace.ts';

const IDLE: Status = { kind: 'idle' };
const STARTING: Status = { kind: 'working' };

export const request = computed(() => viewed.value?.request);
export const session = computed(() => viewed.value?.run.value);
export const status = computed(() => viewed.value?.status.value ?? (opening.value > 0 ? IDLE : STARTING));
export const work = computed(() => viewed.value?.work.value ?? NO_WORK);
export const output = computed(() => viewed.value?.output.value ?? NO_OUTPUT);
export const runaway = computed(() => viewed.value?.runaway.value);
export const watched = computed(() => (viewed.value?.isWorking ? viewed.value.watched.value : undefined));
export const kept = computed(() => viewed.value?.kept.value);
export const warnings = computed(() => viewed.value?.warnings.value ?? []);

export const found = computed(() => work.value.answers);
export const cutShort = computed(() => viewed.value?.isCutShort === true);
/** It ran to its end with no goal, query or forward rule to answer. */
export const askedNothing = computed(() => status.value.kind === 'finished' && !work.value.asks);
export const mayHaveMore = computed(() => viewed.value === live.value && viewed.value?.isOpen === true);
export const complete = computed(() => ['finished', 'contradiction', 'halted'].includes(status.value.kind));

export const currentRequest = (): RunRequest => ({
  ...workspace.value,
  goal: goal.value,
  limits: limits.value,
});
