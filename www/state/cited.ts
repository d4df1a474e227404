// The obligation that was last chosen from the verdict. While its step is on screen, its clause is the one lit.
import { effect, signal } from '@preact/signals';
import type { ObligationRow } from 'hornbook/playground';
import { proof } from './proof.ts';

export const cited = signal<ObligationRow | undefined>(undefined);

effect(() => {
  void proof.value;
  cited.value = undefined;
});
