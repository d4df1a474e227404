// Readers of JSON that anyone may have written. Each gives a value of its type, or throws.
import type { Limits } from 'hornbook/playground';

export type Reader<T> = (value: unknown) => T;

/** The engine takes no more, since all that it holds must fit in the 4 GB of WebAssembly. */
export const MOST_MEMORY_MB = 1024;

export function fields(value: unknown): Record<string, unknown> {
  if (typeof value !== 'object' || value === null) throw new TypeError('expected an object');
  return value as Record<string, unknown>;
}

export function text(value: unknown): string {
  if (typeof value !== 'string') throw new TypeError('expected a text');
  return value;
}

export function index(value: unknown): number {
  if (typeof value !== 'number' || value !== value >>> 0) throw new TypeError('expected an index');
  return value;
}

export const flag = (value: unknown): boolean => value === true;

export function list<T>(value: unknown, item: Reader<T>): T[] {
  if (!Array.isArray(value)) throw new TypeError('expected a list');
  return value.map(item);
}

export function oneOf<const T>(choices: readonly T[]): Reader<T> {
  return (value) => {
    if (!choices.includes(value as T)) throw new TypeError('expected one of the choices');
    return value as T;
  };
}

function limit(value: unknown): number | undefined {
  if (value == null) return undefined;
  if (!Number.isSafeInteger(value) || Number(value) < 1) throw new TypeError('expected a limit');
  return Number(value);
}

export function limits(value: unknown): Limits {
  const { inferences, depth, iterations, memoryMb, rerunSteps } = fields(value);
  return {
    inferences: limit(inferences),
    depth: limit(depth),
    iterations: limit(iterations),
    memoryMb: Math.min(MOST_MEMORY_MB, limit(memoryMb) ?? MOST_MEMORY_MB),
    rerunSteps: limit(rerunSteps),
  };
}
