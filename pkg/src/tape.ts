// Values on their way into the engine: checked, and written in postfix order for src/wasm/given.rs.

import type { Tape } from '../generated/hornbook.js';
import { checkText } from './arguments.js';

const MAX_DEPTH = 10_000;
/** Of one value, counting a part that repeats each time. */
const MAX_PARTS = 5_000_000;

/** A list or compound whose parts are being written. */
interface Open {
  value: object;
  parts: readonly unknown[];
  written: number;
  code: 'l' | 'c' | 'p';
  name?: string;
}

/** @internal */
export class TapeWriter {
  readonly #codes: string[] = [];
  readonly #numbers: number[] = [];
  readonly #texts: string[] = [];

  get tape(): Tape {
    return { codes: this.#codes.join(''), numbers: this.#numbers, texts: this.#texts };
  }

  /** `place` names the value in an error. */
  write(value: unknown, place: () => string): void {
    try {
      this.#writeWhole(value);
    } catch (error) {
      if (error instanceof Refusal) throw new error.Kind(`${place()} ${error.message}`);
      throw error;
    }
  }

  #writeWhole(value: unknown): void {
    const first = this.#begin(value, 'is');
    if (!first) return;
    const path = [first];
    let parts = 0;
    for (let open = path.at(-1); open; open = path.at(-1)) {
      if (open.written === open.parts.length) {
        this.#codes.push(open.code);
        this.#numbers.push(open.code === 'p' ? open.written - 1 : open.written);
        if (open.name !== undefined) this.#texts.push(open.name);
        path.pop();
        continue;
      }
      const inner = this.#begin(open.parts[open.written++], 'holds');
      if (inner) path.push(inner);
      if (++parts > MAX_PARTS || path.length > MAX_DEPTH) throw tooLarge(path);
    }
  }

  /** Writes a value that has no parts, and opens one that has. */
  #begin(value: unknown, verb: Verb): Open | undefined {
    if (typeof value === 'string') this.#text('a', value, verb);
    else if (typeof value === 'boolean') this.#text('a', String(value), verb);
    else if (typeof value === 'bigint') this.#rational(value, 1, verb);
    else if (typeof value === 'number') this.#number(Number.isSafeInteger(value) ? 'i' : 'f', value, verb);
    else if (Array.isArray(value)) return { value, parts: value, written: 0, code: 'l' };
    else if (typeof value === 'object' && value && 'type' in value) return this.#beginTagged(value, verb);
    else throw new Refusal(`${verb} ${describe(value)}`);
    return undefined;
  }

  #beginTagged(value: Record<string, unknown>, verb: Verb): Open | undefined {
    const { type, name, args, text, items, tail } = value;
    if (type === 'compound' && typeof name === 'string' && Array.isArray(args) && args.length > 0)
      return { value, parts: args, written: 0, code: 'c', name: unicode(name, verb) };
    if (type === 'partial' && Array.isArray(items))
      return { value, parts: [...items, tail], written: 0, code: 'p' };
    if (type === 'string' && typeof text === 'string') this.#text('s', text, verb);
    else if (type === 'variable' && typeof name === 'string') this.#text('v', name, verb);
    else if (type === 'float' && typeof value.value === 'number') this.#number('f', value.value, verb);
    else if (type === 'rational') this.#rational(value.numerator, value.denominator, verb);
    else if (typeof type === 'string' && Object.hasOwn(FORMS, type))
      throw new Refusal(`${verb} a term that is not of the form { type: '${type}', ${FORMS[type]} }`);
    else throw new Refusal(`${verb} an object whose type is none of ${Object.keys(FORMS).join(', ')}`);
    return undefined;
  }

  #text(code: string, text: string, verb: Verb): void {
    this.#codes.push(code);
    this.#texts.push(unicode(text, verb));
  }

  #number(code: string, value: number, verb: Verb): void {
    if (Number.isNaN(value)) throw new Refusal(`${verb} NaN`);
    this.#codes.push(code);
    this.#numbers.push(value);
  }

  #rational(numerator: unknown, denominator: unknown, verb: Verb): void {
    const isInteger = (part: unknown) => typeof part === 'bigint' || Number.isSafeInteger(part);
    if (!isInteger(numerator) || !isInteger(denominator) || !denominator)
      throw new Refusal(`${verb} a rational whose parts are not two integers, the second other than 0`);
    this.#codes.push('r');
    this.#texts.push(String(numerator), String(denominator));
  }
}

type Verb = 'is' | 'holds';

const FORMS: Readonly<Record<string, string>> = {
  compound: 'name, args: [first, ...]',
  rational: 'numerator, denominator',
  float: 'value',
  string: 'text',
  variable: 'name',
  partial: 'items, tail',
};

/** What is wrong with a value, without saying which value. */
class Refusal extends Error {
  constructor(
    message: string,
    readonly Kind: ErrorConstructor = TypeError,
  ) {
    super(message);
  }
}

function unicode(text: string, verb: Verb): string {
  try {
    checkText(text, `${verb} a string that`);
  } catch (error) {
    throw new Refusal((error as Error).message);
  }
  return text;
}

function describe(value: unknown): string {
  if (value === undefined || value === null) return `${value}, which is no term`;
  if (value instanceof Date)
    return "a Date, whose day depends on the time zone: give date('2026-01-31'), or a number";
  return typeof value === 'object' ? 'an object that is no term' : `a ${typeof value}, which is no term`;
}

function tooLarge(path: readonly Open[]): Refusal {
  if (new Set(path.map((open) => open.value)).size < path.length)
    return new Refusal('is cyclic: it contains itself');
  const excess =
    path.length > MAX_DEPTH ? `is nested more than ${MAX_DEPTH} deep` : `has more than ${MAX_PARTS} parts`;
  return new Refusal(excess, RangeError);
}
