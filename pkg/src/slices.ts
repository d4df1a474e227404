// Every operation is a generator that yields after each slice of work, so that one body serves both
// its synchronous and its asynchronous form.

import { guarded, HornbookError } from './error.js';
import type { AsyncOptions, Statistics } from './types.js';

/** V8 optimises a function only between calls, so even synchronous work returns here this often. */
const FUEL = 10_000;
/** How long asynchronous work holds the event loop. */
const TURN_MS = 8;

/** The end of a slice. A search gives the means to ask how far it has come. */
export class Pause {
  constructor(readonly statistics?: () => Statistics) {}
}

/** A pause while the program sleeps. Synchronous work cannot wait for a timer, and so goes straight on. */
const NAP = new Pause();

/** Gives items of type `Item` on the way to its result. */
export type Work<Result, Item = never> = Generator<Pause | Item, Result, void>;

/** Runs slices, and adds up their time. */
export class Clock {
  #spent = 0;

  constructor(private readonly allowedMs = Number.POSITIVE_INFINITY) {}

  get expired(): boolean {
    return this.#spent > this.allowedMs;
  }

  slice<T>(handle: { advance(fuel: number, msLeft: number): T }): T {
    return this.time((msLeft) => handle.advance(FUEL, msLeft));
  }

  /** Calls the engine, which gives up what it cannot slice once no time is left. */
  time<T>(call: (msLeft: number) => T): T {
    if (this.expired) throw this.#timeout();
    const start = performance.now();
    try {
      return guarded(() => call(this.allowedMs - this.#spent));
    } catch (error) {
      throw error instanceof HornbookError && error.limit === 'timeoutMs' ? this.#timeout() : error;
    } finally {
      this.#spent += performance.now() - start;
    }
  }

  /** The time that a program sleeps counts towards its limit. */
  *nap(): Work<void> {
    const start = performance.now();
    yield NAP;
    this.#spent += performance.now() - start;
  }

  #timeout(): HornbookError {
    const message = `the time limit of ${this.allowedMs} ms was reached`;
    return new HornbookError({ kind: 'limit', limit: 'timeoutMs', message, diagnostics: [] });
  }
}

export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

export function* items<Item>(work: Work<unknown, Item>): Generator<Item, void, void> {
  for (const step of work) if (!(step instanceof Pause)) yield step;
}

export async function finishAsync<Result>(work: Work<Result>, options: AsyncOptions): Promise<Result> {
  return (await itemsAsync(work, options).next()).value;
}

export async function* itemsAsync<Result, Item>(
  work: Work<Result, Item>,
  { signal, onProgress }: AsyncOptions,
): AsyncGenerator<Item, Result, void> {
  try {
    let turnEnds = performance.now() + TURN_MS;
    for (;;) {
      signal?.throwIfAborted();
      const step = work.next();
      if (step.done) return step.value;
      if (!(step.value instanceof Pause)) {
        yield step.value;
      } else if (step.value === NAP) {
        await new Promise((resolve) => setTimeout(resolve, TURN_MS));
      } else if (performance.now() >= turnEnds) {
        if (step.value.statistics) onProgress?.(step.value.statistics());
        await nextTurn();
        turnEnds = performance.now() + TURN_MS;
      }
    }
  } finally {
    work.return(undefined as Result);
  }
}

/** Not `setTimeout`, which browsers delay by 4 ms, and by a second in a hidden tab. */
function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') {
      setImmediate(resolve);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}
