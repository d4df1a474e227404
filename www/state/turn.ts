// One goal of the dialogue, and what came of it.
import { batch, signal } from '@preact/signals';
import type {
  Arrangement,
  BestSoFar,
  Changes,
  KeptBest,
  Limits,
  Problem,
  Prompt,
  RunEnding,
  RunHandle,
  RunProgress,
  RunRequest,
} from 'hornbook/playground';
import { Slot } from '../engine/job.ts';
import { MOST_MEMORY_MB } from '../links/read.ts';
import type { Said } from '../links/state.ts';
import { tightened } from './guard.ts';
import { extended, NO_OUTPUT } from './output.ts';

const KEPT_WARNINGS = 50;
/** A goal that reached a limit within this many inferences is worth running to that end again. */
const QUICK = 5_000_000;
/** In milliseconds of work: how long a goal runs before its optimisation is shown, and how often that changes. */
const WATCH = { afterMs: 400, everyMs: 250 };
/** The transcript lists no more of a goal's answers. The list on the stage has them all. */
export const MOST_LISTED = 100;

export type Status =
  /** `paused`: there may be more answers. `left`: there may have been, but a later goal was asked. */
  | { kind: 'idle' | 'working' | 'paused' | 'stopped' | 'left' }
  /** A dialogue that was being run again did not come to it. */
  | { kind: 'skipped' }
  | { kind: 'reading'; prompt: Prompt }
  | { kind: 'refused'; problems: Problem[] }
  | { kind: 'lost'; message: string }
  | RunEnding;

/** Why a goal starts from the program as written, though others came before it. */
export type Restart = 'edited' | 'unasked' | 'ended' | 'lost';

export const NO_WORK = { answers: 0, inferences: 0, choices: 0, asks: false, ms: 0 };

const ENDINGS: Status['kind'][] = ['finished', 'contradiction', 'halted', 'error'];

/** As a `Said` has them. */
export function ownLimits(limits: Limits): Pick<Said, 'limits'> {
  const { memoryMb = MOST_MEMORY_MB, ...others } = limits;
  return memoryMb < MOST_MEMORY_MB || Object.values(others).some(Boolean) ? { limits } : {};
}

export const AS_FOUND: Arrangement = { filter: '' };

export class Turn {
  readonly run = new Slot<RunHandle>();
  readonly status = signal<Status>({ kind: 'working' });
  readonly work = signal(NO_WORK);
  readonly output = signal(NO_OUTPUT);
  readonly warnings = signal<Problem[]>([]);
  /** The recursion that took it to a limit. */
  readonly runaway = signal<Problem | undefined>(undefined);
  /** Of the long optimisation in which its search stands, or in which a limit ended it. */
  readonly standing = signal<BestSoFar | undefined>(undefined);
  /** The same at a pace that can be read. */
  readonly watched = signal<BestSoFar | undefined>(undefined);
  private watchedUntilMs = WATCH.afterMs;
  /** Stop would go on from the best solution so far, or has begun to. */
  canKeepBest = false;
  /** It has ended with the best solution so far. */
  readonly kept = signal<KeptBest | undefined>(undefined);
  /** What the dialogue has changed, up to and with this goal. */
  readonly changes = signal<Changes | undefined>(undefined);
  readonly restart = signal<Restart | undefined>(undefined);
  /** How many answers the user has asked for. The search may have found more. */
  readonly asked = signal(1);
  /** Those of them that the transcript shows. */
  readonly listed = signal<string[]>([]);
  /** How the table of its answers is sorted and filtered. */
  readonly arrangement = signal(AS_FOUND);
  /** `null` ends the input. */
  private readonly input = signal<(string | null)[]>([]);
  /** How many lasting changes it has made. */
  private effects = 0;
  /** False if it did not read, or has yet to. */
  readonly wasRun = signal(false);
  /** Whether a later goal can go on from this one. */
  takesGoals = true;

  /** The point that it was to be brought back to, until it has been. */
  owed: Said | undefined;
  /** With the limits that it runs under. */
  readonly request: RunRequest;

  constructor(
    private readonly wanted: RunRequest,
    readonly isGuarded = false,
  ) {
    this.request = isGuarded ? { ...wanted, limits: tightened(wanted.limits) } : wanted;
  }

