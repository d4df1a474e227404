import type { Diagnostic, Limits } from './types.js';

type Fault = Pick<HornbookError, 'kind' | 'message' | 'diagnostics' | 'limit' | 'term'>;

export class HornbookError extends Error {
  override readonly name = 'HornbookError';
  /** `invalid`: the program or a goal does not read. `uncaught`: the program raised an exception. */
  readonly kind: 'invalid' | 'uncaught' | 'limit';
  readonly diagnostics: Diagnostic[];
  /** Which limit was reached. */
  readonly limit?: keyof Limits | 'answerSize' | 'proofSize';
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
