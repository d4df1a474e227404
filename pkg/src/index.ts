import { ProgramHandle } from '../generated/hornbook.js';
import {
  checkGoals,
  checkNoOptions,
  checkOptions,
  checkSource,
  checkText,
  type Method,
} from './arguments.js';
import { CheckerCopy } from './checker.js';
import { guarded, release } from './error.js';
import { HostFunctions, tables } from './given.js';
import * as operations from './operations.js';
import { init } from './runtime.js';
import { type Searches, searches } from './searches.js';
import { openSession, type Session } from './session.js';
import { Clock, finish, finishAsync } from './slices.js';
import { withTree } from './tree.js';
import type {
  AsyncOptions,
  Changes,
  CheckOptions,
  Diagnostic,
  ExplainOptions,
  Explanation,
  Goals,
  LoadOptions,
  Proof,
  ProveOptions,
  Report,
  SourceFile,
  Syntax,
  TestOptions,
  TestReport,
} from './types.js';

export { HornbookError } from './error.js';
export { type InitOptions, init, type WasmSource } from './runtime.js';
export type { Searches } from './searches.js';
export type { Session } from './session.js';
export type * from './types.js';
export { date, dateText, decimal, decimalText } from './values.js';

/** A program as loaded. It never changes: each call starts afresh from it. */
export interface Program extends Searches {
  readonly syntax: Syntax;
  /** What loading found doubtful, such as a variable that is used once. */
  readonly warnings: readonly Diagnostic[];
  /** A program with other rows. This one stays as it was. */
  with(changes: Changes): Program;
  /** A top level, in which each goal sees what the earlier ones have changed. */
  session(): Session;
  /** Finds the answers, writes their proof, and checks the written text. */
  prove(goals?: Goals, options?: ProveOptions): Proof;
  proveAsync(goals?: Goals, options?: ProveOptions & AsyncOptions): Promise<Proof>;
  /** Checks a proof document against the program. One that does not read fails C3. */
  check(document: string, options?: CheckOptions): Report;
  checkAsync(document: string, options?: CheckOptions & Pick<AsyncOptions, 'signal'>): Promise<Report>;
  /** Explains the first answer of a goal, with its negations and sums opened; or why there is none. */
  why(goal: string, options?: ExplainOptions): Explanation;
  /** Explains why a goal has no answer. The search is bounded, so it always ends. */
  whyNot(goal: string, options?: ExplainOptions): Explanation;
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
  const [facts, functions] = [tables(options.facts, 'facts'), new HostFunctions(options.functions)];
  await init();
  const sources = typeof source === 'string' ? [{ name: '<program>', text: source }] : copied(source);
  const data = { sources, files: copied(files), facts, functions: functions.names };
  const loading = { ...data, syntax, limits: operations.bounds(limits) };
  const clock = new Clock(limits.timeoutMs);
  const handle = clock.time((msLeft) => new ProgramHandle(loading, functions.callbacks, msLeft));
  return programOf(
    handle,
    new CheckerCopy({ data: { ...data, syntax: syntax ?? handle.syntax() } }),
    functions,
  );
}

/** The checker reads them later, when the caller may have changed its own. */
const copied = (files: readonly SourceFile[]) => Array.from(files, ({ name, text }) => ({ name, text }));

function programOf(loaded: ProgramHandle, copy: CheckerCopy, functions: HostFunctions): Program {
  let handle: ProgramHandle | undefined = loaded;
  copy.belongTo(loaded);
  /** The program, for a call whose arguments are in order. */
  const asked = (method: Method, goals: Goals, options: object): ProgramHandle => {
    functions.requireIdle();
    if (!handle) throw new TypeError('this program has been freed');
    checkOptions(method, options);
    checkGoals(goals, 'the goal');
    return handle;
  };
  const proved = (proof: Omit<Proof, 'tree'>, { complete = false }: ProveOptions): Proof =>
    withTree(proof, () => guarded(() => asked('prove', undefined, {}).proofTree(proof.document, complete)));
  const explain = (method: 'why' | 'whyNot', goal: string, options: ExplainOptions = {}): Explanation => {
    checkText(goal, 'the goal');
    return operations.explain(asked(method, goal, options), method, goal, options);
  };
  return {
    syntax: handle.syntax(),
    warnings: handle.warnings(),
    ...searches((method, goals, options) => operations.afresh(asked(method, goals, options))),
    with(changes) {
      const program = asked('with', undefined, changes);
      const { add, remove, limits } = changes;
      const revising = {
        add: tables(add, 'add'),
        remove: tables(remove, 'remove'),
        limits: operations.bounds(limits),
      };
      return programOf(
        new Clock(limits?.timeoutMs).time((msLeft) => program.with(revising, msLeft)),
        copy.with(revising),
        functions,
      );
    },
    session(options?: unknown) {
      checkNoOptions('session', options);
      return openSession(asked, functions);
    },
    prove: (goals, options = {}) =>
      proved(finish(operations.prove(asked('prove', goals, options), copy, goals, options)), options),
    proveAsync: async (goals, options = {}) =>
      proved(
        await finishAsync(
          operations.prove(asked('proveAsync', goals, options), copy, goals, options),
          options,
        ),
        options,
      ),
    check(document, options = {}) {
      checkText(document, 'the proof document');
      return finish(operations.check(asked('check', undefined, options), copy, document, options));
    },
    async checkAsync(document, options = {}) {
      checkText(document, 'the proof document');
      return finishAsync(
        operations.check(asked('checkAsync', undefined, options), copy, document, options),
        options,
      );
    },
    why: (goal, options) => explain('why', goal, options),
    whyNot: (goal, options) => explain('whyNot', goal, options),
    test: (options = {}) => finish(operations.test(asked('test', undefined, options), options)),
    testAsync: async (options = {}) =>
      finishAsync(operations.test(asked('testAsync', undefined, options), options), options),
    free() {
      functions.requireIdle();
      if (!handle) return;
      release(handle);
      copy.disown();
      handle = undefined;
    },
  };
}
