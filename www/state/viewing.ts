// Which goal of the transcript is on view, which of its answers, and in which tab.
import { batch } from '@preact/signals';
import { clearAnswer, selectAnswer } from './answer.ts';
import { viewed } from './dialogue.ts';
import { clearReplay, restartReplay } from './replay.ts';
import { tab } from './screen.ts';
import type { Turn } from './turn.ts';
import { askWhyNot, clearWhyNot } from './why-not.ts';

/** An answer, and a step of its proof. */
export interface Point {
  answer: number;
  step?: number;
}

/** What to show of the goal on view as soon as it is found. */
let awaited: Point | undefined;

export const awaitedAnswer = (): number | undefined => awaited?.answer;

export function stopAwaiting(): void {
  awaited = undefined;
}

export function showAwaited(): void {
  const turn = viewed.value;
  if (!awaited || !turn || turn.found === 0 || (turn.found <= awaited.answer && turn.isOpen)) return;
  selectAnswer(Math.min(awaited.answer, turn.found - 1), awaited.step);
  awaited = undefined;
}

export function explainIfUnanswered(turn: Turn): void {
  if (turn !== viewed.value || turn.found > 0 || turn.status.value.kind !== 'finished') return;
  if (tab.value === 'proof') tab.value = 'why-not';
  askWhyNot(turn.request);
}

/** Shows nothing of it yet, but this point once that is found. */
export function view(turn: Turn | undefined, point?: Point): void {
  batch(() => {
    clearAnswer();
    clearWhyNot();
    clearReplay();
    viewed.value = turn;
    if (tab.value === 'why-not') tab.value = 'proof';
  });
  awaited = point;
}

function leaveEmptyOutput(turn: Turn): void {
  if (tab.value === 'output' && turn.output.value.pieces.length === 0) tab.value = 'proof';
}

/** Opens an answer of any goal in the transcript. */
export function viewTurn(turn: Turn, point: Point = { answer: 0 }): void {
  if (turn !== viewed.value) {
    view(turn);
    leaveEmptyOutput(turn);
    if (tab.value === 'search') restartReplay();
    explainIfUnanswered(turn);
  }
  awaited = point;
  showAwaited();
}

/** Opens the tab that has most to say of a goal that was just run. */
export function chooseTab(turn: Turn, point: Point, wasTracing: boolean): void {
  if (turn !== viewed.value) return;
  leaveEmptyOutput(turn);
  explainIfUnanswered(turn);
  if (turn.output.value.pieces.length === 0 || point.step !== undefined) return;
  if ((wasTracing || turn.changes.value?.tracing) && ['proof', 'why-not', 'output'].includes(tab.value)) {
    tab.value = 'search';
    restartReplay();
  } else if (tab.value === 'proof') {
    tab.value = 'output';
  }
}
