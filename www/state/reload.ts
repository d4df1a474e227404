// The dialogue is kept with the tab's history entry, so that a reload finds it again.
import { computed, effect } from '@preact/signals';
import { readDialogue, type Said } from '../links/state.ts';
import { isCurrent, standing } from './dialogue.ts';
import { GUARDED } from './request.ts';
import { opening, type Visit } from './workspace.ts';

/** Browsers limit how often an entry may be replaced. */
const SAVE_DELAY_MS = 400;

/** The goals since the latest restart, unless the last of them alone would lead to the same point. */
export const dialogue = computed<Said[] | undefined>(() => {
  const said = standing.value.filter((turn) => isCurrent(turn.request)).map((turn) => turn.said());
  const [first, second] = said;
  return second || first?.input.length || (first?.goal.trim() && first.effects) ? said : undefined;
});

export function storedDialogue(): Said[] | undefined {
  try {
    return readDialogue((history.state as Visit | null)?.dialogue);
  } catch {
    return undefined;
  }
}

function store(said: Said[] | undefined): void {
  const visit: Visit | null = history.state;
  if (said || visit?.dialogue) history.replaceState({ ...visit, dialogue: said } satisfies Visit, '');
}

export function keepDialogueForReload(): void {
  const underWay = computed(() =>
    standing.value.findLast((turn) => turn.isWorking && isCurrent(turn.request)),
  );
  effect(() => {
    // A stored dialogue that is being run again is not yet whole.
    if (opening.value === 0 || underWay.value?.request.limits === GUARDED) return;
    // A goal that runs on is stored once, as if it had been stopped: that may well be why the page is reloaded.
    const said = underWay.value ? dialogue.peek() : dialogue.value;
    // It must not outlast the program that it was held with.
    const timer = setTimeout(() => store(dialogue.peek()), said ? SAVE_DELAY_MS : 0);
    return () => clearTimeout(timer);
  });
}
