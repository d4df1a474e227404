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

  constructor(fault: Fault) {
    super(fault.message);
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

/**
 * Calls the engine, which throws its faults as plain data.
 * @internal
 */
export function guarded<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    throw thrown instanceof Error ? thrown : new HornbookError(thrown as Fault);
  }
}
