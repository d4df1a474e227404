// Drives the search of one goal, a slice at a time, and hands it what is typed.
import { batch, computed, signal } from '@preact/signals';
import type { Prompt, RunHandle, RunProgress } from 'hornbook/playground';
import { EngineLost, runner } from '../engine/connection.ts';
import { type Await, SLICE_MS } from '../engine/job.ts';
import type { Remote } from '../engine/protocol.ts';
import { live } from './dialogue.ts';
import type { Turn } from './turn.ts';

/** After the answer asked for, a silent program is searched a little further, so that small searches end by themselves. */
const LOOK_AHEAD = { answers: 1000, ms: 250 };
/** So does a tiny one on a machine that is slow or busy. */
const LEAST_AHEAD = { inferences: 2000, withinMs: 3000 };

interface Reader {
  turn: Turn;
  prompt: Prompt;
  /** How many answers it had found. */
  found: number;
  /** Lines that were sent while it worked on the last. */
  ahead: (string | null)[];
  take(line: string | null): void;
}

const lastReader = signal<Reader | undefined>(undefined);

/** The goal that awaits a line, or is working on one and may well ask for the next. */
export const reader = computed(() => {
  const last = lastReader.value;
  if (!last || last.turn !== live.value || last.turn.found !== last.found) return undefined;
  return last.turn.isWorking || last.turn.status.value.kind === 'reading' ? last : undefined;
});

/** A line with its line break, or `null` for the end of the input. */
export function giveInput(line: string | null): void {
  if (reader.value?.turn.isWorking) reader.value.ahead.push(line);
  else reader.value?.take(line);
}

export async function slice(
  wait: Await,
  turn: Turn,
  work: (run: Remote<RunHandle>) => Promise<RunProgress>,
): Promise<RunProgress> {
  const run = turn.run.value;
  if (!run) throw new EngineLost('crashed');
  const began = runner.delay.now();
  // Recorded even after Stop: the engine hands over each piece of output only once.
  const progress = await wait(
    work(run).then((progress) => {
      if (turn.run.value === run) turn.record(progress, runner.delay.now() - began);
      return progress;
    }),
  );
  if (progress.asleep) {
    await wait(new Promise((resolve) => setTimeout(resolve, SLICE_MS)));
    turn.work.value = { ...turn.work.value, ms: turn.work.value.ms + SLICE_MS };
  }
  return progress;
}

async function read(wait: Await, turn: Turn, prompt: Prompt): Promise<void> {
  const ahead = reader.value?.ahead ?? [];
  const line = await wait(
    new Promise<string | null>((take) => {
      const early = ahead.shift();
      if (early !== undefined) return take(early);
      batch(() => {
        lastReader.value = { turn, prompt, found: turn.found, ahead, take };
        turn.status.value = { kind: 'reading', prompt };
      });
    }),
  );
  turn.noteInput(prompt, line);
  turn.status.value = { kind: 'working' };
  void turn.run.value?.giveInput(line).catch(() => undefined);
}

/** Finds the answers that the user has asked for, who may ask for more meanwhile. */
export async function findAsked(
  wait: Await,
  turn: Turn,
  lookAhead: boolean,
  onSlice: () => void,
): Promise<void> {
  turn.status.value = { kind: 'working' };
  let msAhead = lookAhead ? LOOK_AHEAD.ms : 0;
  while (turn.isWorking) {
    if (turn.found < turn.asked.value) {
      const { prompt } = await slice(wait, turn, (run) => run.advance(turn.asked.value, SLICE_MS));
      onSlice();
      if (prompt) await read(wait, turn, prompt);
    } else if (msAhead > 0 && turn.found < LOOK_AHEAD.answers && turn.output.value.pieces.length === 0) {
      const before = turn.work.value.ms;
      const { held } = await slice(wait, turn, (run) => run.lookAhead(LOOK_AHEAD.answers, SLICE_MS));
      const { ms, inferences } = turn.work.value;
      const isTiny = inferences < LEAST_AHEAD.inferences && ms < LEAST_AHEAD.withinMs;
      if (held) msAhead = 0;
      else if (!isTiny) msAhead -= ms - before;
      onSlice();
    } else {
      turn.status.value = { kind: 'paused' };
    }
  }
}
