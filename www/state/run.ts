// The search for answers.
import { batch, computed, signal } from '@preact/signals';
import type { Limits, Problem, RunEnding, RunProgress } from 'hornbook/playground';
import { EngineLost, runner } from '../engine/connection.ts';
import { type Await, Job, SLICE_MS, stopAllJobs } from '../engine/job.ts';
import { messageOf } from '../text/format.ts';
import { clearAnswer, selectAnswer, selected, verdict } from './answer.ts';
import { appendOutput, clearOutput, output } from './output.ts';
import { recogniseNotation } from './problems.ts';
import { clearReplay, restartReplay } from './replay.ts';
import { currentRequest, request, session } from './request.ts';
import { tab } from './screen.ts';
import { askWhyNot, clearWhyNot } from './why-not.ts';
import { goal, rememberGoal, setGoal } from './workspace.ts';

const ALL = 2 ** 31 - 1;
/** After the answer asked for, a silent program is searched a little further, so that small searches end by themselves. */
const LOOK_AHEAD = { answers: 1000, ms: 250 };
/** For a run that nobody asked for: that of a link or a restored draft. */
const GUARDED: Limits = { inferences: 50_000_000, memoryMb: 256 };
const KEPT_WARNINGS = 50;

export type Status =
  /** `paused`: there may be more answers. */
  | { kind: 'idle' | 'working' | 'paused' | 'stopped' }
  | { kind: 'refused'; problems: Problem[] }
  | { kind: 'lost'; message: string }
  | RunEnding;

const NO_WORK = { answers: 0, inferences: 0, choices: 0, asks: false, ms: 0 };

export const status = signal<Status>({ kind: 'working' });
export const work = signal(NO_WORK);
export const warnings = signal<Problem[]>([]);
export const guarded = computed(() => request.value?.limits === GUARDED);

export const mayHaveMore = computed(() => ['working', 'paused', 'stopped'].includes(status.value.kind));

export const complete = computed(() => ['finished', 'contradiction', 'halted'].includes(status.value.kind));

const search = new Job(() => {
  status.value = { kind: 'stopped' };
});

export const found = computed(() => work.value.answers);
/** It may rise while the search works. */
let wanted = 0;
/** The answer to show as soon as it is found, and its step. */
let awaited: { answer: number; step?: number } | undefined;

function record(progress: RunProgress, ms: number): void {
  batch(() => {
    const { answers, inferences, choices, asks } = progress;
    work.value = { answers, inferences, choices, asks, ms: work.value.ms + ms };
    appendOutput(progress.output);
    if (progress.warnings.length > 0)
      warnings.value = [...warnings.value, ...progress.warnings].slice(0, KEPT_WARNINGS);
    if (progress.ending) status.value = progress.ending;
  });
  if (awaited && found.value > 0 && (found.value > awaited.answer || progress.ending)) {
    selectAnswer(Math.min(awaited.answer, found.value - 1), awaited.step);
    awaited = undefined;
  }
}

async function advance(wait: Await, target: number): Promise<void> {
  const asked = session.value;
  if (!asked) throw new EngineLost('crashed');
  const began = performance.now();
  // Recorded even after Stop: the engine hands over each piece of output only once.
  const slice = asked.advance(target, SLICE_MS).then((progress) => {
    if (session.value === asked) record(progress, performance.now() - began);
    return progress;
  });
  if ((await wait(slice)).asleep) {
    await wait(new Promise((resolve) => setTimeout(resolve, SLICE_MS)));
    work.value = { ...work.value, ms: work.value.ms + SLICE_MS };
  }
}

