// The operations of a program, as work in slices. Each frees what it starts, however it ends.

import type { ProgramHandle, QueryHandle, TaskHandle } from '../generated/hornbook.js';
import { guarded } from './error.js';
import { Clock, Pause, type Work } from './slices.js';
import type {
  Answer,
  CheckOptions,
  Diagnostic,
  Ending,
  Explanation,
  Goals,
  Proof,
  ProveOptions,
  QueryOptions,
  Report,
  Statistics,
} from './types.js';

type Event = { stream: 'stdout' | 'stderr'; text: string } | { warning: Diagnostic };

export function* answers(program: ProgramHandle, goals: Goals, options: QueryOptions): Work<void, Answer> {
  const query = guarded(() => program.start(asking(goals, options), 'answers'));
  try {
    yield* search<Answer>(query, options, new Clock(options.limits?.timeoutMs));
  } finally {
    query.free();
  }
}

export function* count(program: ProgramHandle, goals: Goals, options: QueryOptions): Work<number> {
  const query = guarded(() => program.start(asking(goals, options), 'count'));
  try {
    yield* search(query, options, new Clock(options.limits?.timeoutMs));
    return (query.statistics() as Statistics).answers;
  } finally {
    query.free();
  }
}

export function* prove(program: ProgramHandle, goals: Goals, options: ProveOptions): Work<Proof> {
  const clock = new Clock(options.limits?.timeoutMs);
  const query = guarded(() => program.start(asking(goals, options), 'proofs'));
  let task: TaskHandle;
  try {
    yield* search(query, options, clock);
    task = guarded(() => query.prove());
  } finally {
    query.free();
  }
  return yield* complete<Proof>(task, clock);
}

export function* check(program: ProgramHandle, document: string, options: CheckOptions): Work<Report> {
  if (typeof document !== 'string') throw new TypeError('the proof document must be a string');
  const task = guarded(() => program.check(document, asking(options.goals, options)));
  return yield* complete<Report>(task, new Clock(options.limits?.timeoutMs));
}

export function whyNot(program: ProgramHandle, goal: string, options: QueryOptions): Explanation {
  if (typeof goal !== 'string') throw new TypeError('the goal must be a string');
  const clock = new Clock(options.limits?.timeoutMs);
  const task = guarded(() => program.whyNot(goal, asking(goal, options)));
  try {
    for (;;) {
      const explanation: Explanation | undefined = clock.expired ? task.giveUp() : clock.slice(task);
      if (explanation) return explanation;
    }
  } finally {
    task.free();
  }
}

function asking(goals: Goals, { limits = {}, maxAnswers, strict, input }: ProveOptions): object {
  const { timeoutMs, ...counts } = limits;
  if (timeoutMs !== undefined && !(timeoutMs >= 0)) throw new RangeError('timeoutMs must be 0 or more');
  const bounds = Object.entries({ ...counts, maxAnswers }).flatMap(([name, bound]) => {
    if (!BOUNDS.includes(name)) throw new TypeError(`there is no limit called ${name}`);
    if (bound === undefined) return [];
    if (!(bound >= 0)) throw new RangeError(`${name} must be 0 or more`);
    return [[name, Math.min(Math.floor(bound), Number.MAX_SAFE_INTEGER)]];
  });
  return {
    ...Object.fromEntries(bounds),
    goals: typeof goals === 'string' ? [goals] : (goals ?? []),
    strict,
    input,
  };
}

const BOUNDS = ['inferences', 'depth', 'iterations', 'memoryMb', 'maxAnswers'];

/** `Item` is `Answer` if the query was started to give answers. */
function* search<Item = never>(query: QueryHandle, options: QueryOptions, clock: Clock): Work<void, Item> {
  const pause = new Pause(() => query.statistics());
  for (;;) {
    let found: Item | Ending | undefined;
    try {
      found = clock.slice(query);
    } finally {
      deliver(query.takeEvents() ?? [], options);
    }
    if (typeof found === 'string') return options.onEnd?.(found as Ending, query.statistics());
    if (found !== undefined) yield found;
    yield pause;
  }
}

function deliver(events: Event[], { onOutput, onWarning }: QueryOptions): void {
  for (const event of events) {
    if ('warning' in event) onWarning?.(event.warning);
    else onOutput?.(event.text, event.stream);
  }
}

function* complete<Result>(task: TaskHandle, clock: Clock): Work<Result> {
  try {
    for (;;) {
      const result: Result | undefined = clock.slice(task);
      if (result !== undefined) return result;
      yield new Pause();
    }
  } finally {
    task.free();
  }
}
