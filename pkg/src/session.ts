// Goals asked one after another, on one search that outlasts each of them.

import type { ProgramHandle, QueryHandle } from '../generated/hornbook.js';
import type { Method } from './arguments.js';
import { release } from './error.js';
import type { HostFunctions } from './given.js';
import { type Searches, searches } from './searches.js';
import type { Goals } from './types.js';

/** A top level: each goal goes on from what the earlier ones have changed, and leaves the one before it. */
export interface Session extends Searches {
  /** Forgets all that the goals have changed. */
  reset(): void;
  /** Frees the session now, without waiting for the garbage collector. */
  free(): void;
}

const RESTARTED = 'the last goal ended the run for good, so the session starts afresh';

/**
 * `asked` gives the program, for a call whose arguments are in order.
 * @internal
 */
export function openSession(
  asked: (method: Method, goals: Goals, options: object) => ProgramHandle,
  functions: HostFunctions,
): Session {
  let query: QueryHandle | undefined;
  let turn = 0;
  let isFreed = false;
  const reset = () => {
    functions.requireIdle();
    if (query) release(query);
    query = undefined;
    turn += 1;
  };
  const requireOpen = () => {
    functions.requireIdle();
    if (isFreed) throw new TypeError('this session has been freed');
  };
  return {
    ...searches((method, goals, options) => {
      requireOpen();
      const program = asked(method, goals, options);
      return (asking, keep, warn) => {
        requireOpen();
        if (query && !query.ask(asking, keep)) {
          reset();
          warn({ severity: 'warning', message: RESTARTED });
        }
        query ??= program.start(asking, keep);
        const own = ++turn;
        return { query, isLeft: () => own !== turn, end: () => undefined };
      };
    }),
    reset,
    free() {
      reset();
      isFreed = true;
    },
  };
}
