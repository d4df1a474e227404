// What the package refuses, where it could have given a wrong result in silence.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from '../../pkg/index.js';
import { inFreshProcess } from './fresh.mjs';

const program = await load(`
p(1).
count(0) :- !.
count(N) :- M is N - 1, count(M).
twice(0, x) :- !.
twice(N, f(T, T)) :- M is N - 1, twice(M, T).
`);
const SEARCHES = ['solveOnce', 'query', 'queryAsync', 'count', 'countAsync', 'prove', 'proveAsync'];

/** Calls a method to its end, whatever its form. */
async function settle(asked, method, ...args) {
  const result = await asked[method](...args);
  if (!method.startsWith('query')) return result;
  const texts = [];
  for await (const answer of result) texts.push(answer.text);
  return texts;
}

test('after a contradiction no search gives an answer', async () => {
  const policy = `
fact(admin('ann'), banned('ann'))
implies(admin(U), allowed(U))
contradiction(allowed(U), banned(U))
`;
  const [silent, asking] = [await load(policy), await load(`${policy}query(allowed('eve'))`)];
  const contradiction = { name: 'HornbookError', kind: 'contradiction' };
  for (const method of SEARCHES) {
    await assert.rejects(settle(silent, method, "allowed('eve')", { maxAnswers: 1 }), contradiction, method);
    await assert.rejects(settle(asking, method), contradiction, method);
  }
  const shown = { showContradiction: true };
  assert.deepEqual(await settle(asking, 'query', undefined, shown), ["allowed('ann')", "'false'"]);
  assert.deepEqual(asking.prove(undefined, shown).report.answers, ["allowed('ann')", "'false'"]);
  assert.throws(() => asking.solveOnce(undefined, shown), TypeError);
});

test('an unknown, misplaced or mistyped option is a TypeError', async () => {
  const everywhere = [
    { maxAnswer: 1 },
    { timeoutMs: 5 },
    { limits: { maxAnswers: 1 } },
    { limits: { timeoutMs: '5' } },
    { limits: 5 },
    { limits: null },
    { maxAnswers: '1' },
    { onOutput: true },
    { signal: new AbortController() },
    new AbortController().signal,
    ['p(X)'],
    'p(X)',
    null,
  ];
  for (const options of everywhere) {
    for (const method of [...SEARCHES, 'check', 'whyNot']) {
      await assert.rejects(settle(program, method, 'p(X)', options), TypeError, method);
    }
    await assert.rejects(load('p.', options), TypeError);
  }
  assert.throws(() => program.query('p(X)', { timeoutMs: 5 }), /put it in limits/);
  assert.throws(() => program.count('p(X)', { signal: AbortSignal.abort() }), /no option called signal/);
  assert.throws(() => program.solveOnce('p(X)', { strict: true }), /no option called strict/);
  assert.throws(() => program.prove('p(X)', { strict: 'yes' }), /must be a boolean/);
  assert.throws(() => program.check('', { goal: 'p(X)' }), /no option called goal;/);
  assert.throws(() => program.check('', { limits: { depth: 5 } }), /no limit called depth/);
  assert.throws(() => program.count({ maxAnswers: 1 }), /goal must be a string/);
  await assert.rejects(load('p.', { onWarning() {} }), /no option called onWarning/);
});

test('a lone surrogate is refused in every text', async () => {
  const text = "p('\ud83d')";
  const refused = { name: 'TypeError', message: /lone surrogate at index 3/ };
  for (const method of [...SEARCHES, 'check', 'whyNot'])
    await assert.rejects(settle(program, method, text), refused);
  assert.throws(() => program.count(['p(1)', text]), refused);
  assert.throws(() => program.count('p(1)', { input: text }), refused);
  assert.throws(() => program.check('', { goals: [text] }), refused);
  await assert.rejects(load(text), refused);
  await assert.rejects(load([{ name: text, text: '' }]), refused);
  await assert.rejects(load('', { files: [{ name: 'a.pl', text }] }), refused);
  assert.equal(program.solveOnce("X = '😀'").bindings.X, '😀');
});

test("a directive's error reaches the console unless onWarning takes it", async (context) => {
  const warn = context.mock.method(console, 'warn', () => {});
  const faulty = await load('p.\n:- atom_length(_, _).');
  const taken = [];
  faulty.count('p', { onWarning: (warning) => taken.push(warning.location.line) });
  assert.deepEqual([taken, warn.mock.callCount()], [[2], 0]);
  faulty.count('p');
  assert.match(warn.mock.calls[0].arguments[0], /^hornbook: <program>:2:\d+: warning: .*atom_length/);
});

test('an integer that BigInt refuses is an error, not a value', (context) => {
  context.mock.method(globalThis, 'BigInt', () => {
    throw new RangeError('BigInt is too large to allocate');
  });
  assert.throws(() => program.solveOnce('X is 10 ^ 30'), { kind: 'limit', limit: 'integerSize' });
});

test('freeing does not hide the error that went through the engine', () => {
  const printed = inFreshProcess(`
    const program = await hornbook.load('p(1).');
    globalThis.Date.now = () => { throw new Error('first'); };
    try {
      try { program.solveOnce('p(X)'); } finally { program.free(); }
    } catch (error) { console.log(error.message); }
  `);
  assert.equal(printed, 'first\n');
});

test('init takes a file: URL as a string', () => {
  const printed = inFreshProcess(`
    await hornbook.init('${new URL('../../pkg/hornbook_bg.wasm', import.meta.url)}');
    console.log((await hornbook.load('p(1).')).count('p(_)'));
  `);
  assert.equal(printed, '1\n');
});

test('the limits hold while loading', async () => {
  const sources = [
    'fact(a, b).\n'.repeat(500_000),
    `list([${'1,'.repeat(2_000_000)}1]).`,
    'for i in range(1000000):\n    fact(p(i))\n',
    'from x import y\na = [1]\nfor i in range(40):\n    a = [*a, *a]\n',
  ];
  for (const source of sources) {
    await assert.rejects(load(source, { limits: { memoryMb: 16 } }), { kind: 'limit', limit: 'memoryMb' });
    await assert.rejects(load(source, { limits: { timeoutMs: 1 } }), { kind: 'limit', limit: 'timeoutMs' });
  }
});

test('the memory limit holds for answers and proofs', () => {
  const [limits, reached] = [{ memoryMb: 16 }, { kind: 'limit', limit: 'memoryMb' }];
  const goals = 'count(100000)';
  assert.throws(() => program.solveOnce('numlist(1, 500000, L)', { limits }), reached);
  assert.throws(() => program.solveOnce('twice(24, T)', { limits }), reached);
  assert.throws(() => program.prove(goals, { limits }), reached);
  const { document, report } = program.prove(goals);
  assert.throws(() => program.check(document, { goals, limits }), reached);
  assert.equal(report.valid, true);
});

test('the time limit holds while a proof is written', (context) => {
  let now = 0;
  // Time passes only once the search is over.
  const onEnd = () => context.mock.method(Date, 'now', () => (now += 1e6));
  const options = { limits: { timeoutMs: 5e6 }, onEnd };
  assert.throws(() => program.prove('count(5000)', options), { limit: 'timeoutMs', message: /5000000 ms/ });
  assert.ok(now < 20e6, 'the writing went on');
});
