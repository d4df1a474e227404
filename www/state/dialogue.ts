// The goals asked so far. Each goes on from what those before it changed, back to the latest restart.
import { batch, computed, signal } from '@preact/signals';
import type { Workspace } from 'hornbook/playground';
import type { Restart, Turn } from './turn.ts';
import { workspace } from './workspace.ts';

/** The goals from before a restart hold their programs in memory, so only this much of them is kept. */
const KEPT_BEFORE_RESTART = { turns: 30, characters: 1_000_000 };

export const turns = signal<Turn[]>([]);
/** The one whose answers, proof and verdict are on screen. */
export const viewed = signal<Turn | undefined>(undefined);
/** Goals that were typed, and are yet to be asked. */
export const typedAhead: string[] = [];

/** The turns since the latest restart. */
export const standing = computed(() =>
  turns.value.slice(
    Math.max(
      0,
      turns.value.findLastIndex((turn) => turn.restart.value),
    ),
  ),
);

/** The latest that was run. Only it can find more answers, and the next goal goes on from it. */
export const live = computed(() => standing.value.findLast((turn) => turn.wasRun.value));

export function isSameProgram(one: Workspace, other: Workspace): boolean {
  return (
    one.main === other.main &&
    one.program === other.program &&
    one.notation === other.notation &&
    one.files === other.files
  );
}

/** Whether the editor still holds the program of this request. */
export function isCurrent(asked: Workspace | undefined): boolean {
  return asked !== undefined && isSameProgram(asked, workspace.value);
}

function keepOnly(kept: Turn[]): void {
  const keeps = new Set(kept);
  for (const turn of turns.value) if (!keeps.has(turn)) turn.run.set(undefined);
  turns.value = kept;
}

export function clearDialogue(): void {
  batch(() => {
    keepOnly([]);
    viewed.value = undefined;
  });
}

export function addTurn(turn: Turn): void {
  turns.value = [...turns.value, turn];
}

export function dropTurn(dropped: Turn): void {
  keepOnly(turns.value.filter((turn) => turn !== dropped));
}

/** Has the latest goal start from the program as written. */
export function restartAt(latest: Turn, reason: Restart): void {
  const earlier = turns.value.filter((turn) => turn !== latest);
  let room = KEPT_BEFORE_RESTART.characters;
  const fits = ({ request: { program, files } }: Turn) => {
    room -= files.reduce((sum, { text }) => sum + text.length, program.length);
    return room >= 0;
  };
  const kept = earlier.slice(-KEPT_BEFORE_RESTART.turns).reverse().filter(fits).reverse();
  batch(() => {
    for (const turn of earlier) void turn.run.value?.leave().catch(() => undefined);
    if (earlier.length > 0) latest.restart.value = reason;
    keepOnly([...kept, latest]);
  });
}

/** Drops the goals from before the latest restart, whose runs were lost with their worker. */
export const dropEarlierPrograms = (): void => keepOnly(standing.value);
