// The page's way into the engine. It is not part of the published package.

import { PlaygroundHandle } from '../generated/hornbook.js';
import type { Playground } from './playground-types.js';
import { init, type WasmSource } from './runtime.js';

export type * from './playground-types.js';

export async function openPlayground(source?: WasmSource): Promise<Playground> {
  await init(source);
  return new PlaygroundHandle();
}
