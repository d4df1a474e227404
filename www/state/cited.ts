// The obligation that was last chosen from the verdict. While its step is on screen, its clause is the one lit.
import { signal } from '@preact/signals';
import type { ObligationRow } from 'hornbook/playground';

export const cited = signal<ObligationRow | undefined>(undefined);
