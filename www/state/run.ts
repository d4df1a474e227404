// What the user does to the dialogue: asks a goal, asks for more, stops, looks back, resets.
import { batch } from '@preact/signals';
import type { RunRequest } from 'hornbook/playground';
import { runner } from '../engine/connection.ts';
import { type Await, Job, SLICE_MS, stopAllJobs } from '../engine/job.ts';
import type { Said } from '../links/state.ts';
import { messageOf } from '../text/format.ts';
import { clearAnswer, selectAnswer, selected, verdict } from './answer.ts';
import {
  addTurn,
  clearDialogue,
  dropTurn,
  isCurrent,
  isSameProgram,
  live,
  restartAt,
  turns,
  viewed,
} from './dialogue.ts';
import { noteGoal } from './history.ts';
import { recogniseNotation } from './problems.ts';
import { begin, reenact, restoreIfLost } from './reenact.ts';
import { clearReplay, restartReplay } from './replay.ts';
import { currentRequest, found, GUARDED } from './request.ts';
import { tab } from './screen.ts';
import { findAsked } from './search.ts';
import { type Restart, Turn } from './turn.ts';
import { askWhyNot, clearWhyNot } from './why-not.ts';
import { goal, program, rememberGoal, setGoal } from './workspace.ts';

const ALL = 2 ** 31 - 1;
/** A new goal stops the last, but not within this much of its work. */
const GRACE_MS = 500;
/** Loading does not count as work, and a single step may never report any. */
const LONGEST_WAIT_MS = 5000;

/** An answer, and a step of its proof. */
export interface Point {
  answer: number;
  step?: number;
}

const typedAhead: string[] = [];
let askedAt = 0;
let searched: Turn | undefined;
/** What to show of the goal on view as soon as it is found. */
let awaited: Point | undefined;

const search = new Job(() => {
  if (searched?.isOpen) searched.status.value = { kind: 'stopped' };
});

function showAwaited(): void {
  const turn = viewed.value;
  if (!awaited || !turn || turn.found === 0 || (turn.found <= awaited.answer && turn.isOpen)) return;
  selectAnswer(Math.min(awaited.answer, turn.found - 1), awaited.step);
  awaited = undefined;
}

function explainIfUnanswered(turn: Turn): void {
  if (turn !== viewed.value || turn.found > 0 || turn.status.value.kind !== 'finished') return;
  if (tab.value === 'proof') tab.value = 'why-not';
  askWhyNot(turn.request);
}

function view(turn: Turn | undefined): void {
  batch(() => {
    clearAnswer();
    clearWhyNot();
    clearReplay();
    viewed.value = turn;
    if (tab.value === 'why-not') tab.value = 'proof';
  });
  awaited = undefined;
}

/** Opens an answer of any goal in the transcript. */
export function viewTurn(turn: Turn, point: Point = { answer: 0 }): void {
  if (turn !== viewed.value) {
    view(turn);
    if (tab.value === 'output' && turn.output.value.pieces.length === 0) tab.value = 'proof';
    if (tab.value === 'search') restartReplay();
    explainIfUnanswered(turn);
  }
  awaited = point;
  showAwaited();
}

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

function chooseTab(turn: Turn, point: Point, wasTracing: boolean): void {
  if (turn !== viewed.value || point.step !== undefined || !['proof', 'why-not'].includes(tab.value)) return;
  const wrote = turn.output.value.pieces.length > 0;
  if (wrote && (wasTracing || turn.changes.value?.tracing)) {
    tab.value = 'search';
    restartReplay();
  } else if (wrote && tab.value === 'proof') {
    tab.value = 'output';
  }
}

export function run(options: Partial<Point> & { guarded?: boolean; goal?: string } = {}): void {
  const text = options.goal ?? goal.value;
  const turn = new Turn({ ...currentRequest(), goal: text, ...(options.guarded && { limits: GUARDED }) });
  const point = { answer: options.answer ?? 0, step: options.step };
  const wasTracing = isCurrent(live.value?.request) && live.value?.changes.value?.tracing === true;
  batch(() => {
    stopAllJobs();
    addTurn(turn);
    view(turn);
  });
  [searched, awaited, askedAt] = [turn, point, performance.now()];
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
    explainIfUnanswered(turn);
    chooseTab(turn, point, wasTracing);
  }, fail);
}

/** Asks the goals of a stored dialogue again, and opens it at this one of them. */
export function runDialogue(dialogue: Said[], place: number, point: Point): void {
  const request = { ...currentRequest(), limits: GUARDED };
  const chosenTab = tab.value;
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
      noteGoal(said.goal);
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
function isHavingItsGo(): boolean {
  if (!search.active || !searched || searched.request.limits === GUARDED) return false;
  const isSameText = searched.request.program === program.value;
  const isBusy = searched.found === 0 && searched.status.value.kind !== 'reading';
  const hasStalled = performance.now() - askedAt > LONGEST_WAIT_MS;
  return isSameText && isBusy && searched.work.value.ms < GRACE_MS && !hasStalled;
}

/** As at any Prolog prompt, `;` asks for another answer. */
function runTypedAhead(): void {
  const text = isHavingItsGo() ? undefined : typedAhead.shift();
  if (text?.trim() === ';' && live.value) moreOf(live.value);
  else if (text !== undefined) run({ goal: text });
  if (typedAhead.length > 0) setTimeout(runTypedAhead, SLICE_MS);
}

/** Run, as the user asks for it. */
export function runGoal(text = goal.value): void {
  const last = typedAhead.at(-1) ?? turns.value.at(-1)?.request.goal;
  if (typedAhead.push(text) === 1) runTypedAhead();
  const kept = text.trim() === ';' ? (last ?? '') : text;
  if (kept !== goal.value) setGoal(kept);
  noteGoal(kept);
  rememberGoal();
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
  const [turn, answer] = [viewed.value, awaited?.answer ?? (selected.value ?? -1) + 1];
  if (!turn) return;
  findMore(turn, answer + 1);
  viewTurn(turn, { answer });
}

export async function stop(): Promise<void> {
  const wasChecked = verdict.value !== undefined;
  if (found.value > 0) awaited = undefined;
  typedAhead.length = 0;
  stopAllJobs();
  if (found.value > 0 && selected.value === undefined) selectAnswer(found.value - 1);
  await runner.interrupt();
  // If it was the proof that would not stop, it is not tried again unasked.
  await recover(wasChecked);
}
