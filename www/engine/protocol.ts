// The messages between the page and a worker. Objects that live in the engine's memory cross as handles.
import type { PlaygroundHandle, Started } from 'hornbook/playground';
import type { readFile } from './decoder.ts';

export type Playground = PlaygroundHandle & { readFile: typeof readFile };

/** The handle of the playground itself. */
export const ROOT = 0;

/** A worker's first message. If it holds a starter, another with the whole module follows. */
export interface Delivery {
  module: WebAssembly.Module;
  isStarter: boolean;
}

/** From a worker whose starter cannot answer the call. It waits. */
export const NEEDS_WHOLE = 'needs the whole module';

export interface Call {
  id: number;
  handle: number;
  member: string;
  args: unknown[];
}

export type Reply =
  | { id: number; value: unknown }
  /** `fatal`: the engine's memory can no longer be trusted. */
  | { id: number; error: string; fatal: boolean };

export interface Resident {
  free(): void;
}

type Sent<T> = T extends Resident
  ? Remote<T>
  : T extends { ok: true; value: infer Value }
    ? Extract<Started<Sent<Value>>, { ok: true }>
    : T;

/** `T` as the page sees it: every member is an asynchronous call. */
export type Remote<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Sent<Awaited<Result>>>
    : never;
};

/** Replaces the object in a result that has the member `key`: the result itself, or a `Started` value. */
export function exchange(result: unknown, key: string, replace: (object: object) => unknown): unknown {
  if (typeof result !== 'object' || result === null) return result;
  if (key in result) return replace(result);
  return 'ok' in result && 'value' in result
    ? { ...result, value: exchange(result.value, key, replace) }
    : result;
}