  /** One goal of a described dialogue, for the program of this request. */
  static repeating(request: RunRequest, said: Said): Turn {
    const limits = said.limits ?? { memoryMb: MOST_MEMORY_MB };
    const turn = new Turn({ ...request, goal: said.goal, limits }, said.guarded);
    turn.owed = said;
    if (said.skipped) turn.status.value = { kind: 'skipped' };
    return turn;
  }

  /** It has reached one of the tighter limits, which it was not asked with. */
  get isCutShort(): boolean {
    const status = this.status.value;
    if (status.kind !== 'limit' || (status.limit !== 'inferences' && status.limit !== 'memoryMb'))
      return false;
    return this.request.limits[status.limit] !== this.wanted.limits[status.limit];
  }

  get found(): number {
    return this.work.value.answers;
  }

  get isWorking(): boolean {
    return this.status.value.kind === 'working';
  }

  /** It has neither ended nor been left. */
  get isOpen(): boolean {
    return ['working', 'reading', 'paused', 'stopped'].includes(this.status.value.kind);
  }

  record(progress: RunProgress, ms: number): void {
    const { answers, inferences, choices, asks, warnings, ending } = progress;
    this.effects = progress.effects;
    this.takesGoals = progress.takesGoals;
    batch(() => {
      this.watch(progress);
      this.work.value = { answers, inferences, choices, asks, ms: this.work.value.ms + ms };
      this.output.value = extended(this.output.value, progress.output);
      if (warnings.length > 0)
        this.warnings.value = [...this.warnings.value, ...warnings].slice(0, KEPT_WARNINGS);
      if (progress.changes) this.changes.value = progress.changes;
      this.runaway.value ??= progress.runaway;
      if (ending) this.status.value = ending;
    });
    void this.list();
  }

  private watch({ answers, bestSoFar, keeping, kept, ending }: RunProgress): void {
    const { ms } = this.work.value;
    this.canKeepBest = keeping || bestSoFar?.canKeep === true;
    this.kept.value ??= kept;
    if (bestSoFar || ending?.kind !== 'limit') this.standing.value = bestSoFar;
    if (answers > this.found) {
      [this.watched.value, this.watchedUntilMs] = [undefined, ms + WATCH.afterMs];
    } else if (ms >= this.watchedUntilMs + (bestSoFar ? 0 : WATCH.afterMs) && !keeping) {
      [this.watched.value, this.watchedUntilMs] = [bestSoFar, ms + WATCH.everyMs];
    }
  }

  noteInput(prompt: Prompt, line: string | null): void {
    const after = this.found;
    batch(() => {
      this.input.value = [...this.input.value, line];
      this.output.value = extended(this.output.value, [
        { stream: 'stdout', text: prompt.text, after },
        { stream: 'stdin', text: line ?? '(end of input)\n', after },
      ]);
    });
  }

  askFor(count: number): void {
    this.asked.value = Math.max(this.asked.value, count);
    void this.list();
  }

  /** A later goal has been asked. */
  leave(): void {
    if (this.isOpen) this.status.value = { kind: this.status.value.kind === 'paused' ? 'left' : 'stopped' };
  }

  /** All that it takes to bring a new run to the same point. */
  said(): Said {
    if (!this.wasRun.value && this.owed) return this.owed;
    return {
      goal: this.request.goal,
      input: this.input.value,
      answers: this.found,
      listed: Math.min(this.asked.value, this.found + 1),
      effects: this.effects,
      until: this.until(),
      ...(this.kept.value?.point && { stoppedAt: this.kept.value.point }),
      ...ownLimits(this.wanted.limits),
      guarded: this.isGuarded || undefined,
    };
  }

  private until(): Said['until'] {
    const status = this.status.value;
    const { kind } = status;
    if (kind === 'limit' && status.limit !== 'memoryMb' && this.work.value.inferences <= QUICK) return 'end';
    if (kind === 'reading' || kind === 'limit') return kind;
    if (kind === 'kept') return this.kept.value?.answer === undefined ? 'end' : 'pause';
    if (ENDINGS.includes(kind)) return 'end';
    return kind === 'paused' || kind === 'left' ? 'pause' : 'stop';
  }

  private async list(): Promise<void> {
    const count = Math.min(this.asked.value, this.found, MOST_LISTED);
    if (count <= this.listed.value.length) return;
    // A lost worker is reported by whatever asks it for more.
    const answers = await this.run.value?.equations(count).catch(() => undefined);
    if (answers && answers.length > this.listed.value.length) this.listed.value = answers;
  }
}
