// Goals asked one after another, on one search that outlasts each of them.

import type { ProgramHandle, QueryHandle } from '../generated/hornbook.js';
import { release } from './error.js';
import type { Starter } from './operations.js';

/** @internal */
export class Dialogue {
  #query: QueryHandle | undefined;
  #turn = 0;

  starter(program: ProgramHandle): Starter {
    return (asking, keep, warn) => {
      if (this.#query && !this.#query.ask(asking, keep)) {
        this.reset();
        warn({ severity: 'warning', message: 'the last goal ended the run for good, so the session starts afresh' });
      }
      this.#query ??= program.start(asking, keep);
      const turn = ++this.#turn;
      return { query: this.#query, isLeft: () => turn !== this.#turn, end: () => undefined };
    };
  }

  reset(): void {
    if (this.#query) release(this.#query);
    this.#query = undefined;
    this.#turn += 1;
  }
}
