import { ProgramHandle } from '../generated/hornbook.js';
import { checkGoals, checkOptions, checkSource, checkText, type Method } from './arguments.js';
import { release } from './error.js';
import * as operations from './operations.js';
import { init } from './runtime.js';
import { Clock, finish, finishAsync, items, itemsAsync } from './slices.js';
import type {
  Answer,
  AsyncOptions,
  CheckOptions,
  Diagnostic,
  Explanation,
  Goals,
  ListOptions,
  LoadOptions,
  Proof,
  ProveOptions,
  QueryOptions,
  Report,
  SourceFile,
  Syntax,
  TestOptions,
  TestReport,
} from './types.js';

export { HornbookError } from './error.js';
export { init, type WasmSource } from './runtime.js';
export type * from './types.js';

/** A program as loaded. It never changes: each call starts afresh from it. */
export interface Program {
  readonly syntax: Syntax;
  /** What loading found doubtful, such as a variable that is used once. */
  readonly warnings: readonly Diagnostic[];
  /** The first answer, or `undefined` if there is none. Like the other searches, it throws if a contradiction holds. */
  solveOnce(goals?: Goals, options?: QueryOptions): Answer | undefined;
  /** The answers, each found when it is asked for. Leaving the loop frees the search. */
  query(goals?: Goals, options?: ListOptions): Generator<Answer, void, void>;
  /** `query`, giving way to the event loop every few milliseconds. */
  queryAsync(goals?: Goals, options?: ListOptions & AsyncOptions): AsyncGenerator<Answer, void, void>;
  /** How many answers there are. None is kept. */
  count(goals?: Goals, options?: QueryOptions): number;
  countAsync(goals?: Goals, options?: QueryOptions & AsyncOptions): Promise<number>;
  /** Finds the answers, writes their proof, and checks the written text. */
  prove(goals?: Goals, options?: ProveOptions): Proof;
  proveAsync(goals?: Goals, options?: ProveOptions & AsyncOptions): Promise<Proof>;
  /** Checks a proof document against the program. One that does not read fails C3. */
  check(document: string, options?: CheckOptions): Report;
  checkAsync(document: string, options?: CheckOptions & Pick<AsyncOptions, 'signal'>): Promise<Report>;
  /** Explains why a goal has no answer. The search is bounded, so it always ends. */
  whyNot(goal: string, options?: Pick<QueryOptions, 'limits'>): Explanation;
  /** Runs the program's units of tests. The limits hold for each test anew, but `timeoutMs` for all together. */
  test(options?: TestOptions): TestReport;
  testAsync(options?: TestOptions & Pick<AsyncOptions, 'signal'>): Promise<TestReport>;
  /** Frees the program now, without waiting for the garbage collector. */
  free(): void;
}

/**
 * Loads a text, or several files as one program. Loading runs only hooks and conditions.
 * Rejects with a `HornbookError` whose `diagnostics` locate every fault.
 */
export async function load(
  source: string | readonly SourceFile[],
  options: LoadOptions = {},
): Promise<Program> {
  checkSource(source);
  checkOptions('load', options);
  const { syntax, files = [], limits = {} } = options;
  await init();
  const sources = typeof source === 'string' ? [{ name: '<program>', text: source }] : source;
  const loading = { sources: [...sources], files: [...files], syntax, limits: operations.bounds(limits) };
  const clock = new Clock(limits.timeoutMs);
  let handle: ProgramHandle | undefined = clock.time((msLeft) => new ProgramHandle(loading, msLeft));
  /** The program, for a call whose arguments are in order. */
  const asked = (method: Method, goals: Goals, options: object): ProgramHandle => {
    if (!handle) throw new TypeError('this program has been freed');
    checkOptions(method, options);
    checkGoals(goals, 'the goal');
    return handle;
  };
  return {
    syntax: handle.syntax(),
    warnings: handle.warnings(),
    solveOnce(goals, options = {}) {
      const [first] = items(operations.answers(asked('solveOnce', goals, options), goals, options));
      return first;
    },
    query: (goals, options = {}) => items(operations.answers(asked('query', goals, options), goals, options)),
    queryAsync: (goals, options = {}) =>
      itemsAsync(operations.answers(asked('queryAsync', goals, options), goals, options), options),
    count: (goals, options = {}) => finish(operations.count(asked('count', goals, options), goals, options)),
    countAsync: async (goals, options = {}) =>
      finishAsync(operations.count(asked('countAsync', goals, options), goals, options), options),
    prove: (goals, options = {}) => finish(operations.prove(asked('prove', goals, options), goals, options)),
    proveAsync: async (goals, options = {}) =>
      finishAsync(operations.prove(asked('proveAsync', goals, options), goals, options), options),
    check(document, options = {}) {
      checkText(document, 'the proof document');
      return finish(operations.check(asked('check', undefined, options), document, options));
    },
    async checkAsync(document, options = {}) {
      checkText(document, 'the proof document');
      return finishAsync(
        operations.check(asked('checkAsync', undefined, options), document, options),
        options,
      );
    },
    whyNot(goal, options = {}) {
      checkText(goal, 'the goal');
      return operations.whyNot(asked('whyNot', goal, options), goal, options);
    },
    test: (options = {}) => finish(operations.test(asked('test', undefined, options), options)),
    testAsync: async (options = {}) =>
      finishAsync(operations.test(asked('testAsync', undefined, options), options), options),
    free() {
      if (handle) release(handle);
      handle = undefined;
    },
  };
}
