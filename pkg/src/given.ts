// Bindings, rows and functions, as the engine takes them.

import type { FunctionName, Rows, Tape } from '../generated/hornbook.js';
import { checkText } from './arguments.js';
import { noteThrown } from './error.js';
import { TapeWriter } from './tape.js';
import type { Bindings, Facts, Functions, Term } from './types.js';

const MAX_ARITY = 4096;

function signature(key: string, option: string): FunctionName {
  checkText(key, `a key of ${option}`);
  const [, name, arity] = /^(.+)\/(0|[1-9]\d*)$/s.exec(key) ?? [];
  if (name === undefined)
    throw new TypeError(
      `the key '${key}' of ${option} must be a name and a number of arguments, such as 'owner/2'`,
    );
  if (Number(arity) > MAX_ARITY) throw new RangeError(`${key} has more than ${MAX_ARITY} arguments`);
  return { name, arity: Number(arity) };
}

/** @internal */
export function bound(bindings: Bindings = {}): { names: string[]; values: Tape } {
  const [entries, writer] = [Object.entries(bindings), new TapeWriter()];
  for (const [name, value] of entries) {
    checkText(name, 'the name of a binding');
    writer.write(value, () => `the binding of ${name}`);
  }
  return { names: entries.map(([name]) => name), values: writer.tape };
}

/** @internal */
export function tables(facts: Facts = {}, option: string): Rows[] {
  return Object.entries(facts).map(([key, rows]) => {
    const { name, arity } = signature(key, option);
    if (!Array.isArray(rows)) throw new TypeError(`the rows of ${key} must be an array of arrays`);
    const writer = new TapeWriter();
    for (const [index, row] of rows.entries()) {
      const place = () => `row ${index + 1} of ${key} (index ${index})`;
      if (!Array.isArray(row)) throw new TypeError(`${place()} must be an array`);
      if (row.length !== arity)
        throw new TypeError(
          `${place()} has ${row.length} ${row.length === 1 ? 'value' : 'values'}, not ${arity}`,
        );
      for (const [column, value] of row.entries())
        writer.write(value, () => `value ${column + 1} in ${place()}`);
    }
    return { name, arity, count: rows.length, tape: writer.tape };
  });
}

/**
 * The functions of a program, and of those that `with` makes from it. Nothing is thrown through the engine.
 * @internal
 */
export class HostFunctions {
  readonly names: FunctionName[] = [];
  readonly callbacks: ((inputs: Term[]) => Tape | string)[] = [];
  #isRunning = false;

  constructor(functions: Functions = {}) {
    for (const [key, function_] of Object.entries(functions)) {
      this.names.push(signature(key, 'functions'));
      if (typeof function_ !== 'function') throw new TypeError(`${key} in functions must be a function`);
      this.callbacks.push((inputs) => this.#call(() => function_(...inputs)));
    }
  }

  /** The search that called a function is in the middle of a step, and holds the program. */
  requireIdle(): void {
    if (this.#isRunning) throw new TypeError('a program cannot be used from inside one of its own functions');
  }

  #call(function_: () => unknown): Tape | string {
    const [wasRunning, writer] = [this.#isRunning, new TapeWriter()];
    this.#isRunning = true;
    try {
      const result = function_();
      if (typeof (result as PromiseLike<unknown> | undefined)?.then === 'function') {
        // Nobody else can handle its rejection, which would end a Node process.
        Promise.resolve(result).catch(() => {});
        return 'it returned a promise, and a function must give its result at once';
      }
      if (result !== undefined) writer.write(result, () => 'its result');
      return writer.tape;
    } catch (thrown) {
      return noteThrown(thrown);
    } finally {
      this.#isRunning = wasRunning;
    }
  }
}
