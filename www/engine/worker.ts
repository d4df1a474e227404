// A worker that holds the engine.

import { ENGINE_GLUE, PlaygroundHandle } from 'hornbook/playground';
import { readFile } from './decoder.ts';
import { serve } from './serve.ts';

serve(ENGINE_GLUE, () => Object.assign(new PlaygroundHandle(), { readFile }));
