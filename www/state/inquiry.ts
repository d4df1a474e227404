import { batch, signal } from '@preact/signals';
import type { RunRequest, Started } from 'hornbook/playground';
import { type Await, Job } from '../engine/job.ts';
import { messageOf, placeName } from '../text/format.ts';

/** The value, or else the first error of the program or the goal, thrown. */
export function started<T>(result: Started<T>): T {
  if (result.ok) return result.value;
  const problem = result.problems.find(({ severity }) => severity === 'error');
  throw new Error(problem?.place ? `${placeName(problem.place)}: ${problem.message}` : problem?.message);
}

/** A question that a tab puts to the engine, and what came of it. */
export class Inquiry<Result> {
  readonly request = signal<RunRequest | undefined>(undefined);
  readonly result = signal<Result | undefined>(undefined);
  /** Why there is no result. */
  readonly failure = signal<string | undefined>(undefined);
  private readonly job = new Job(() => {
    this.failure.value = 'Stopped.';
  });

  get working(): boolean {
    return this.job.active;
  }

  clear(): void {
    this.job.cancel();
    this.request.value = this.result.value = this.failure.value = undefined;
  }

  ask(request: RunRequest, work: (wait: Await) => Promise<Result>): void {
    batch(() => {
      this.clear();
      this.request.value = request;
    });
    void this.job.start(
      async (wait) => {
        this.result.value = await wait(work(wait));
      },
      (error) => {
        this.failure.value = messageOf(error);
      },
    );
  }
}
