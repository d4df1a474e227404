import { computed, signal } from '@preact/signals';
import { exchange, type Remote, type Resident } from './protocol.ts';

/** How long the worker works before it looks at other calls. */
export const SLICE_MS = 20;

class Superseded extends Error {}

const release = (resident: object) => (resident as Remote<Resident>).free().catch(() => undefined);

/** Awaits a call. If the job was cancelled meanwhile, the job ends there and its results are never shown. */
export type Await = <T>(call: Promise<T>) => Promise<T>;

/** Advances a task of the worker, slice by slice, until it has its result. It is freed however that ends. */
export async function finish<T>(
  wait: Await,
  task: { advance(ms: number): Promise<T | undefined> } & Remote<Resident>,
): Promise<T> {
  try {
    for (;;) {
      const result = await wait(task.advance(SLICE_MS));
      if (result !== undefined) return result;
    }
  } finally {
    void release(task);
  }
}

const active = signal<ReadonlySet<Job>>(new Set());

/** Whether there is anything for Stop to stop. */
export const anyJobActive = computed(() => active.value.size > 0);

export function stopAllJobs(): void {
  for (const job of active.peek()) job.stop();
}

/** Work of which only the latest request matters. */
export class Job {
  private turn = 0;

  /** `onStop` says on the page that the user stopped it. */
  constructor(private readonly onStop: () => void = () => undefined) {}

  get active(): boolean {
    return active.value.has(this);
  }

  async start(work: (wait: Await) => Promise<void>, onError: (error: unknown) => void): Promise<void> {
    const turn = ++this.turn;
    const wait: Await = async (call) => {
      const result = await call;
      if (turn === this.turn) return result;
      exchange(result, 'free', release);
      throw new Superseded();
    };
    active.value = new Set(active.peek()).add(this);
    try {
      await work(wait);
    } catch (error) {
      if (turn === this.turn) onError(error);
    }
    if (turn === this.turn) this.cancel();
  }

  cancel(): void {
    this.turn += 1;
    if (active.peek().has(this)) active.value = new Set([...active.peek()].filter((job) => job !== this));
  }

  stop(): void {
    this.cancel();
    this.onStop();
  }
}

/** Holds one object of the worker, and frees it when another takes its place. */
export class Slot<T extends Resident> {
  private readonly held = signal<Remote<T> | undefined>(undefined);

  get value(): Remote<T> | undefined {
    return this.held.value;
  }

  set(next: Remote<T> | undefined): void {
    const previous = this.held.peek();
    this.held.value = next;
    if (previous) void release(previous);
  }
}
