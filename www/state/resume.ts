// Brings back a described screen. Nothing is shown as it was written down: each result comes from a new run.
import { batch, computed } from '@preact/signals';
import { interruptRun } from '../engine/connection.ts';
import type { Await } from '../engine/job.ts';
import type { Said, Shown } from '../links/state.ts';
import { isReplaced } from '../text/likeness.ts';
import { describe, told, unasked, withGuard } from './describe.ts';
import { addTurn, isCurrent, live, turns, viewed } from './dialogue.ts';
import { GUARD } from './guard.ts';
import { noteGoal } from './history.ts';
import { type Destination, haltJourney, type Journey, journey } from './journey.ts';
import { openParts, resumeParts } from './parts.ts';
import { reenact } from './reenact.ts';
import { restartReplay } from './replay.ts';
import { currentRequest } from './request.ts';
import { clearRun, open, searchFor, startSearch } from './run.ts';
import { AUTOMATIC_VIEW, TAB_NAMES, tab, view as viewChoice } from './screen.ts';
import { findAsked } from './search.ts';
import { ownLimits, Turn } from './turn.ts';
import { chooseTab, explainIfUnanswered, outputFollower, showAwaited, view } from './viewing.ts';
import { whyNot } from './why-not.ts';
import { goal, limits, program } from './workspace.ts';

/** The goals of a link share one budget, and each counts for at least this much of it. */
const LEAST_INFERENCES = 50_000;

/** An empty dialogue means that nothing was asked; an absent one, that the goal is yet to be. */
export function destinationOf(shown: Shown): Destination {
  return { ...shown, dialogue: shown.dialogue ?? [unasked(shown.goal, shown.answer)] };
}

/** The user may have gone on meanwhile, so the parts are taken as they now stand. */
function arrive({ destination }: Journey, made: Turn[]): void {
  const { parts } = describe();
  const { turn = made.length - 1, answer, step, entry, expansion, find } = destination;
  const shown = made[turn] ?? made.at(-1);
  batch(() => {
    journey.value = undefined;
    // A program that was edited may have fewer answers than it had.
    view(shown, {
      answer: Math.min(answer, Math.max(0, (shown?.found ?? 0) - 1)),
      step,
      entry,
      expansion,
      find,
    });
    showAwaited();
    if (tab.value === 'search') restartReplay();
    if (shown) explainIfUnanswered(shown);
  });
  resumeParts(parts);
}

/** Shows what has been found, for want of what was described. */
function halt(turn: Turn): void {
  haltJourney();
  view(turn, { answer: Math.max(0, turn.found - 1) });
  showAwaited();
}

async function travel(wait: Await, planned: Journey): Promise<void> {
  const { destination, request, ahead } = planned;
  const choosesTab = destination.tab === undefined && destination.step === undefined;
  const made: Turn[] = [];
  let followOutput = () => {};
  let spent = 0;
  for (let said = ahead.shift(); said; said = ahead.shift()) {
    const turn = Turn.repeating(request, said);
    made.push(turn);
    addTurn(turn);
    if (said.skipped) continue;
    searchFor(turn);
    view(turn);
    if (choosesTab) followOutput = outputFollower(turn);
    await wait(interruptRun());
    if (await open(wait, turn)) await reenact(wait, turn, said, ahead.length === 0, followOutput);
    if (turn.isGuarded) spent += Math.max(LEAST_INFERENCES, turn.work.value.inferences);
    if (turn.isCutShort || (spent > GUARD.inferences && ahead[0]?.guarded)) return halt(turn);
  }
  arrive(planned, made);

  const [last, until] = [made.at(-1), destination.dialogue.at(-1)?.until];
  if (last?.isOpen && (until === 'ahead' || until === 'reading')) {
    await findAsked(wait, last, until === 'ahead', () => {
      showAwaited();
      followOutput();
    });
  }
  if (last && choosesTab) chooseTab(last, false);
  else if (last && !whyNot.request.value) explainIfUnanswered(last);
}

/** Runs the goals on the program that is in the editor. */
function setOut(destination: Destination): void {
  const planned = {
    destination,
    request: currentRequest(),
    ahead: [...destination.dialogue],
    isHalted: false,
  };
  if (destination.dialogue.length === 0) {
    resumeParts(destination.parts);
    return;
  }
  journey.value = planned;
  startSearch((wait) => travel(wait, planned));
}

/** Gives a document that has just been loaded its screen. */
export function openScreen(shown: Shown): void {
  batch(() => {
    viewChoice.value = shown.view;
    tab.value = TAB_NAMES.find((name) => name === shown.tab) ?? 'proof';
    openParts(shown.parts);
  });
  const destination = destinationOf(shown);
  for (const said of destination.dialogue) noteGoal(said.goal);
  setOut(destination);
}

/** The screen of a document that comes with no description. */
export function firstScreen(asking: 'nothing' | 'guarded' | 'freely'): Shown {
  const dialogue = asking === 'nothing' ? [] : [unasked(goal.value)];
  return withGuard({ goal: goal.value, answer: 0, view: AUTOMATIC_VIEW, dialogue }, asking === 'guarded');
}

export function runAgain(destination: Destination): void {
  batch(() => {
    const chosen = tab.value;
    clearRun();
    tab.value = chosen;
    setOut(destination);
  });
}

/** Whether Stop, a failure or the tighter limits have kept back something that was described. */
export const canGoOn = computed(() => {
  if (journey.value) return journey.value.isHalted;
  const isKeptBack = (turn: Turn) =>
    turn.status.value.kind === 'skipped' || (turn === viewed.value && turn.isCutShort);
  return (
    !turns.value.at(-1)?.isWorking && told.value.some((turn) => isCurrent(turn.request) && isKeptBack(turn))
  );
});

/** The user asks for all of it, so the tighter limits are lifted. `last` amends the last goal. */
export function goOn(last: Partial<Said> = {}): void {
  const shown = describe();
  const said = journey.value ? shown.dialogue : told.value.map((turn) => turn.owed ?? turn.said());
  const dialogue = said.map((each, place) => ({
    ...each,
    // Only the last goal is run as far as a limit that it reached.
    ...(!journey.value && told.value[place]?.isCutShort && { until: 'end' as const }),
    ...(place === said.length - 1 && last),
    skipped: undefined,
  }));
  runAgain(withGuard({ ...shown, dialogue }, false));
}

/** Run, for the goal that a journey ends with, goes on to its destination. Says whether it did. */
export function goOnWith(text: string): boolean {
  const { destination, request } = journey.value ?? {};
  if (!request || destination?.dialogue.at(-1)?.goal !== text) return false;
  // Once there are results, an edited program starts afresh as it always does.
  if (!isCurrent(request) && (live.value || isReplaced(request.program, program.value))) return false;
  goOn({ limits: ownLimits(limits.value).limits });
  return true;
}
