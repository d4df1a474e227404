// The way back to a description of the screen, whose goals have to be run again.
//
// Until they have been, the description stands in for the screen. So neither a slow engine, nor a limit, nor Stop
// can make a link or a reload hold less than it did.
import { batch, signal } from '@preact/signals';
import type { RunRequest } from 'hornbook/playground';
import type { Said, Shown } from '../links/state.ts';
import { addTurn } from './dialogue.ts';
import { Turn } from './turn.ts';

export type Destination = Shown & { dialogue: Said[] };

export interface Journey {
  destination: Destination;
  request: RunRequest;
  /** The goals that it has yet to ask. */
  ahead: Said[];
  /** It has ended short of its destination. */
  isHalted: boolean;
}

export const journey = signal<Journey | undefined>(undefined);

/** The goals that it did not come to stay in the transcript. */
export function haltJourney(): void {
  const halted = journey.peek();
  if (!halted || halted.isHalted) return;
  batch(() => {
    for (const said of halted.ahead) addTurn(Turn.repeating(halted.request, { ...said, skipped: true }));
    journey.value = { ...halted, ahead: [], isHalted: true };
  });
}
