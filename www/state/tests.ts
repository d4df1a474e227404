// The program's units of tests, and their latest results.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Problem, RunRequest, TestRow, TestSummary } from 'hornbook/playground';
import { tester } from '../engine/connection.ts';
import { type Await, finish, Job } from '../engine/job.ts';
import { messageOf } from '../text/format.ts';
import { isCurrent } from './dialogue.ts';
import { tightened, UNASKED_MS } from './guard.ts';
import { currentRequest } from './request.ts';
import { tab } from './screen.ts';
import { askWhyNot } from './why-not.ts';
import { opening, workspace } from './workspace.ts';

const BEGINS_A_UNIT = /^\s*[:?]-\s*begin_tests\(/m;

/** By the text alone, so that the tab stays while an edit keeps the program from loading. */
export const hasTests = computed(() => {
  const { program, notation, files } = workspace.value;
  return (
    notation === 'prolog' &&
    [program, ...files.map(({ text }) => text)].some((text) => BEGINS_A_UNIT.test(text))
  );
});

export interface Sheet {
  request: RunRequest;
  rows: TestRow[];
  /** The errors that keep the program from loading, or the warnings of its directives. */
  problems: Problem[];
  summary?: TestSummary;
  /** Why the run ended early. */
  failure?: string;
}

export const sheet = signal<Sheet | undefined>(undefined);

function update(change: (before: Sheet) => Partial<Sheet>): void {
  if (sheet.value) sheet.value = { ...sheet.value, ...change(sheet.value) };
}

const job = new Job(() => {
  update(() => ({ failure: 'Stopped before all tests had run.' }));
  void tester.interrupt();
});

export const testing = computed(() => job.active);
export const isStale = computed(() => sheet.value !== undefined && !isCurrent(sheet.value.request));

async function collect(wait: Await, request: RunRequest): Promise<void> {
  await wait(tester.interrupt());
  const started = await wait(tester.playground.test(request));
  if (!started.ok) {
    const problems = started.problems.filter(({ severity }) => severity === 'error');
    update(() => ({ problems, failure: 'The program does not load.' }));
    return;
  }
  const advance = async (ms: number) => {
    const { rows, warnings, summary, ended } = await wait(started.value.advance(ms));
    if (rows.length + warnings.length > 0 || JSON.stringify(summary) !== JSON.stringify(sheet.value?.summary))
      update((before) => ({
        rows: [...before.rows, ...rows],
        problems: [...before.problems, ...warnings],
        summary,
      }));
    return ended || undefined;
  };
  await finish(wait, { advance, free: () => started.value.free() });
}

function startTests(request: RunRequest): void {
  batch(() => {
    sheet.value = { request, rows: [], problems: [] };
    void job.start(
      (wait) => collect(wait, request),
      (error) => update(() => ({ failure: messageOf(error) })),
    );
  });
}

export const runTests = (): void => startTests(currentRequest());

/** For a screen that is being brought back. A tighter limit on inferences would fail tests that pass. */
export function runTestsBriefly(): void {
  const asked = currentRequest();
  const request = { ...asked, limits: { ...tightened(asked.limits), inferences: asked.limits.inferences } };
  startTests(request);
  setTimeout(() => job.active && sheet.value?.request === request && job.stop(), UNASKED_MS);
}

export const stopTests = (): void => job.stop();

export function explainFailure(goal: string): void {
  batch(() => {
    tab.value = 'why-not';
    askWhyNot({ ...currentRequest(), goal }, { afresh: true });
  });
}

effect(() => {
  void opening.value;
  untracked(() => {
    job.cancel();
    sheet.value = undefined;
  });
});

effect(() => {
  if (tab.value === 'tests' && !hasTests.value) tab.value = 'proof';
});
