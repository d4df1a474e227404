// The page's way into the engine. It is not part of the published package.

import { PlaygroundHandle } from '../generated/hornbook.js';
import { init, type WasmSource } from './runtime.js';

export type * from '../generated/hornbook.js';
export type {
  CheckerHandle,
  ConditionRow,
  CountCheck,
  FailureRow,
  Judgement,
  ObligationRow,
} from '../generated/hornbook-checker.js';

export async function openPlayground(source?: WasmSource): Promise<PlaygroundHandle> {
  await init(source);
  return new PlaygroundHandle();
}
