// A worker that holds the engine.

import { openPlayground } from 'hornbook/playground';
import { readFile } from './decoder.ts';
import { serve } from './serve.ts';

serve(async (module) => Object.assign(await openPlayground(module), { readFile }));
