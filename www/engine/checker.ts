// The worker that holds the checker, and nothing of the engine. Every verdict comes from here.

import { openChecker } from '../../pkg/src/page-checker.ts';
import { serve } from './serve.ts';

serve(openChecker);
