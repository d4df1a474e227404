// The checker's copy of a program. It lives in an instance that the engine cannot reach, and is made from the
// data that the caller gave, when a check first wants it.

import { type ProgramData, type RowChanges, TheoryHandle } from '../generated/hornbook-checker.js';
import { guarded, release } from './error.js';
import { startChecker } from './runtime.js';

/** So much may wait for the checker. A program that is revised for ever, and never checked, must not grow for ever. */
const BACKLOG = { revisions: 256, values: 4_000_000 };

/** `lost`: the checker cannot start on this host, so nothing is kept for it. */
type State =
  | { data: ProgramData }
  | { base: CheckerCopy; changes: RowChanges }
  | { theory: TheoryHandle }
  | { lost: unknown };

/** Else a check would make and keep a copy of each earlier revision that was left to the garbage collector. */
const collected =
  typeof FinalizationRegistry === 'undefined'
    ? undefined
    : new FinalizationRegistry<CheckerCopy>((copy) => copy.letGo());

/** @internal */
export class CheckerCopy {
  #state: State;
  /** Its program, the checks that are about to start, and the revisions that are not yet made from it. */
  #holders = 1;

  constructor(state: State) {
    this.#state = state;
  }

  with(changes: RowChanges): CheckerCopy {
    const revised = new CheckerCopy({ base: this.hold(), changes });
    revised.#shortenBacklog();
    return revised;
  }

  /** Its program holds it until that is freed or collected. */
  belongTo(program: object): void {
    collected?.register(program, this, this);
  }

  /** Its program has been freed. */
  disown(): void {
    collected?.unregister(this);
    this.letGo();
  }

  hold(): this {
    this.#holders += 1;
    return this;
  }

  letGo(): void {
    for (let copy: CheckerCopy | undefined = this; copy && --copy.#holders === 0; ) {
      const state: State = copy.#state;
      copy.#state = { lost: new TypeError('this program has been freed') };
      if ('theory' in state) release(state.theory);
      copy = 'base' in state ? state.base : undefined;
    }
  }

  /** Loads the text or makes one revision, and gives the theory once there is no more to do. */
  advance(): TheoryHandle | undefined {
    const oldest = this.#backlog().at(-1);
    if (oldest) oldest.#make();
    if ('lost' in this.#state) throw this.#state.lost;
    return 'theory' in this.#state ? this.#state.theory : undefined;
  }

  /** What is still to be made, from this one back. */
  #backlog(): CheckerCopy[] {
    const backlog: CheckerCopy[] = [];
    let copy: CheckerCopy = this;
    for (; 'base' in copy.#state; copy = copy.#state.base) backlog.push(copy);
    return 'data' in copy.#state ? [...backlog, copy] : backlog;
  }

  #values(): number {
    if (!('changes' in this.#state)) return 0;
    const { add, remove } = this.#state.changes;
    return [...add, ...remove].reduce((sum, { tape }) => sum + tape.codes.length, 0);
  }

  #shortenBacklog(): void {
    const backlog = this.#backlog();
    let values = backlog.reduce((sum, copy) => sum + copy.#values(), 0);
    for (const [made, oldest] of backlog.reverse().entries()) {
      if (backlog.length - made <= BACKLOG.revisions && values <= BACKLOG.values) return;
      values -= oldest.#values();
      try {
        oldest.#make();
      } catch {
        // Nobody has asked for a check. One that is asked for will meet this error again.
        return;
      }
    }
  }

  /** Its base, if it has one, is made already. */
  #make(): void {
    const state = this.#state;
    if ('data' in state) {
      try {
        startChecker();
      } catch (lost) {
        this.#state = { lost };
        return;
      }
      this.#state = { theory: guarded(() => new TheoryHandle(state.data)) };
    } else if ('base' in state) {
      const base = state.base.#state;
      this.#state = 'theory' in base ? { theory: guarded(() => base.theory.with(state.changes)) } : base;
      state.base.letGo();
    }
  }
}
