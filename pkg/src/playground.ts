// The page's way into the engine. It is not part of the published package.

import { PlaygroundHandle, restart, setTranslation } from '../generated/hornbook.js';
import { init, type WasmSource } from './runtime.js';

export type * from '../generated/hornbook.js';
export { PlaygroundHandle, translatedModules } from '../generated/hornbook.js';
export type {
  CheckerHandle,
  ConditionRow,
  CountCheck,
  FailureRow,
  Judgement,
  ObligationRow,
} from '../generated/hornbook-checker.js';

/** Translated code is bound to the memory and the table of its instance, so a starter must make none. */
export const ENGINE_GLUE = {
  restart,
  setIsStarter: (isStarter: boolean) => setTranslation(isStarter ? Number.POSITIVE_INFINITY : undefined),
};

export async function openPlayground(source?: WasmSource): Promise<PlaygroundHandle> {
  await init(source);
  return new PlaygroundHandle();
}
