// The search under way: it starts for a goal or a stored dialogue, goes on for more answers, and stops.
import { batch } from '@preact/signals';
import type { RunRequest } from 'hornbook/playground';
import { runner } from '../engine/connection.ts';
import { type Await, Job, stopAllJobs } from '../engine/job.ts';
import type { Said } from '../links/state.ts';
import { messageOf } from '../text/format.ts';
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
import { recogniseNotation } from './problems.ts';
import { begin, reenact, restoreIfLost } from './reenact.ts';
import { restartReplay } from './replay.ts';
import { currentRequest, found, GUARDED } from './request.ts';
import { tab } from './screen.ts';
import { findAsked } from './search.ts';
import { type Restart, Turn } from './turn.ts';
import {
  awaitedAnswer,
  chooseTab,
  explainIfUnanswered,
  type Point,
  showAwaited,
  stopAwaiting,
  view,
  viewTurn,
} from './viewing.ts';
import { goal, program } from './workspace.ts';

const ALL = 2 ** 31 - 1;
/** A new goal stops the last, but not within this much of its work. */
const GRACE_MS = 500;
/** Loading does not count as work, and a single step may never report any. */
const LONGEST_WAIT_MS = 5000;

let askedAt = 0;
let searched: Turn | undefined;

const search = new Job(() => {
  if (searched?.isOpen) searched.status.value = { kind: 'stopped' };
});

/** Forgets the dialogue, and with it all that its goals have changed. */
export function clearRun(): void {
  typedAhead.length = 0;
  batch(() => {
    stopAllJobs();
    view(undefined);
    clearDialogue();
  });
}

function fail(error: unknown): void {
  if (searched) searched.status.value = { kind: 'lost', message: messageOf(error) };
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
async function open(wait: Await, turn: Turn): Promise<boolean> {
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

export function run(options: Partial<Point> & { guarded?: boolean; goal?: string } = {}): void {
  const text = options.goal ?? goal.value;
  const turn = new Turn({ ...currentRequest(), goal: text, ...(options.guarded && { limits: GUARDED }) });
  const point = { answer: options.answer ?? 0, step: options.step };
  const wasTracing = isCurrent(live.value?.request) && live.value?.changes.value?.tracing === true;
  batch(() => {
    stopAllJobs();
    addTurn(turn);
    view(turn, point);
  });
  [searched, askedAt] = [turn, performance.now()];
  noteGoal(text);
  turn.askFor(point.answer + 1);
  void search.start(async (wait) => {
    await wait(runner.interrupt());
    await wait(restoreIfLost());
    if (!(await open(wait, turn))) {
      if (!(await wait(recogniseNotation()))) return;
      dropTurn(turn);
      return run({ ...options, goal: text });
    }
    if (tab.value === 'search') restartReplay();
    await findAsked(wait, turn, true, showAwaited);
    chooseTab(turn, point, wasTracing);
  }, fail);
}

/** Asks the goals of a stored dialogue again, and opens it at this one of them. */
export function runDialogue(dialogue: Said[], place: number, point: Point): void {
  const request = { ...currentRequest(), limits: GUARDED };
  const chosenTab = tab.value;
  for (const said of dialogue) noteGoal(said.goal);
  void search.start(async (wait) => {
    const made: Turn[] = [];
    for (const [index, said] of dialogue.entries()) {
      const turn = new Turn({ ...request, goal: said.goal });
      searched = turn;
      made.push(turn);
      batch(() => {
        addTurn(turn);
        view(turn);
      });
      await wait(runner.interrupt());
      if (await open(wait, turn)) await reenact(wait, turn, said, index === dialogue.length - 1);
    }
    const [shown, last] = [made[place] ?? made.at(-1), made.at(-1)];
    view(undefined);
    tab.value = chosenTab;
    if (shown) viewTurn(shown, point);
    if (last?.isOpen && dialogue.at(-1)?.until === 'reading') await findAsked(wait, last, false, showAwaited);
  }, fail);
}

/** Whether the last goal has only just been asked, and may well be about to do what it was asked for. */
export function isHavingItsGo(): boolean {
  if (!search.active || !searched || searched.request.limits === GUARDED) return false;
  const isSameText = searched.request.program === program.value;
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
  void search.start(async (wait) => {
    await findAsked(wait, turn, false, showAwaited);
    explainIfUnanswered(turn);
  }, fail);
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
  const [turn, answer] = [viewed.value, awaitedAnswer() ?? (selected.value ?? -1) + 1];
  if (!turn) return;
  findMore(turn, answer + 1);
  viewTurn(turn, { answer });
}

export async function stop(): Promise<void> {
  const wasChecked = verdict.value !== undefined;
  if (found.value > 0) stopAwaiting();
  typedAhead.length = 0;
  stopAllJobs();
  if (found.value > 0 && selected.value === undefined) selectAnswer(found.value - 1);
  await runner.interrupt();
  // If it was the proof that would not stop, it is not tried again unasked.
  await recover(wasChecked);
}
