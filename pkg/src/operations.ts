// The operations of a program, as work in slices. Each frees what it starts, however it ends.

import type { Asking, Keep, ProgramHandle, QueryHandle } from '../generated/hornbook.js';
import type { CheckerCopy } from './checker.js';
import { guarded, HornbookError, release } from './error.js';
import { bound } from './given.js';
import { Clock, Pause, type Work } from './slices.js';
import { treeOf } from './tree.js';
import type {
  Answer,
  CheckOptions,
  Diagnostic,
  ExplainOptions,
  Explanation,
  Goals,
  ListOptions,
  Proof,
  ProveLimits,
  ProveOptions,
  QueryOptions,
  Report,
  TestOptions,
  TestReport,
  TestResult,
} from './types.js';

/** A search that has begun. */
interface Started {
  query: QueryHandle;
  /** Whether a later goal of its session has taken its place. */
  isLeft(): boolean;
  end(): void;
}

export type Starter = (asking: Asking, keep: Keep, warn: (warning: Diagnostic) => void) => Started;

export function afresh(program: ProgramHandle): Starter {
  return (asking, keep) => {
    const query = program.start(asking, keep);
    return { query, isLeft: () => false, end: () => release(query) };
  };
}

function begin(start: Starter, keep: Keep, asked: Asking, options: ProveOptions, clock: Clock): Started {
  return clock.time(() => start(asked, keep, options.onWarning ?? warnOnConsole));
}

/** The bindings are read at once, though the search waits for its first answer to be asked for. */
export function answers(start: Starter, goals: Goals, options: ListOptions): Work<void, Answer> {
  return answersTo(start, asking(goals, options), options);
}

function* answersTo(start: Starter, asked: Asking, options: ListOptions): Work<void, Answer> {
  const clock = new Clock(options.limits?.timeoutMs);
  const started = begin(start, 'answers', asked, options, clock);
  try {
    yield* search<Answer>(started, options, clock);
  } finally {
    started.end();
  }
}

export function* count(start: Starter, goals: Goals, options: QueryOptions): Work<number> {
  const clock = new Clock(options.limits?.timeoutMs);
  const started = begin(start, 'count', asking(goals, options), options, clock);
  let answers = 0;
  // Taken before the caller's own `onEnd`, which may ask its session another goal.
  const onEnd: QueryOptions['onEnd'] = (ending, statistics) => {
    answers = statistics.answers;
    options.onEnd?.(ending, statistics);
  };
  try {
    yield* search(started, { ...options, onEnd }, clock);
    return answers;
  } finally {
    started.end();
  }
}

export function* prove(
  program: ProgramHandle,
  copy: CheckerCopy,
  goals: Goals,
  options: ProveOptions,
): Work<Omit<Proof, 'tree'>> {
  const clock = new Clock(options.limits?.timeoutMs);
  const asked = asking(goals, options);
  const started = begin(afresh(program), 'proofs', asked, options, clock);
  // The program may be freed while its search goes on.
  copy.hold();
  try {
    let document: string;
    try {
      yield* search(started, options, clock);
      document = clock.time((msLeft) => started.query.document(msLeft));
    } finally {
      started.end();
    }
    const report = yield* judge(copy, document, asked, clock);
    return { document, steps: report.steps, report };
  } finally {
    copy.letGo();
  }
}

export function* check(
  program: ProgramHandle,
  copy: CheckerCopy,
  document: string,
  options: CheckOptions,
): Work<Report> {
  const clock = new Clock(options.limits?.timeoutMs);
  const asked = asking(options.goals, options);
  clock.time(() => program.readGoals(asked));
  copy.hold();
  try {
    return yield* judge(copy, document, asked, clock);
  } finally {
    copy.letGo();
  }
}

export function explain(
  program: ProgramHandle,
  method: 'why' | 'whyNot',
  goal: string,
  options: ExplainOptions,
): Explanation {
  const clock = new Clock(options.limits?.timeoutMs);
  const task = guarded(() =>
    program.explain(asking(goal, options), method === 'why', options.nearMisses ?? true),
  );
  try {
    for (;;) {
      const explanation = clock.expired ? task.giveUp() : clock.slice(task);
      if (!explanation) continue;
      const { lines, ...words } = explanation;
      return { ...words, tree: treeOf(lines) };
    }
  } finally {
    release(task);
  }
}

