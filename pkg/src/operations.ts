// The operations of a program, as work in slices. Each frees what it starts, however it ends.

import type { Asking, CheckHandle, ProgramHandle, QueryHandle } from '../generated/hornbook.js';
import { guarded, HornbookError, release } from './error.js';
import { Clock, Pause, type Work } from './slices.js';
import type {
  Answer,
  CheckOptions,
  Diagnostic,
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

export function* answers(program: ProgramHandle, goals: Goals, options: ListOptions): Work<void, Answer> {
  const clock = new Clock(options.limits?.timeoutMs);
  const query = clock.time(() => program.start(asking(goals, options), 'answers'));
  try {
    yield* search<Answer>(query, options, clock);
  } finally {
    release(query);
  }
}

export function* count(program: ProgramHandle, goals: Goals, options: QueryOptions): Work<number> {
  const clock = new Clock(options.limits?.timeoutMs);
  const query = clock.time(() => program.start(asking(goals, options), 'count'));
  try {
    yield* search(query, options, clock);
    return query.statistics().answers;
  } finally {
    release(query);
  }
}

export function* prove(program: ProgramHandle, goals: Goals, options: ProveOptions): Work<Proof> {
  const clock = new Clock(options.limits?.timeoutMs);
  const query = clock.time(() => program.start(asking(goals, options), 'proofs'));
  let task: CheckHandle;
  try {
    yield* search(query, options, clock);
    task = clock.time((msLeft) => query.prove(msLeft));
  } finally {
    release(query);
  }
  return yield* judge(task, clock);
}

export function* check(program: ProgramHandle, document: string, options: CheckOptions): Work<Report> {
  const clock = new Clock(options.limits?.timeoutMs);
  const task = clock.time(() => program.check(document, asking(options.goals, options)));
  return (yield* judge(task, clock)).report;
}

export function whyNot(program: ProgramHandle, goal: string, options: QueryOptions): Explanation {
  const clock = new Clock(options.limits?.timeoutMs);
  const task = guarded(() => program.whyNot(goal, bounds(options.limits)));
  try {
    for (;;) {
      const explanation = clock.expired ? task.giveUp() : clock.slice(task);
      if (explanation) return explanation;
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
    limits: bounds(limits),
    maxAnswers: whole(maxAnswers),
    strict,
    complete,
    showContradiction,
    input,
  };
}

/** `Item` is `Answer` if the query was started to give answers. */
function* search<Item = never>(query: QueryHandle, options: QueryOptions, clock: Clock): Work<void, Item> {
  const pause = new Pause(() => query.statistics());
  // After a crash the query cannot be asked for its last events or its files.
  let hasCrashed = false;
  try {
    for (;;) {
      let found: object | undefined;
      try {
        found = clock.slice(query);
      } catch (error) {
        hasCrashed = !(error instanceof HornbookError);
        if (!hasCrashed) deliver(query, options);
        throw error;
      }
      deliver(query, options);
      const ending = found ? undefined : query.ending();
      if (ending) return options.onEnd?.(ending, query.statistics());
      if (found) yield found as Item;
      if (!found && query.isAsleep()) yield* clock.nap();
      yield pause;
    }
  } finally {
    if (options.onFile && !hasCrashed)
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

function* judge(task: CheckHandle, clock: Clock): Work<Proof> {
  try {
    for (;;) {
      const checked = clock.slice(task);
      if (checked) {
        const { summary, text, document } = checked;
        return { document, steps: summary.steps, report: { ...summary, text } };
      }
      yield new Pause();
    }
  } finally {
    release(task);
  }
}
