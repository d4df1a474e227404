import { signal } from '@preact/signals';

/** The time in which a worker waits for its whole module. */
export class Delay {
  private readonly began = signal<number | undefined>(undefined);
  private totalMs = 0;

  get isUnderWay(): boolean {
    return this.began.value !== undefined;
  }

  async during(wait: Promise<unknown>): Promise<void> {
    const began = performance.now();
    this.began.value = began;
    try {
      await wait;
    } finally {
      this.totalMs += performance.now() - began;
      this.began.value = undefined;
    }
  }

  /** A clock that stands still meanwhile. */
  now(): number {
    return (this.began.peek() ?? performance.now()) - this.totalMs;
  }
}
