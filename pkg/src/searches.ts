// The searches that a program and a session both offer.

import type { Method } from './arguments.js';
import * as operations from './operations.js';
import { finish, finishAsync, items, itemsAsync } from './slices.js';
import type { Answer, AsyncOptions, Goals, ListOptions, QueryOptions } from './types.js';

export interface Searches {
  /** The first answer, or `undefined` if there is none. Like the other searches, it throws if a contradiction holds. */
  solveOnce(goals?: Goals, options?: QueryOptions): Answer | undefined;
  /** The answers, each found when it is asked for. Leaving the loop frees the search. */
  query(goals?: Goals, options?: ListOptions): Generator<Answer, void, void>;
  /** `query`, giving way to the event loop every few milliseconds. */
  queryAsync(goals?: Goals, options?: ListOptions & AsyncOptions): AsyncGenerator<Answer, void, void>;
  /** How many answers there are. None is kept. */
  count(goals?: Goals, options?: QueryOptions): number;
  countAsync(goals?: Goals, options?: QueryOptions & AsyncOptions): Promise<number>;
}

/**
 * `starter` checks the arguments of a call.
 * @internal
 */
export function searches(
  starter: (method: Method, goals: Goals, options: object) => operations.Starter,
): Searches {
  return {
    solveOnce(goals, options = {}) {
      const [first] = items(operations.answers(starter('solveOnce', goals, options), goals, options));
      return first;
    },
    query: (goals, options = {}) =>
      items(operations.answers(starter('query', goals, options), goals, options)),
    queryAsync: (goals, options = {}) =>
      itemsAsync(operations.answers(starter('queryAsync', goals, options), goals, options), options),
    count: (goals, options = {}) =>
      finish(operations.count(starter('count', goals, options), goals, options)),
    countAsync: async (goals, options = {}) =>
      finishAsync(operations.count(starter('countAsync', goals, options), goals, options), options),
  };
}
