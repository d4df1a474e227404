// Fetches what the first verdict does not need, once that verdict is on screen.
import { effect } from '@preact/signals';
import { fetchWholeModules, hasEngineStarted, isEngineUnavailable } from '../engine/connection.ts';
import { verdict } from '../state/answer.ts';
import { embedded } from '../state/preferences.ts';
import { keepOffline } from './register.ts';

/** A run may have no verdict, or take long over it. */
const LONGEST_WAIT_MS = 10_000;
/** For the verdict to be drawn, and the count of answers checked. A worker that needs more asks at once. */
const SETTLING_MS = 1000;

const until = (holds: () => unknown) =>
  new Promise<void>((resolve) => {
    effect(function (this: { dispose(): void }) {
      if (!holds()) return;
      this.dispose();
      resolve();
    });
  });

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export async function fetchTheRest(): Promise<void> {
  await until(() => hasEngineStarted.value || isEngineUnavailable.value);
  await Promise.race([until(() => verdict.value), pause(LONGEST_WAIT_MS)]);
  await pause(SETTLING_MS);
  // One after the other, so that the service worker finds the modules in the browser's cache.
  await fetchWholeModules();
  if (!embedded) await keepOffline();
}
