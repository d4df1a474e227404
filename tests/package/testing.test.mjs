// Units of tests, through the built package.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from '../../pkg/index.js';

const program = await load(`final([X|_], X).
spin :- spin.
:- begin_tests(week).
test(many, X == c) :- final([a, c], X).
test(loops) :- spin.
test(one) :- final([a], a).
:- end_tests(week).
`);

test('a report has every result', () => {
  const seen = [];
  const { tests, ...summary } = program.test({
    limits: { inferences: 10_000 },
    onResult: (it) => seen.push(it),
  });
  assert.deepEqual(summary, { passed: 1, failed: 2, skipped: 0, ok: false });
  assert.deepEqual(seen, tests);
  const [{ location, expected, got, whyNot }, { bound }] = tests;
  assert.deepEqual([location.line, expected, got, bound], [4, 'c', 'a', 'inferences']);
  assert.equal(program.whyNot(whyNot).outcome, 'fails');
});

test('a run can be aborted', async () => {
  const controller = new AbortController();
  const running = program.testAsync({ signal: controller.signal, onResult: () => controller.abort() });
  await assert.rejects(running, { name: 'AbortError' });
});

test('no tests are no pass', async () => {
  const report = (await load('a.')).test();
  assert.equal(report.ok, false);
  assert.match(report.problem, /no tests/);
});