export function* test(program: ProgramHandle, options: TestOptions): Work<TestReport> {
  const { limits, onResult, onWarning = warnOnConsole } = options;
  const clock = new Clock(limits?.timeoutMs);
  const run = clock.time(() => program.test({ ...bounds(limits), testSeconds: whole(limits?.testSeconds) }));
  const tests: TestResult[] = [];
  try {
    for (;;) {
      const result = clock.slice(run);
      for (const event of run.takeEvents() ?? []) if ('warning' in event) onWarning(event.warning);
      if (result) {
        tests.push(result);
        onResult?.(result);
      }
      const summary = run.summary();
      if (summary) return { ...summary, tests };
      yield new Pause();
    }
  } finally {
    release(run);
  }
}

function whole(bound: number | undefined): number | undefined {
  return bound === undefined ? undefined : Math.min(Math.floor(bound), Number.MAX_SAFE_INTEGER);
}

/** The limits as the engine takes them. */
export function bounds({
  inferences,
  depth,
  iterations,
  memoryMb,
  rerunSteps,
}: ProveLimits = {}): ProveLimits {
  return {
    inferences: whole(inferences),
    depth: whole(depth),
    iterations: whole(iterations),
    memoryMb: whole(memoryMb),
    rerunSteps: whole(rerunSteps),
  };
}

function asking(goals: Goals, options: ProveOptions): Asking {
  const { limits, maxAnswers, strict, complete, showContradiction, input } = options;
  return {
    goals: typeof goals === 'string' ? [goals] : [...(goals ?? [])],
    bindings: bound(options.bindings),
    limits: bounds(limits),
    maxAnswers: whole(maxAnswers),
    strict,
    complete,
    showContradiction,
    input,
  };
}

/** `Item` is `Answer` if the query was started to give answers. */
function* search<Item = never>(
  { query, isLeft }: Started,
  options: QueryOptions,
  clock: Clock,
): Work<void, Item> {
  const pause = new Pause(() => {
    requireTurn();
    return query.statistics();
  });
  // After a crash the query cannot be asked for its last events or its files.
  let hasCrashed = false;
  const requireTurn = () => {
    if (isLeft()) throw new TypeError('this goal was left: its session has been asked another, or reset');
  };
  try {
    for (;;) {
      requireTurn();
      let found: object | undefined;
      try {
        found = clock.slice(query);
      } catch (error) {
        hasCrashed = !(error instanceof HornbookError);
        if (!hasCrashed) deliver(query, options);
        throw error;
      }
      deliver(query, options);
      requireTurn();
      const ending = found ? undefined : query.ending();
      if (ending) return options.onEnd?.(ending, query.statistics());
      if (found) yield found as Item;
      if (!found && query.isAsleep()) yield* clock.nap();
      yield pause;
    }
  } finally {
    if (options.onFile && !hasCrashed && !isLeft())
      for (const [name, content] of query.writtenFiles()) options.onFile(name, content);
  }
}

function deliver(query: QueryHandle, { onOutput, onWarning = warnOnConsole }: QueryOptions): void {
  for (const event of query.takeEvents() ?? []) {
    if ('warning' in event) onWarning(event.warning);
    else onOutput?.(event.text, event.stream);
  }
}

function warnOnConsole({ severity, message, location }: Diagnostic): void {
  const place = location ? `${location.file}:${location.line}:${location.column}: ` : '';
  console.warn(`hornbook: ${place}${severity}: ${message}`);
}

function* judge(copy: CheckerCopy, document: string, asked: Asking, clock: Clock): Work<Report> {
  // Loading had limits of its own, so the checker's does not count towards those of this call.
  let theory = copy.advance();
  for (; !theory; theory = copy.advance()) yield new Pause();
  const task = clock.time(() => theory.check(document, asked));
  try {
    for (;;) {
      const checked = clock.slice(task);
      if (checked) return { ...checked.summary, text: checked.text };
      yield new Pause();
    }
  } finally {
    release(task);
  }
}
