// Translated code does just what the interpreter does: the same answers, output, counts of inferences and proofs.
// SEEDS=1000-5000 chooses other random programs.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { bundled } from '../../www/bundle.mjs';
import { randomProgram } from './random-programs.mjs';

const at = (path) => new URL(`../../${path}`, import.meta.url);
const { init, load, setTranslation, translatedModules } = await bundled('tests/package/with-switch.mjs');
await init(readFileSync(at('pkg/hornbook_bg.wasm')));

/** All code before it runs, for any operands; and code that has hardly run, for the few that it has seen. */
const FORCED = [0, 1, 12];

/** All that can be seen of a call. */
function observed(call) {
  const seen = { output: '', answers: [] };
  const onOutput = (text) => {
    seen.output += text;
  };
  const onEnd = (ending, { inferences }) => Object.assign(seen, { ending, inferences });
  try {
    call({ onOutput, onEnd, onWarning: () => {} }, seen);
  } catch (error) {
    if (error.name !== 'HornbookError') throw error;
    seen.error = error.message;
  }
  return seen;
}

const answering = (goals, limits) => (program) =>
  observed((options, { answers }) => {
    for (const { text } of program.query(goals, { ...options, limits, maxAnswers: 2000 })) answers.push(text);
  });

const proving = (goals, limits) => (program) =>
  observed((options, seen) => {
    const { document, report } = program.prove(goals, { ...options, limits, maxAnswers: 40 });
    Object.assign(seen, { document, verdict: report.verdict });
  });

/** Gives what the interpreter does. Each run has the program anew, since that keeps what runs have worked out. */
async function sameWhenTranslated(text, run, { settings = FORCED, ...options } = {}) {
  const outcome = async (runs) => {
    const program = await load(text, options);
    setTranslation(runs);
    try {
      return run(program);
    } finally {
      program.free();
    }
  };
  const [expected, before] = [await outcome(Infinity), translatedModules()];
  for (const runs of settings)
    assert.deepEqual(await outcome(runs), expected, `after ${runs} runs:\n${text}`);
  assert.ok(translatedModules() > before, 'nothing was translated');
  return expected;
}

const programsIn = (folder) =>
  readdirSync(at(folder))
    .filter((name) => name.endsWith('.pl'))
    .map((name) => [name, readFileSync(at(`${folder}/${name}`), 'utf8')]);

for (const [name, text] of programsIn('tests/prolog/programs'))
  test(`${name} is answered and proved alike`, async () => {
    await sameWhenTranslated(text, (program) => [answering([]), proving([])].map((run) => run(program)));
  });

for (const [name, text] of ['programs', 'corners'].flatMap((suite) => programsIn(`bench/${suite}`)))
  test(`${name} is cut off alike, after as many inferences`, async () => {
    await sameWhenTranslated(text, answering('run(R)', { inferences: 400_000 }), { settings: [0, 12] });
  });

const [firstSeed, lastSeed] = (process.env.SEEDS ?? '1-120').split('-').map(Number);

test('random programs are answered and proved alike', async () => {
  let answers = 0;
  for (let seed = firstSeed; seed <= lastSeed; seed++) {
    const limits = { inferences: 100_000, memoryMb: 64 };
    const run = (program) => [answering, proving].map((way) => way('main(X)', limits)(program));
    answers += (await sameWhenTranslated(randomProgram(seed), run, { syntax: 'prolog' }))[0].answers.length;
  }
  assert.ok(answers > 10 * (lastSeed - firstSeed), `only ${answers} answers`);
});

test('each function and comparison gives the same on the edges of small integers and floats', async () => {
  const functions = ['+', '-', '*', '/', '//', 'mod', 'rem', 'div', '/\\', '\\/', 'xor'].map(
    (name) => `X ${name} Y`,
  );
  const others = [
    'X >> (Y mod 70 - 3)',
    'X << (Y mod 70 - 3)',
    'min(X, Y)',
    'max(X, Y)',
    'abs(X)',
    '-X',
    'X + 1',
    'X - 1',
  ];
  const goals = [
    ...[...functions, ...others].map((expression) => `Z is ${expression}`),
    ...['<', '=<', '>', '>=', '=:=', '=\\='].flatMap((test) =>
      ['Y', '0', 'X + Y', 'Y - X'].map((right) => `(X ${test} ${right} -> Z = yes ; Z = no)`),
    ),
  ];
  const text = `
    number_of(integer, N) :- member(E, [0, 1, 2, 3, 7, 2^30, 2^31, 2^53 + 1, 2^59, 2^60 - 1, 2^60]), member(S, [1, -1]), N is S * E.
    number_of(float, N) :- member(E, [0.0, -0.0, 1.5, -3.0, 1.0e308, 5.0e-324, 2.0 ** 53, inf, nan]), N is E.
    all(Left, Right, N, Zs) :- findall(Z, (number_of(Left, X), number_of(Right, Y), catch(f(N, X, Y, Z), error(Z, _), true)), Zs).
    ${goals.map((goal, index) => `f(${index}, X, Y, Z) :- ${goal}.`).join('\n')}`;
  for (const kinds of ['integer, integer', 'float, float', 'float, _', '_, float']) {
    const run = answering(`between(0, ${goals.length - 1}, N), all(${kinds}, N, Zs)`);
    assert.equal((await sameWhenTranslated(text, run)).answers.length, goals.length);
  }
});

