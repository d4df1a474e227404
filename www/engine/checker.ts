// The worker that holds the checker, and nothing of the engine. Every verdict comes from here.

import { CheckerHandle, restart } from '../../pkg/src/page-checker.ts';
import { serve } from './serve.ts';

serve({ restart }, () => new CheckerHandle());
