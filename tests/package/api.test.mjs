// The built package, as Node imports it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { HornbookError, load } from '../../pkg/index.js';

const queens = await load(readFileSync(new URL('../api/queens.pl', import.meta.url), 'utf8'));
const endless = await load(`
nat(0).
nat(N) :- nat(M), N is M + 1.
spin :- spin.
heavy(N) :- numlist(1, 300000, List), member(N, List).
deep(N) :- M is N + 1, deep(M), spin.
hoard :- length(List, 30000000), between(1, 2, _), keep(List).
keep(_).
twice(0, x) :- !.
twice(N, f(T, T)) :- M is N - 1, twice(M, T).
`);

test('the first answer has its text and bindings', () => {
  assert.deepEqual(queens.solveOnce('queens(8, Qs)'), {
    text: 'queens(8, [1, 5, 8, 6, 3, 7, 2, 4])',
    bindings: { Qs: [1, 5, 8, 6, 3, 7, 2, 4] },
    pending: [],
  });
  assert.equal(queens.solveOnce('queens(3, Qs)'), undefined);
  assert.equal(queens.count('queens(8, Qs)'), 92);
  assert.equal(queens.count(['queens(4, Qs)', 'queens(6, Qs)']), 6);
});

test('a query is lazy, and leaving it frees the search', () => {
  const search = () => {
    for (const { bindings } of endless.query('heavy(N)')) {
      if (bindings.N === 2) return true;
    }
  };
  assert.ok(search());
  const before = process.memoryUsage.rss();
  for (let round = 0; round < 60; round++) search();
  // Each search holds megabytes, and nothing here lets a finalizer run.
  assert.ok(process.memoryUsage.rss() - before < 100 * 2 ** 20);
});

test('large integers, long lists and odd names arrive whole', () => {
  assert.equal(endless.solveOnce('X is 2^100').bindings.X, 2n ** 100n);
  assert.equal(endless.solveOnce('numlist(1, 1000000, L)').bindings.L.at(-1), 1_000_000);
  assert.deepEqual(Object.entries(endless.solveOnce('__proto__ = [1]').bindings), [['__proto__', [1]]]);
});

test('a program that does not read is refused with every place', async () => {
  const error = await load('p(1 2).\np(3 4).', { syntax: 'prolog' }).catch((thrown) => thrown);
  assert.ok(error instanceof HornbookError);
  assert.match(error.message, /^<program>:1:5: error: /);
  assert.deepEqual(
    error.diagnostics.map(({ location }) => location.line),
    [1, 2],
  );
});

test('wrong arguments are refused in words', async () => {
  await assert.rejects(load(Buffer.from('p.')), TypeError);
  await assert.rejects(load('p.', { syntax: 'datalog' }), /rules.*prolog/);
  assert.throws(() => endless.count('spin', { limits: { inferenses: 5 } }), /no limit called inferenses/);
  assert.throws(() => endless.count('spin', { limits: { inferences: -1 } }), RangeError);
  assert.throws(() => endless.count(42), TypeError);
  assert.throws(() => endless.check(undefined), TypeError);
});

test('each limit is named, and the program is still usable', () => {
  const cases = [
    ['spin', { inferences: 1000 }],
    ['spin', { timeoutMs: 20 }],
    ['repeat', { timeoutMs: 20 }],
    ['deep(0)', { depth: 100 }],
    ['deep(0)', { memoryMb: 8 }],
  ];
  for (const [goal, limits] of cases) {
    assert.throws(() => endless.count(goal, { limits }), { kind: 'limit', limit: Object.keys(limits)[0] });
  }
  assert.throws(() => endless.solveOnce('twice(100, T)'), { kind: 'limit', limit: 'answerSize' });
  assert.equal(endless.count('nat(N)', { maxAnswers: 5 }), 5);
});

test('endless recursion reaches the most memory that the engine takes', () => {
  const reached = { kind: 'limit', limit: 'memoryMb', message: /1024 MiB/ };
  assert.throws(() => endless.solveOnce('deep(0)'), reached);
  assert.throws(() => endless.solveOnce('deep(0)', { limits: { memoryMb: 1500 } }), reached);
  assert.equal(endless.solveOnce('nat(N)').text, 'nat(0)');
});

test('searches that are open at once cannot fill the engine', () => {
  const open = Array.from({ length: 8 }, () => endless.query('hoard'));
  assert.throws(() => open.map((search) => search.next()), { kind: 'limit', limit: 'memoryMb' });
  for (const search of open) search.return();
  assert.equal(endless.count('hoard'), 2);
});

test('output comes before the error that follows it', () => {
  const written = [];
  const options = { input: 'hi.', onOutput: (text, stream) => written.push([stream, text]) };
  assert.throws(() => endless.count('read(X), write(X), throw(oops(X))', options), {
    kind: 'uncaught',
    term: 'oops(hi)',
  });
  assert.deepEqual(written, [['stdout', 'hi']]);
});

