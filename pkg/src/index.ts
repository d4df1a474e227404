import { ProgramHandle } from '../generated/hornbook.js';
import { guarded } from './error.js';
import * as operations from './operations.js';
import { init } from './runtime.js';
import { finish, finishAsync, items, itemsAsync } from './slices.js';
import type {
  Answer,
  AsyncOptions,
  CheckOptions,
  Diagnostic,
  Explanation,
  Goals,
  LoadOptions,
  Proof,
  ProveOptions,
  QueryOptions,
  Report,
  SourceFile,
  Syntax,
} from './types.js';

export { HornbookError } from './error.js';
export { init, type WasmSource } from './runtime.js';
export type * from './types.js';

/** A program as loaded. It never changes: each call starts afresh from it. */
export interface Program {
  readonly syntax: Syntax;
  /** What loading found doubtful, such as a variable that is used once. */
  readonly warnings: readonly Diagnostic[];
  /** The first answer, or `undefined` if there is none. */
  solveOnce(goals?: Goals, options?: QueryOptions): Answer | undefined;
  /** The answers, each found when it is asked for. Leaving the loop frees the search. */
  query(goals?: Goals, options?: QueryOptions): Generator<Answer, void, void>;
  /** `query`, giving way to the event loop every few milliseconds. */
  queryAsync(goals?: Goals, options?: QueryOptions & AsyncOptions): AsyncGenerator<Answer, void, void>;
  /** How many answers there are. None is kept. */
  count(goals?: Goals, options?: QueryOptions): number;
  countAsync(goals?: Goals, options?: QueryOptions & AsyncOptions): Promise<number>;
  /** Finds the answers, writes their proof, and checks the written text. */
  prove(goals?: Goals, options?: ProveOptions): Proof;
  proveAsync(goals?: Goals, options?: ProveOptions & AsyncOptions): Promise<Proof>;
  /** Checks a proof document without running the program. One that does not read fails C3. */
  check(document: string, options?: CheckOptions): Report;
  /** Explains why a goal has no answer. The search is bounded, so it always ends. */
  whyNot(goal: string, options?: Pick<QueryOptions, 'limits'>): Explanation;
  /** Frees the program now, without waiting for the garbage collector. */
  free(): void;
}

/**
 * Loads a text, or several files as one program. Loading runs nothing.
 * Rejects with a `HornbookError` whose `diagnostics` locate every fault.
 */
export async function load(
  source: string | readonly SourceFile[],
  { syntax, files = [] }: LoadOptions = {},
): Promise<Program> {
  if (typeof source !== 'string' && !Array.isArray(source)) {
    throw new TypeError('the program must be a string, or an array of { name, text }');
  }
  await init();
  const sources = typeof source === 'string' ? [{ name: '<program>', text: source }] : source;
  let handle: ProgramHandle | undefined = guarded(() => new ProgramHandle({ sources, files, syntax }));
  const live = (): ProgramHandle => {
    if (!handle) throw new TypeError('this program has been freed');
    return handle;
  };
  return {
    syntax: handle.syntax(),
    warnings: handle.warnings(),
    solveOnce(goals, options = {}) {
      const [first] = items(operations.answers(live(), goals, options));
      return first;
    },
    query: (goals, options = {}) => items(operations.answers(live(), goals, options)),
    queryAsync: (goals, options = {}) => itemsAsync(operations.answers(live(), goals, options), options),
    count: (goals, options = {}) => finish(operations.count(live(), goals, options)),
    countAsync: async (goals, options = {}) => finishAsync(operations.count(live(), goals, options), options),
    prove: (goals, options = {}) => finish(operations.prove(live(), goals, options)),
    proveAsync: async (goals, options = {}) => finishAsync(operations.prove(live(), goals, options), options),
    check: (document, options = {}) => finish(operations.check(live(), document, options)),
    whyNot: (goal, options = {}) => operations.whyNot(live(), goal, options),
    free() {
      handle?.free();
      handle = undefined;
    },
  };
}