/** Each is the body of a loop over `I`, and must hold in every round. */
const ROUNDS = {
  'a goal woken before a guard': 'freeze(X, Y = I), guarded(X, Y, Z), Z == I',
  'goals woken by arg/3 and functor/3':
    'freeze(X, Y = I), arg(1, f(a), X), Y == I, freeze(F, Z = I), functor(g(1), F, _), Z == I',
  'dif/2 across clauses': 'dif(X, 1), dif(f(X, Y), f(2, I)), digit(X), Y = I, !, X == 3',
  'a cleanup at a cut': 'setup_call_cleanup(true, digit(_), X = I), !, X == I',
  'setarg/3 undone': 'T = f(I), digit(X), arg(1, T, A), setarg(1, T, X), X >= 3, A == I',
  'setarg/3 after a comparison that selects clauses': 'T = f(V), digit(V), lesser(0.5, V, T, R), R == 1',
  'nb_setarg/3 in a clause that fails': 'T = f(0), keep(T, I), T == f(g(I))',
  'shift/1 under a frame': 'reset(shifting(I, X), I, Rest), call(Rest), X == I',
  'a constraint in a guard': 'X in 0..9, Y #= X + I, digit(X), Y #> I + 2, !, X == 3',
};

for (const [name, body] of Object.entries(ROUNDS))
  test(`translated code follows ${name}`, async () => {
    const text = `
      :- use_module(library(clpfd)).
      digit(1). digit(2). digit(3).
      guarded(a, Y, Z) :- nonvar(Y), !, Z = Y.
      guarded(_, _, early).
      keep(T, I) :- nb_setarg(1, T, g(I)), I < 0, !.
      keep(_, I) :- digit(X), h(I, I) \\== X, !.
      lesser(X, Y, T, R) :- X < Y, setarg(1, T, 9), R = Y.
      lesser(X, Y, _, no) :- X >= Y.
      shifting(I, X) :- shift(I), X = I.
      round(I) :- ${body}.`;
    const run = answering('forall(between(1, 300, I), round(I))');
    assert.equal((await sameWhenTranslated(text, run, { syntax: 'prolog' })).answers.length, 1);
  });

const COUNTING = `
  count(0) :- !.
  count(N) :- M is N - 1, count(M).
  wrap(X, f(X)).
  grow(L) :- grow([x|L]), true(L).
  true(_).
  spin :- spin.
`;

test('only a hot run is translated', async () => {
  const program = await load(COUNTING);
  setTranslation(undefined);
  const before = translatedModules();
  assert.equal(program.count('count(200000)'), 1);
  assert.equal(translatedModules(), before);
  assert.equal(program.count('count(5000000)'), 1);
  assert.equal(translatedModules(), before + 1);
});

test('limits end translated code', async () => {
  const program = await load(COUNTING);
  setTranslation(undefined);
  assert.throws(() => program.count('spin', { limits: { timeoutMs: 200 } }), { limit: 'timeoutMs' });
  assert.throws(() => program.count('grow([])', { limits: { memoryMb: 64 } }), { limit: 'memoryMb' });
  assert.equal(
    program.solveOnce('catch(call_with_time_limit(0.2, spin), E, true)').bindings.E,
    'time_limit_exceeded',
  );
});

test('translated code follows a change of the occurs check, and a trace', async () => {
  const cycles = '(between(1, 300, _), wrap(X, X) -> write(cycle) ; write(none))';
  const flags = ['false', 'true', 'false', 'error'].map(
    (value) =>
      `set_prolog_flag(occurs_check, ${value}), forall(between(1, 300, N), wrap(N, _)), \\+ \\+ catch(${cycles}, _, write(error))`,
  );
  const checked = await sameWhenTranslated(COUNTING, answering(flags.join(', ')));
  assert.equal(checked.output, 'cyclenonecycleerror');
  const traced = await sameWhenTranslated(
    COUNTING,
    answering('count(500), trace, count(2), notrace, count(500)'),
  );
  assert.match(traced.output, /Call.*count\(1\)/);
});

test('runs that take turns, or call one another, each keep their own translation', async () => {
  const sum = (step) => `
    sum(0, S, S) :- !.
    sum(N, S0, S) :- ${step}, S1 is S0 + X, M is N - 1, sum(M, S1, S).
    sums(S) :- between(1, 3, N), M is 100 * N, sum(M, 0, S).`;
  setTranslation(1);
  const inner = await load(sum('X = N'));
  const functions = { 'inner/2': (count) => inner.solveOnce(`sum(${count}, 0, S)`).bindings.S };
  const outer = await load(sum('inner(N, X)'), { functions });
  const queries = [inner, outer].map((program) => program.query('sums(S)'));
  const sums = [1, 2, 3].map(() => queries.map((query) => query.next().value.bindings.S));
  assert.deepEqual(sums, [
    [5050, 171_700],
    [20_100, 1_353_400],
    [45_150, 4_545_100],
  ]);
});

// Last, since the engine then never translates again.
test('where the host forbids compiling, the interpreter carries on, and does not ask again', async (context) => {
  const program = await load(COUNTING);
  const compiling = context.mock.method(WebAssembly, 'Module', function forbidden() {
    throw new WebAssembly.CompileError('forbidden');
  });
  setTranslation(undefined);
  assert.deepEqual([program.count('count(3000000)'), program.count('count(3000000)')], [1, 1]);
  assert.equal(compiling.mock.callCount(), 1);
  assert.throws(translatedModules, /forbidden/);
});
