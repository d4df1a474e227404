// Which goal of the transcript is on view, which of its answers, and in which tab.
import { batch, signal } from '@preact/signals';
import type { Point } from '../links/state.ts';
import { clearAnswer, selectAnswer } from './answer.ts';
import { viewed } from './dialogue.ts';
import { clearReplay, restartReplay } from './replay.ts';
import { tab } from './screen.ts';
import type { Turn } from './turn.ts';
import { askWhyNot, clearWhyNot } from './why-not.ts';

/** What to show of the goal on view as soon as it is found. */
export const awaited = signal<Point | undefined>(undefined);

export function showAwaited(): void {
  const [turn, point] = [viewed.value, awaited.value];
  if (!point || !turn || turn.found === 0 || (turn.found <= point.answer && turn.isOpen)) return;
  const { answer, ...bookmark } = point;
  batch(() => {
    selectAnswer(Math.min(answer, turn.found - 1), bookmark);
    awaited.value = undefined;
  });
}

/** Says whether there was anything to explain. */
export function explainIfUnanswered(turn: Turn): boolean {
  const isUnanswered = turn.found === 0 && turn.status.value.kind === 'finished' && turn.work.value.asks;
  if (turn !== viewed.value || !isUnanswered) return false;
  askWhyNot(turn.request);
  return true;
}

export function openWhyNotIfUnanswered(turn: Turn): void {
  if (explainIfUnanswered(turn) && tab.value === 'proof') tab.value = 'why-not';
}

/** Drops all that was shown of another run. Nothing is shown of this one yet, but this point once that is found. */
export function view(turn: Turn | undefined, point?: Point): void {
  batch(() => {
    clearAnswer();
    clearWhyNot();
    clearReplay();
    viewed.value = turn;
    awaited.value = point;
  });
}

export function leaveWhyNot(): void {
  if (tab.value === 'why-not') tab.value = 'proof';
}

export function leaveEmptyOutput(turn: Turn): void {
  if (tab.value === 'output' && turn.output.value.pieces.length === 0) tab.value = 'proof';
}

/** Call it after each slice of a new run. Output closes while that is silent, and opens when it first writes. */
export function outputFollower(turn: Turn): () => void {
  let hadWritten: boolean | undefined;
  return () => {
    const hasWritten = turn.output.value.pieces.length > 0;
    if (turn !== viewed.value || hasWritten === hadWritten) return;
    hadWritten = hasWritten;
    leaveEmptyOutput(turn);
    if (hasWritten && tab.value === 'proof') tab.value = 'output';
  };
}

/** Opens an answer of any goal in the transcript. */
export function viewTurn(turn: Turn, point: Point = { answer: 0 }): void {
  if (turn !== viewed.value) {
    view(turn);
    leaveWhyNot();
    leaveEmptyOutput(turn);
    if (tab.value === 'search') restartReplay();
    openWhyNotIfUnanswered(turn);
  }
  awaited.value = point;
  showAwaited();
}

/** Opens the tab that has most to say of a goal that was just run. */
export function chooseTab(turn: Turn, wasTracing: boolean): void {
  if (turn !== viewed.value) return;
  openWhyNotIfUnanswered(turn);
  const isTraced = (wasTracing || turn.changes.value?.tracing) && turn.output.value.pieces.length > 0;
  if (isTraced && ['proof', 'why-not', 'output'].includes(tab.value)) {
    tab.value = 'search';
    restartReplay();
  }
}