async function findWanted(wait: Await, lookAhead: boolean): Promise<void> {
  const working = () => status.value.kind === 'working';
  status.value = { kind: 'working' };
  while (working() && found.value < wanted) await advance(wait, wanted);
  const deadline = work.value.ms + (lookAhead ? LOOK_AHEAD.ms : 0);
  const looking = () =>
    work.value.ms < deadline && found.value < LOOK_AHEAD.answers && output.value.pieces.length === 0;
  while (working() && (found.value < wanted || looking())) {
    await advance(wait, found.value < wanted ? wanted : LOOK_AHEAD.answers);
  }
  if (working()) status.value = { kind: 'paused' };
  else if (found.value === 0 && status.peek().kind === 'finished' && request.value) {
    if (tab.value === 'proof') tab.value = 'why-not';
    askWhyNot(request.value);
  }
}

/** A new worker finds again the answers that the lost one had. */
async function restore(prove: boolean): Promise<void> {
  const [asked, lost, count] = [request.value, session.value, found.value];
  if (!asked || !lost || count === 0) return;
  session.set(undefined);
  const started = await runner.playground.run(asked);
  if (!started.ok) return;
  let progress: RunProgress;
  do progress = await started.value.advance(count, SLICE_MS);
  while (request.value === asked && progress.answers < count && !progress.ending);
  if (request.value !== asked) return started.value.free();
  session.set(started.value);
  selectAnswer(selected.value ?? 0, undefined, prove);
}

function fail(error: unknown): void {
  status.value = { kind: 'lost', message: messageOf(error) };
  if (error instanceof EngineLost) restore(true).catch(() => undefined);
}

/** Forgets the last run. */
export function clearRun(): void {
  batch(() => {
    stopAllJobs();
    clearAnswer();
    clearWhyNot();
    clearReplay();
    clearOutput();
    session.set(undefined);
    request.value = undefined;
    work.value = NO_WORK;
    warnings.value = [];
    status.value = { kind: 'idle' };
    if (tab.value === 'why-not') tab.value = 'proof';
  });
}

export function run(options: { guarded?: boolean; answer?: number; step?: number } = {}): void {
  const asked = { ...currentRequest(), ...(options.guarded && { limits: GUARDED }) };
  batch(() => {
    clearRun();
    request.value = asked;
    status.value = { kind: 'working' };
  });
  awaited = { answer: options.answer ?? 0, step: options.step };
  wanted = awaited.answer + 1;
  void search.start(async (wait) => {
    await wait(runner.interrupt());
    const started = await wait(runner.playground.run(asked));
    if (!started.ok) {
      if (await wait(recogniseNotation())) run(options);
      else status.value = { kind: 'refused', problems: started.problems };
      return;
    }
    session.set(started.value);
    if (tab.value === 'search') restartReplay();
    await findWanted(wait, true);
    if (output.value.pieces.length > 0 && tab.value === 'proof' && options.step === undefined)
      tab.value = 'output';
  }, fail);
}

/** Run, as the user asks for it. */
export function runGoal(text = goal.value): void {
  if (text !== goal.value) setGoal(text);
  rememberGoal();
  run();
}

function findMore(count: number): void {
  if (!mayHaveMore.value) return;
  wanted = search.active ? Math.max(wanted, count) : count;
  if (!search.active && session.value) void search.start((wait) => findWanted(wait, false), fail);
}

export const findAll = (): void => findMore(ALL);

export function nextAnswer(): void {
  const answer = awaited?.answer ?? (selected.value ?? -1) + 1;
  if (answer < found.value) {
    selectAnswer(answer);
  } else {
    awaited = { answer };
    findMore(answer + 1);
  }
}

export async function stop(): Promise<void> {
  const asked = request.value;
  const worker = runner.playground;
  const wasChecked = verdict.value !== undefined;
  if (found.value > 0) awaited = undefined;
  stopAllJobs();
  if (found.value > 0 && selected.value === undefined) selectAnswer(found.value - 1);
  await runner.interrupt();
  // If it was the proof that would not stop, it is not tried again unasked.
  if (runner.playground !== worker && request.value === asked)
    await restore(wasChecked).catch(() => undefined);
}
