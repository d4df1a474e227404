// Which steps of the proof on screen rest on an obligation. The tree cannot know that of a cut: only the checker finds it.
import { computed } from '@preact/signals';
import type { ObligationRow, StepKind } from 'hornbook/playground';
import { judgingDocument, lookOf, shownVerdict } from './stage.ts';

const open = computed(() => (judgingDocument.value ? [] : (shownVerdict.value?.obligations ?? [])));

export const obligationsOf = (step: number): ObligationRow[] => open.value.filter((row) => row.step === step);

export const lookOfStep = (step: number, kind: StepKind): StepKind =>
  obligationsOf(step).length > 0 ? 'obligation' : lookOf(kind);