test('a callback may use the program, or throw', () => {
  const counts = [];
  endless.count('write(a)', { onOutput: () => counts.push(queens.count('queens(4, Qs)')) });
  assert.deepEqual(counts, [2]);
  const onOutput = () => assert.fail('enough');
  assert.throws(() => endless.count('repeat, write(a), fail', { onOutput }), /enough/);
});

test('several files form a program, and may name others', async () => {
  const program = await load(
    [
      { name: 'data.py', text: "facts_from('doors.txt')" },
      { name: 'rules.py', text: 'implies(door(D), way(D))\ncontradiction(way(2))' },
    ],
    { files: [{ name: 'doors.txt', text: 'door(1)\ndoor(2)' }] },
  );
  let ending;
  const answers = [...program.query(undefined, { onEnd: (how) => (ending = how) })];
  assert.deepEqual(
    answers.map(({ text }) => text),
    ['way(1)', 'way(2)', "'false'"],
  );
  assert.deepEqual([program.syntax, ending], ['rules', 'contradiction']);
});

test('a proof checks, and a forged one does not', async () => {
  const goal = 'once(queens(8, Qs))';
  const { document, steps, report } = queens.prove(goal);
  assert.deepEqual([report.verdict, report.steps], ['checked', steps]);
  assert.equal(document.match(/^step\(/gm).length, steps);
  assert.deepEqual(queens.check(document, { goals: [goal] }), report);
  assert.equal((await queens.proveAsync(goal)).document, document);
  const forged = queens.check(document.replaceAll('7, 2, 4]', '7, 4, 2]'), { goals: [goal] });
  assert.deepEqual([forged.valid, forged.verdict], [false, 'failed']);
  assert.equal(queens.check('step(', { goals: goal }).failures[0].condition, 'C3');
});

test('whyNot explains a bad placement', () => {
  const { outcome, text } = queens.whyNot('queens(4, [1, 2, 3, 4])');
  assert.equal(outcome, 'fails');
  assert.match(text, /abs\(2 ?- ?1\) ?=\\= ?1/);
  assert.equal(endless.whyNot('spin', { limits: { timeoutMs: 0 } }).outcome, 'cut_off');
});

test('an asynchronous query gives the same answers', async () => {
  const answers = [];
  for await (const answer of queens.queryAsync('queens(6, Qs)')) answers.push(answer);
  assert.deepEqual(answers, [...queens.query('queens(6, Qs)')]);
  assert.equal(await queens.countAsync('queens(6, Qs)'), 4);
});

test('a timer can stop a search, with or without answers', async () => {
  for (const goal of ['spin', 'repeat']) {
    const controller = new AbortController();
    const reports = [];
    const onProgress = (statistics) => {
      if (reports.push(statistics) === 2) setTimeout(() => controller.abort(new Error('stop')));
    };
    await assert.rejects(async () => {
      for await (const _ of endless.queryAsync(goal, { signal: controller.signal, onProgress }));
    }, /stop/);
    assert.ok(reports[1].inferences + reports[1].answers > reports[0].inferences + reports[0].answers);
  }
  await assert.rejects(endless.countAsync('spin', { signal: AbortSignal.abort() }), { name: 'AbortError' });
});

test('a freed program says so, and its running search goes on', async () => {
  const program = await load('p(1).\np(2).');
  const search = program.query('p(X)');
  search.next();
  program.free();
  assert.throws(() => program.count('p(X)'), /freed/);
  assert.equal(search.next().value.text, 'p(2)');
});

test('a sleeping program lets timers run, and its time counts towards the limit', async () => {
  const program = await load('nap :- get_time(A), sleep(0.05), get_time(B), B - A >= 0.045.');
  assert.equal(program.count('nap'), 1);
  assert.equal(await program.countAsync('nap'), 1);
  const limits = { timeoutMs: 30 };
  await assert.rejects(program.countAsync('sleep(1.0e308)', { limits }), { limit: 'timeoutMs' });
  assert.throws(() => program.count('sleep(1000)', { limits }), { limit: 'timeoutMs' });
});

test('a program reads the files that it is given, and hands over those that it writes', async () => {
  const files = [{ name: 'in.csv', text: 'é,1\r\n' }];
  const program = await load("copy(Rows) :- csv_read_file('in.csv', Rows), csv_write_file(out, Rows).", {
    files,
  });
  const written = [];
  const onFile = (name, content) => written.push([name, new TextDecoder().decode(content)]);
  assert.equal(program.solveOnce('copy(Rows)', { onFile }).text, 'copy([row(é, 1)])');
  assert.throws(() => program.count('tell(log), write(a), throw(oops)', { onFile }), HornbookError);
  assert.deepEqual(written, [
    ['out', 'é,1\r\n'],
    ['log', 'a'],
  ]);
  assert.equal(program.count('exists_file(out)'), 0);
});
