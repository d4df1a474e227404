// The replay of the search, pulled from the engine one stride at a time.
import { batch, computed, signal } from '@preact/signals';
import type { Moment, ReplayHandle, SearchNode, Stride, ViewChoice } from 'hornbook/playground';
import { type Await, Job, SLICE_MS, Slot } from '../engine/job.ts';
import type { Remote } from '../engine/protocol.ts';
import { messageOf } from '../text/format.ts';
import { UNASKED_MS } from './guard.ts';
import { notify } from './notices.ts';
import { session } from './request.ts';
import { view } from './screen.ts';

const DRAWN_NODES = 400;
const FRAMES_A_SECOND = 30;

/** In strides a second. */
export const SPEEDS = [1, 2, 4, 10, 30, 120, 600, 3000] as const;

export const moment = signal<Moment | undefined>(undefined);
export const nodes = signal<SearchNode[]>([]);
export const failure = signal<string | undefined>(undefined);
/** The run has no goal and no query, so there is no search. */
export const aimless = signal(false);
export const playing = signal(false);
export const speed = signal<number>(4);
export const stride = signal<'change' | 'event'>('change');

/** The event that the replay is on its way to. */
const sought = signal<number | undefined>(undefined);

/** The event on view, from 0, as `seekEventBriefly` takes it. Undefined if Search has not been opened for this run. */
export const eventOnView = computed(() => sought.value ?? moment.value?.index);

/** Whether the worker may have gone on past the moment on view. */
let isAhead = false;

const replay = new Slot<ReplayHandle>();
const motion = new Job(() => {
  playing.value = false;
  if (moment.value) sought.value = undefined;
  returnToView();
});

/** A move that is cut short ends at the moment on view, so that the next starts from what was seen. */
function returnToView(): void {
  // A lost worker is reported by whatever asks it for more.
  if (isAhead && moment.value) replay.value?.returnTo(moment.value.index).catch(() => undefined);
  isAhead = false;
}

function fail(error: unknown): void {
  clearReplay();
  failure.value = messageOf(error);
}

async function show(wait: Await, source: Remote<ReplayHandle>, next: Moment): Promise<void> {
  const tree = await wait(source.tree(DRAWN_NODES));
  batch(() => {
    moment.value = next;
    nodes.value = tree;
  });
}

async function forward(wait: Await, source: Remote<ReplayHandle>, by: Stride, count: number): Promise<void> {
  let reached = await wait(source.forward(by, count, SLICE_MS));
  while (!reached.arrived) {
    isAhead = true;
    await show(wait, source, reached.moment);
    reached = await wait(source.resume(SLICE_MS));
  }
  await show(wait, source, reached.moment);
  isAhead = playing.value;
}

function move(work: (wait: Await, source: Remote<ReplayHandle>) => Promise<void>): void {
  const source = replay.value;
  if (!source) return;
  playing.value = false;
  sought.value = undefined;
  returnToView();
  void motion.start((wait) => work(wait, source), fail);
}

export function clearReplay(): void {
  motion.stop();
  replay.set(undefined);
  moment.value = failure.value = sought.value = undefined;
  nodes.value = [];
  aimless.value = false;
}

function startAt(event: number): void {
  const run = session.value;
  motion.stop();
  replay.set(undefined);
  failure.value = undefined;
  sought.value = event;
  if (!run) return;
  void motion.start(async (wait) => {
    const opened = await wait(run.replay(view.value));
    aimless.value = !opened.ok;
    if (!opened.ok) return;
    const source = opened.value;
    replay.set(source);
    await forward(wait, source, 'event', event);
    sought.value = undefined;
  }, fail);
}

export const restartReplay = (): void => startAt(0);

export function openReplay(): void {
  if (!replay.value && !motion.active) startAt(sought.value ?? 0);
}

/**
 * Replays the current run as far as an event, or to its end if that comes first. If there is no run yet, the
 * next `openReplay` does so. `clearReplay` forgets the event.
 */
export function seekEventBriefly(event: number): void {
  const run = session.value;
  clearReplay();
  startAt(event);
  setTimeout(() => {
    if (!motion.active || sought.value !== event || session.value !== run) return;
    motion.stop();
    notify('info', `The replay was stopped on its way to event ${(event + 1).toLocaleString('en')}.`, {
      label: 'Go on',
      run: () => session.value === run && startAt(event),
    });
  }, UNASKED_MS);
}

export const stepForward = (by: Stride = stride.value): void =>
  move((wait, source) => forward(wait, source, by, 1));

export const stepBack = (): void =>
  move(async (wait, source) => show(wait, source, await wait(source.back(stride.value))));

export const pauseReplay = (): void => motion.stop();

export function playReplay(): void {
  move(async (wait, source) => {
    playing.value = isAhead = true;
    while (moment.value?.port !== 'end') {
      const frames = Math.min(speed.value, FRAMES_A_SECOND);
      const pause = new Promise((resolve) => setTimeout(resolve, 1000 / frames));
      await forward(wait, source, stride.value, Math.round(speed.value / frames));
      await wait(pause);
    }
    playing.value = isAhead = false;
  });
}

export async function redrawReplay(choice: ViewChoice): Promise<void> {
  const source = replay.value;
  const redrawn = await source?.setView(choice);
  if (replay.value === source) moment.value = redrawn;
}
