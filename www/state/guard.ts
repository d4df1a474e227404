// The tighter limits of work that nobody has asked for here: that of a link or a reopened draft.
import type { Limits } from 'hornbook/playground';

/** The checker's steps are what a complete check has by default. */
export const GUARD = { inferences: 50_000_000, memoryMb: 256, rerunSteps: 200_000_000 };

export function tightened(own: Limits): Limits {
  return {
    ...own,
    inferences: Math.min(own.inferences ?? Infinity, GUARD.inferences),
    memoryMb: Math.min(own.memoryMb ?? Infinity, GUARD.memoryMb),
    rerunSteps: own.rerunSteps && Math.min(own.rerunSteps, GUARD.rerunSteps),
  };
}

/** How long tests or a replay may run. */
export const UNASKED_MS = 10_000;
