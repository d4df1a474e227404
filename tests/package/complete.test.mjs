// The complete check, through the built package.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from '../../pkg/index.js';

const program = await load(`
staff(ann). staff(bob). left(bob).
present(P) :- staff(P), \\+ left(P).
highest(X) :- X in 3..5, once(labeling([max(X)], [X])).
spin :- spin.
`);

test('a complete check confirms the count, and settles a negation', () => {
  const plain = program.prove('present(P)').report;
  assert.deepEqual([plain.verdict, plain.completeness], ['checked_with_obligations', undefined]);

  const { document, report } = program.prove('present(P)', { complete: true, strict: true });
  const { all, questions, settled } = report.completeness;
  assert.deepEqual([report.verdict, report.conditions.at(-1).id, all], ['checked', 'C10', true]);
  assert.deepEqual(questions, [{ question: 'present(A)', extent: 'all', count: 1 }]);
  assert.equal(settled[0].kind, 'absent');
  assert.deepEqual(program.check(document, { goals: 'present(P)', complete: true }), report);
});

test('it tells the first answers, no answer and the best', async () => {
  const findings = async (goal, options) =>
    (await program.proveAsync(goal, { complete: true, ...options })).report.completeness;
  assert.equal((await findings('staff(P)', { maxAnswers: 1 })).questions[0].extent, 'first');
  assert.equal((await findings('left(ann)')).questions[0].count, 0);
  assert.deepEqual((await findings('highest(X)')).optima, [
    { question: 'highest(A)', direction: 'max', value: '5' },
  ]);
});

const NEVER = 'asked(1, 0, all).';

test('a budget that runs out leaves an obligation that has no step', () => {
  const { trusted } = program.check(NEVER, { goals: 'spin', complete: true, limits: { rerunSteps: 1000 } });
  assert.deepEqual(trusted, [{ kind: 'complete', reason: 'budget', conclusion: 'spin' }]);
});

test('a check that would not end can be stopped, and timed out', async () => {
  const endless = { goals: 'spin', complete: true, limits: { rerunSteps: Number.POSITIVE_INFINITY } };
  await assert.rejects(program.checkAsync(NEVER, { ...endless, signal: AbortSignal.timeout(20) }), {
    name: 'TimeoutError',
  });
  assert.throws(() => program.check(NEVER, { ...endless, limits: { ...endless.limits, timeoutMs: 20 } }), {
    limit: 'timeoutMs',
  });
});

test('its options are refused where they would do nothing', () => {
  assert.throws(() => program.count('staff(P)', { complete: true }), /no option called complete/);
  assert.throws(() => program.count('staff(P)', { limits: { rerunSteps: 1 } }), /no limit called rerunSteps/);
  assert.throws(() => program.prove('staff(P)', { complete: 'yes' }), /complete must be a boolean/);
});
