import type { Diagnostic, Fault, FaultKind, LimitName } from '../generated/hornbook.js';

export class HornbookError extends Error {
  override readonly name = 'HornbookError';
  /**
   * `invalid`: the program or a goal does not read. `uncaught`: the program raised an exception.
   * `contradiction`: one holds, so the goal was not asked.
   */
  readonly kind: FaultKind;
  readonly diagnostics: Diagnostic[];
  /** Which limit was reached. */
  readonly limit?: LimitName;
  /** The term that the program threw. */
  readonly term?: string;

  /** If a function of the host threw, `cause` is what it threw. */
  constructor(fault: Fault, options?: ErrorOptions) {
    super(fault.message, options);
    this.kind = fault.kind;
    this.diagnostics = fault.diagnostics;
    this.limit = fault.limit;
    this.term = fault.term;
  }
}

/**
 * Frees what lives in the engine. That fails only if the engine crashed while using it, and the error of the
 * crash is then the one to see.
 * @internal
 */
export function release(handle: { free(): void }): void {
  try {
    handle.free();
  } catch {}
}

/** The latest exception of a host function. Only its message goes through the engine. */
let lastThrown: { message: string; cause: unknown } | undefined;

/** @internal */
export function noteThrown(cause: unknown): string {
  let message = 'it threw a value that has no text';
  try {
    message = String(cause).replace(/\p{Surrogate}/gu, '\ufffd');
  } catch {}
  lastThrown = { message, cause };
  return message;
}

/**
 * Calls the engine, which throws its faults as plain data.
 * @internal
 */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    const [fault, noted] = [thrown as Fault, lastThrown];
    const isCause = noted && fault.kind === 'uncaught' && fault.message.includes(noted.message);
    if (isCause) lastThrown = undefined;
    throw new HornbookError(fault, isCause ? { cause: noted.cause } : undefined);
  }
}
