// The operations of a program, as work in slices. Each frees what it starts, however it ends.

import type { ProgramHandle, QueryHandle, TaskHandle } from '../generated/hornbook.js';
import { guarded, HornbookError, release } from './error.js';
import { Clock, Pause, type Work } from './slices.js';
import type {
  Answer,
  CheckOptions,
  Diagnostic,
  Ending,
  Explanation,
  Goals,
  ListOptions,
  Proof,
  ProveOptions,
  QueryOptions,
  Report,
  Statistics,
} from './types.js';

type Event = { stream: 'stdout' | 'stderr'; text: string } | { warning: Diagnostic };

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
    return (query.statistics() as Statistics).answers;
  } finally {
    release(query);
  }
}

export function* prove(program: ProgramHandle, goals: Goals, options: ProveOptions): Work<Proof> {
  const clock = new Clock(options.limits?.timeoutMs);
  const query = clock.time(() => program.start(asking(goals, options), 'proofs'));
  let task: TaskHandle;
  try {
    yield* search(query, options, clock);
    task = clock.time((msLeft) => query.prove(msLeft));
  } finally {
    release(query);
  }
  return yield* complete<Proof>(task, clock);
}

export function* check(program: ProgramHandle, document: string, options: CheckOptions): Work<Report> {
  const clock = new Clock(options.limits?.timeoutMs);
  const task = clock.time(() => program.check(document, asking(options.goals, options)));
  return yield* complete<Report>(task, clock);
}

export function whyNot(program: ProgramHandle, goal: string, options: QueryOptions): Explanation {
  const clock = new Clock(options.limits?.timeoutMs);
  const task = guarded(() => program.whyNot(goal, asking(goal, options)));
  try {
    for (;;) {
      const explanation: Explanation | undefined = clock.expired ? task.giveUp() : clock.slice(task);
      if (explanation) return explanation;
    }
  } finally {
    release(task);
  }
}

/** A bound as the engine takes it. */
export function whole(bound: number | undefined): number | undefined {
  return bound === undefined ? undefined : Math.min(Math.floor(bound), Number.MAX_SAFE_INTEGER);
}

function asking(goals: Goals, options: ProveOptions): object {
  const { limits = {}, maxAnswers, strict, showContradiction, input } = options;
  return {
    goals: typeof goals === 'string' ? [goals] : (goals ?? []),
    inferences: whole(limits.inferences),
    depth: whole(limits.depth),
    iterations: whole(limits.iterations),
    memoryMb: whole(limits.memoryMb),
    maxAnswers: whole(maxAnswers),
    strict,
    showContradiction,
    input,
  };
}

/** `Item` is `Answer` if the query was started to give answers. */
function* search<Item = never>(query: QueryHandle, options: QueryOptions, clock: Clock): Work<void, Item> {
  const pause = new Pause(() => query.statistics());
  for (;;) {
    let found: Item | Ending | undefined;
    try {
      found = clock.slice(query);
    } catch (error) {
      // After a crash the query cannot be asked for its last events.
      if (error instanceof HornbookError) deliver(query, options);
      throw error;
    }
    deliver(query, options);
    if (typeof found === 'string') return options.onEnd?.(found as Ending, query.statistics());
    if (found !== undefined) yield found;
    yield pause;
  }
}

function deliver(query: QueryHandle, { onOutput, onWarning = warnOnConsole }: QueryOptions): void {
  for (const event of (query.takeEvents() ?? []) as Event[]) {
    if ('warning' in event) onWarning(event.warning);
    else onOutput?.(event.text, event.stream);
  }
}

function warnOnConsole({ severity, message, location }: Diagnostic): void {
  const place = location ? `${location.file}:${location.line}:${location.column}: ` : '';
  console.warn(`hornbook: ${place}${severity}: ${message}`);
}

function* complete<Result>(task: TaskHandle, clock: Clock): Work<Result> {
  try {
    for (;;) {
      const result: Result | undefined = clock.slice(task);
      if (result !== undefined) return result;
      yield new Pause();
    }
  } finally {
    release(task);
  }
}
