// The complete check of the answers found so far. It starts by itself, once the answer on view has its verdict.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { CountCheck, Found, RunRequest } from 'hornbook/playground';
import { auditor, checker } from '../engine/connection.ts';
import { type Await, finish, Job, SLICE_MS } from '../engine/job.ts';
import { messageOf } from '../text/format.ts';
import { selected, verdict } from './answer.ts';
import { isCurrent } from './dialogue.ts';
import { started } from './inquiry.ts';
import { found, kept, request, session, status, work } from './request.ts';

/** A check is repeated for further answers only after a rest, which is longer if the check was. */
const REST = { leastMs: 400, timesLastCheck: 2 };

interface Audit {
  found: Found;
  result: CountCheck;
  ms: number;
}

export const audit = signal<Audit | undefined>(undefined);
/** Why the latest check gave no result. It is not tried again unasked. */
export const auditFailure = signal<string | undefined>(undefined);
/** The steps that the user has allowed for this run. */
let rerunSteps: number | undefined;

const job: Job = new Job(() => {
  auditFailure.value = 'Stopped before the check was complete.';
  void auditor.interrupt();
});

/** The check, if the answer on view is among its claims. */
export const coveringCheck = computed(() => {
  const [done, index] = [audit.value, selected.value ?? 0];
  if (!done || index >= done.found.answers) return undefined;
  const { fingerprints } = done.result;
  // One that has tested nothing, or has failed, lists no claims and settles nothing.
  const isOfOthers = fingerprints.length > 0 && fingerprints[index] !== verdict.value?.fingerprint;
  return isOfOthers ? undefined : done.result;
});

export const auditing = computed(() => job.active);

/** The request of the run on view, unless its program has been edited since. */
const subject = computed(() => (isCurrent(request.value) ? request.value : undefined));

const hasEnded = computed(() => ['finished', 'contradiction'].includes(status.value.kind));

/** After how long a check should start, if one should. */
const dueInMs = computed<number | undefined>(() => {
  if (!subject.value || auditing.value || auditFailure.value) return undefined;
  // The checker's own run would go on to the optimum.
  if (kept.value) return undefined;
  if (['idle', 'working', 'reading', 'stopped', 'refused', 'lost'].includes(status.value.kind))
    return undefined;
  const isReady = found.value > 0 ? verdict.value !== undefined : hasEnded.value && work.value.asks;
  const last = audit.value;
  if (!isReady) return undefined;
  if (!last || (hasEnded.value && !last.found.hasEnded)) return 0;
  // What kept fewer answers from being checked would do so again.
  if (last.result.standing !== 'confirmed' || found.value === last.found.answers) return undefined;
  const isWanted = (selected.value ?? 0) >= last.found.answers || found.value >= 2 * last.found.answers;
  return isWanted ? Math.max(REST.leastMs, REST.timesLastCheck * last.ms) : undefined;
});

async function check(wait: Await, asked: RunRequest): Promise<void> {
  const source = session.value;
  if (!source) throw new Error('The answers are being found again.');
  // A run that replaces one of a lost worker goes no further than its last answer, so it may not know its end.
  const end = hasEnded.value && { hasEnded: true, inferences: work.value.inferences };
  let told: Found | undefined;
  while (!told) told = await wait(source.found(SLICE_MS));
  const answers = { ...told, ...end };
  await wait(auditor.interrupt());
  const began = performance.now();
  const within = { ...asked, limits: { ...asked.limits, rerunSteps: rerunSteps ?? asked.limits.rerunSteps } };
  const evidence = await finish(wait, started(await wait(auditor.playground.recount(within, answers))));
  const result = await finish(wait, await wait(checker.root.count(within, answers.answers, evidence)));
  audit.value = { found: answers, result, ms: performance.now() - began };
}

export function startAudit(steps = rerunSteps): void {
  const asked = subject.value;
  if (!asked) return;
  rerunSteps = steps;
  batch(() => {
    auditFailure.value = undefined;
    void job.start(
      (wait) => check(wait, asked),
      (error) => {
        auditFailure.value = messageOf(error);
      },
    );
  });
}

effect(() => {
  void subject.value;
  untracked(() => {
    job.cancel();
    void auditor.interrupt();
    audit.value = auditFailure.value = rerunSteps = undefined;
  });
});

// A run that has come to its end is worth another try.
effect(() => {
  if (hasEnded.value) auditFailure.value = undefined;
});

effect(() => {
  if (dueInMs.value === undefined) return;
  // Each step to another answer begins the rest anew.
  void selected.value;
  const timer = setTimeout(() => startAudit(), dueInMs.value);
  return () => clearTimeout(timer);
});
