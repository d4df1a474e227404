// The search under way: it starts for a goal, goes on for more answers, and stops.
import { batch } from '@preact/signals';
import type { RunRequest } from 'hornbook/playground';
import { interruptRun } from '../engine/connection.ts';
import { type Await, Job, SLICE_MS, stopAllJobs } from '../engine/job.ts';
import { messageOf } from '../text/format.ts';
import { isReplaced } from '../text/likeness.ts';
import { selectAnswer, selected, verdict } from './answer.ts';
import {
  addTurn,
  clearDialogue,
  dropTurn,
  isCurrent,
  isSameProgram,
  live,
  restartAt,
  turns,
  typedAhead,
  viewed,
} from './dialogue.ts';
import { noteGoal } from './history.ts';
import { haltJourney, journey } from './journey.ts';
import { recogniseNotation } from './problems.ts';
import { begin, restoreIfLost } from './reenact.ts';
import { restartReplay } from './replay.ts';
import { currentRequest, found } from './request.ts';
import { forgetView, tab } from './screen.ts';
import { findAsked, slice } from './search.ts';
import { type Restart, Turn } from './turn.ts';
import {
  awaited,
  chooseTab,
  leaveEmptyOutput,
  leaveWhyNot,
  openWhyNotIfUnanswered,
  outputFollower,
  showAwaited,
  view,
  viewTurn,
} from './viewing.ts';
import { goal, limits, program } from './workspace.ts';

const ALL = 2 ** 31 - 1;
/** A new goal stops the last, but not within this much of its work. */
const GRACE_MS = 500;
/** Loading does not count as work, and a single step may never report any. */
const LONGEST_WAIT_MS = 5000;

let askedAt = 0;
let searched: Turn | undefined;

const search = new Job(() => {
  if (searched?.isOpen) searched.status.value = { kind: 'stopped' };
  haltJourney();
});

/** Forgets the dialogue, and with it all that its goals have changed. */
export function clearRun(): void {
  typedAhead.length = 0;
  batch(() => {
    stopAllJobs();
    journey.value = undefined;
    view(undefined);
    leaveWhyNot();
    clearDialogue();
  });
}

function fail(error: unknown): void {
  if (searched) searched.status.value = { kind: 'lost', message: messageOf(error) };
  haltJourney();
  void recover(true);
}

async function recover(prove: boolean): Promise<void> {
  const turn = viewed.value;
  if (!(await restoreIfLost()) || turn !== viewed.value) return;
  if (turn && !turns.value.includes(turn)) view(live.value);
  if (found.value > 0) selectAnswer(selected.value ?? 0, undefined, prove);
}

function restartFor(request: RunRequest, earlier: Turn): Restart | undefined {
  if (!isSameProgram(earlier.request, request)) return 'edited';
  if (request.goal.trim() === '') return 'unasked';
  if (!earlier.run.value) return 'lost';
  return earlier.takesGoals ? undefined : 'ended';
}

/** Gives the latest goal its run. False if it or the program does not read. */
export async function open(wait: Await, turn: Turn): Promise<boolean> {
  const earlier = live.value;
  const restart = earlier && restartFor(turn.request, earlier);
  earlier?.leave();
  const started = await wait(begin(turn.request, restart ? undefined : earlier?.run.value));
  if (!started.ok) {
    turn.status.value = { kind: 'refused', problems: started.problems };
    return false;
  }
  batch(() => {
    if (restart) restartAt(turn, restart);
    else turn.changes.value = earlier?.changes.value;
    turn.run.set(started.value);
    turn.wasRun.value = true;
  });
  return true;
}

/** The search is for this goal from now on. */
export function searchFor(turn: Turn): void {
  [searched, askedAt] = [turn, performance.now()];
}

export const startSearch = (work: (wait: Await) => Promise<void>): void => void search.start(work, fail);

