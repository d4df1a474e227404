// Brings new runs to where a dialogue stood: for a link, after a reload, or when the worker was lost.
import type { Prompt, RunHandle, RunProgress, RunRequest, Started } from 'hornbook/playground';
import { runner } from '../engine/connection.ts';
import { type Await, SLICE_MS } from '../engine/job.ts';
import type { Remote } from '../engine/protocol.ts';
import type { Said } from '../links/state.ts';
import { dropEarlierPrograms, live, standing } from './dialogue.ts';
import { slice } from './search.ts';
import type { Turn } from './turn.ts';

type Run = Remote<RunHandle>;
type Work = (run: Run) => Promise<RunProgress>;

/** The worker that holds the runs. */
let holder: unknown;
let restoring: Promise<void> = Promise.resolve();

/** Goes on from an earlier run, or else starts from the program as written. */
export function begin(request: RunRequest, earlier: Run | undefined): Promise<Started<Run>> {
  holder = runner.playground;
  return earlier ? earlier.ask(request) : runner.playground.run(request);
}

/** Nothing that was said is shown as it stands: each answer and each change comes from running the goal again. */
async function follow(
  said: Said,
  toTheEnd: boolean,
  perform: (work: Work) => Promise<RunProgress>,
  type: (prompt: Prompt, line: string | null) => void,
): Promise<void> {
  const lines = said.input.values();
  const [answers, effects] = toTheEnd ? [said.answers + 1, 0] : [said.answers, said.effects];
  let { stoppedAt } = said;
  for (;;) {
    const progress = await perform((run) => {
      // A lost worker is reported by the call that follows.
      if (stoppedAt) run.stopAt(stoppedAt).catch(() => undefined);
      stoppedAt = undefined;
      return run.reach(answers, effects, SLICE_MS);
    });
    if (progress.ending) return;
    if (progress.prompt) {
      const line = lines.next().value;
      if (line === undefined) return;
      type(progress.prompt, line);
    } else if (progress.answers >= answers && progress.effects >= effects) {
      return;
    }
  }
}

/** A goal that was stopped is run only as far as its last change. So is one that reached a limit, unless it is the last. */
export async function reenact(
  wait: Await,
  turn: Turn,
  said: Said,
  isLast: boolean,
  onSlice: () => void,
): Promise<void> {
  turn.askFor(said.listed);
  await follow(
    said,
    said.until === 'end' || said.until === 'reading' || (said.until === 'limit' && isLast),
    async (work) => {
      const progress = await slice(wait, turn, work);
      onSlice();
      return progress;
    },
    (prompt, line) => {
      turn.noteInput(prompt, line);
      void turn.run.value?.giveInput(line).catch(() => undefined);
    },
  );
  if (!turn.isCutShort) turn.owed = undefined;
  // The last goal may be waiting for input, or about to look ahead.
  if (!turn.isWorking || (isLast && (said.until === 'reading' || said.until === 'ahead'))) return;
  turn.status.value = {
    kind: said.until === 'stop' || said.until === 'limit' || turn.found === 0 ? 'stopped' : 'paused',
  };
}

async function restore(): Promise<void> {
  dropEarlierPrograms();
  const lost = standing.value.filter((turn) => turn.run.value);
  for (const turn of lost) turn.run.set(undefined);
  let earlier: Run | undefined;
  for (const turn of lost) {
    const started = await begin(turn.request, earlier);
    if (!started.ok) return;
    const run = started.value;
    const perform = (work: Work) =>
      standing.value.includes(turn) ? work(run) : run.free().then(() => Promise.reject(new Error('left')));
    await follow(turn.said(), false, perform, (_, line) => void run.giveInput(line).catch(() => undefined));
    turn.run.set(run);
    earlier = run;
  }
}

/** If the worker was lost, a new one runs the goals again, in silence. Says whether it had to. */
export async function restoreIfLost(): Promise<boolean> {
  const isLost = live.value?.run.value !== undefined && holder !== runner.playground;
  // If that fails too, the next goal finds no run to go on from.
  if (isLost) restoring = restore().catch(() => undefined);
  await restoring;
  return isLost;
}