export function run(text = goal.value, within = limits.value): void {
  const turn = new Turn({ ...currentRequest(), goal: text, limits: within });
  const wasTracing = isCurrent(live.value?.request) && live.value?.changes.value?.tracing === true;
  batch(() => {
    stopAllJobs();
    journey.value = undefined;
    const ran = turns.value.at(-1)?.request;
    if (ran && isReplaced(ran.program, turn.request.program)) forgetView();
    addTurn(turn);
    view(turn, { answer: 0 });
    leaveWhyNot();
  });
  searchFor(turn);
  noteGoal(text);
  startSearch(async (wait) => {
    await wait(interruptRun());
    await wait(restoreIfLost());
    if (!(await open(wait, turn))) {
      leaveEmptyOutput(turn);
      if (!(await wait(recogniseNotation()))) return;
      dropTurn(turn);
      return run(text, within);
    }
    if (tab.value === 'search') restartReplay();
    const followOutput = outputFollower(turn);
    await findAsked(wait, turn, true, () => {
      showAwaited();
      followOutput();
    });
    chooseTab(turn, wasTracing);
  });
}

/** Whether a new goal should wait: for a dialogue that is being run again, or for one that has only just been asked. */
export function isHavingItsGo(): boolean {
  if (!search.active || !searched) return false;
  const isSameText = searched.request.program === program.value;
  if (journey.value) return isSameText && journey.value.destination.dialogue.length > 1;
  const isBusy = searched.found === 0 && searched.status.value.kind !== 'reading';
  const hasStalled = performance.now() - askedAt > LONGEST_WAIT_MS;
  return isSameText && isBusy && searched.work.value.ms < GRACE_MS && !hasStalled;
}

function findMore(turn: Turn, count: number): void {
  const isSearched = search.active && searched === turn;
  // After Stop, "All answers" no longer stands.
  if (!isSearched && turn.isOpen) turn.asked.value = Math.min(turn.asked.value, turn.found);
  turn.askFor(count);
  if (search.active || turn !== live.value || !turn.isOpen || turn.found >= count || !turn.run.value) return;
  searched = turn;
  journey.value = undefined;
  startSearch(async (wait) => {
    await findAsked(wait, turn, false, showAwaited);
    openWhyNotIfUnanswered(turn);
  });
}

export function findAll(turn = viewed.value): void {
  if (turn) findMore(turn, ALL);
}

/** The next answer that the transcript does not show yet. */
export function moreOf(turn: Turn): void {
  const answer = Math.min(turn.asked.value, turn.found);
  findMore(turn, answer + 1);
  viewTurn(turn, { answer });
}

export function nextAnswer(): void {
  const [turn, answer] = [viewed.value, awaited.value?.answer ?? (selected.value ?? -1) + 1];
  if (!turn) return;
  findMore(turn, answer + 1);
  viewTurn(turn, { answer });
}

function showWhatWasFound(): void {
  if (found.value === 0) return;
  awaited.value = undefined;
  if (selected.value === undefined) selectAnswer(found.value - 1);
}

/** Lets the goal go on from the best solution so far. The engine sees to it that this is brief, and changes nothing. */
async function keepBest(wait: Await, turn: Turn): Promise<void> {
  const wasSilent = turn.output.value.pieces.length === 0;
  while (turn.isWorking && turn.canKeepBest) await slice(wait, turn, (run) => run.keepBest(SLICE_MS));
  batch(() => {
    if (turn.isWorking) turn.status.value = { kind: 'stopped' };
    const answer = turn.kept.value?.answer;
    if (turn === viewed.value && answer !== undefined) viewTurn(turn, { answer });
    showWhatWasFound();
    if (wasSilent) outputFollower(turn)();
  });
}

export async function stop(): Promise<void> {
  const [turn, wasChecked] = [searched, verdict.value !== undefined];
  // An answer that was only being looked ahead for is not worth ending the search for.
  const keeps = search.active && turn?.isWorking && turn.canKeepBest && turn.found < turn.asked.value;
  const halt = async () => {
    await interruptRun();
    // If it was the proof that would not stop, it is not tried again unasked.
    await recover(wasChecked);
  };
  typedAhead.length = 0;
  if (!keeps) {
    stopAllJobs();
    showWhatWasFound();
    return halt();
  }
  batch(() => {
    stopAllJobs();
    turn.status.value = { kind: 'working' };
    startSearch(async (wait) => {
      await wait(halt());
      await keepBest(wait, turn);
    });
  });
}
