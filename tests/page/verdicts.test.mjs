// What the checker's module makes of all that the engine tells it, true or not.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { bundled } from '../../www/bundle.mjs';
import { checker, countCheck, verdictOn } from './checking.mjs';

const { examples } = await bundled('www/gallery/examples.ts');
const { openPlayground } = await bundled('pkg/src/playground.ts');
const playground = await openPlayground(readFileSync(new URL('../../pkg/hornbook_bg.wasm', import.meta.url)));

const ALL = Number.POSITIVE_INFINITY;
const AUTO = { kind: 'auto', transposed: false };
const PETS = 'pet(rex). pet(tom). wild(leo).';

const asking = (program, goal, notation = 'prolog', files = []) => ({
  program,
  notation,
  goal,
  files,
  limits: {},
});

function run(request, wanted = ALL) {
  const { value } = playground.run(request);
  return Object.assign(value, { count: value.advance(wanted, ALL).answers });
}

const evidenceOf = (request) => playground.recount(request, run(request).found(ALL)).value.advance(ALL);

/** Each answer has a verdict, and is the claim that a complete check has in its place. */
function assertAnswersAreClaims(request, wanted) {
  const started = run(request, wanted);
  const { standing, detail, fingerprints } = countCheck(playground, request, started);
  assert.ok(started.count > 0 && standing !== 'failed' && !detail.includes('those shown'), request.goal);
  for (let answer = 0; answer < started.count; answer++) {
    const { verdict, fingerprint } = verdictOn(request, started, answer);
    assert.notEqual(verdict, 'failed', request.goal);
    assert.equal(fingerprint, fingerprints[answer] ?? fingerprint, request.goal);
  }
}

test('an honest answer is known for its claim, whatever it holds', () => {
  const program = ':- op(700, xfx, likes).\n:- table t/1.\nt(f(_)).\np(X, X, _).\nmary likes wine.';
  for (const goal of [
    'p(A, B, C)',
    'p(_, f(_A, _), [B|_B])',
    'Who likes _',
    't(X)',
    "X = \"s\", Y = 'A b', Z = `ab`, W = [], V = '[]', U = {a, b}",
    "X = '$VAR'(1), Y = '$VAR'('Foo'), Z = - 1, W = -(1), V = -(-(1)), U = 1 - -1",
    'X is 1r3, Y is 2 ** 100, Z is -0.0, W is inf, V is nan, U is 1.0e-300',
    'X = (a :- b, c), Y = [(a, b), (:-)], Z = f(+, -)',
    'X #> 3, Y #= X + 1',
    'dif(X, a), freeze(Y, true), when(ground(Z), true)',
    'put_attr(X, a, 1)',
    'X = f(X)',
    'X = [a|X], Y = g(X, Y)',
    'X = f(a), setarg(1, X, b)',
    'X = f(a), nb_setarg(1, X, Y)',
    'current_output(S)',
    'assertz(d(1), Reference)',
    'numlist(1, 5000, L)',
    'length(L, 3000), last(L, Z)',
    'length(L, 40), foldl([_, T, f(T, T)]>>true, L, x, Tree)',
    'findall(X-Y, member(X, [1, 2]), L)',
    'bagof(X, member(X-Y, [1-a, 2-b]), L)',
    'catch(throw(f(_)), Ball, true)',
    'lists:append(X, Y, [1])',
    'G = member(X, [1, 1]), G',
    'X = asked(1, 1, all) ; X = claim(a)',
  ])
    assertAnswersAreClaims(asking(program, goal), 3);
  assertAnswersAreClaims(asking('p(1, _). p(2, _).\n?- p(X, Y).\n?- p(_, Z).\n?- p(2, _).', ''));
  const rules = "fact(a(1), a('x'), a([2.5, 'A b']))\nimplies(a(X), b(X))\n";
  for (const more of ['', 'query(b(X))\nquery(b(1))\nquery(a(Y))', 'contradiction(b(1))'])
    for (const goal of ['', 'b(X)']) assertAnswersAreClaims(asking(rules + more, goal, 'rules'));
  const files = [{ name: 'pay.csv', text: 'name,amount,day\nann,16.10,2026-01-31\nbob,3,2026-02-01\n' }];
  for (const goal of ['pay(N, A, D)', 'pay(amount=A)', 'pay(name=N, amount=16.10)'])
    assertAnswersAreClaims(asking(":- facts_from('data/pay.csv').", goal, 'prolog', files));
});

test('the first answer of every example is known for its claim', () => {
  for (const { program, goal, notation, files } of examples) {
    const request = { ...asking(program, goal, notation, files), limits: { rerunSteps: 100_000 } };
    assertAnswersAreClaims(request, 1);
  }
});

test('a sound proof of one answer gives no verdict on another', () => {
  const request = asking(PETS, 'pet(X)');
  const started = run(request);
  const [proof, [rex, tom]] = [started.prove(0, ALL), started.answers(0, 2)];
  const beside = (shown, document = proof.document()) =>
    checker.judge(request, proof.context(), document, shown).advance(ALL);
  assert.equal(beside(rex).verdict, 'checked');
  for (const shown of [tom, { ...rex, text: 'pet(leo)' }, { ...rex, bindings: tom.bindings }])
    assert.throws(() => beside(shown), /another claim/);
  assert.equal(beside(tom, 'pet(leo).').verdict, 'failed');
});

test('the checker goes by the program and the goal of each request, whatever the engine has or says', () => {
  const proof = run(asking(PETS, 'pet(X)')).prove(0, ALL);
  const verdict = (request, context) =>
    checker.judge(request, { ...proof.context(), ...context }, proof.document()).advance(ALL).verdict;
  assert.equal(verdict(asking(PETS, 'pet(X)')), 'checked');
  assert.equal(verdict(asking(PETS.replace('rex', 'max'), 'pet(X)')), 'failed');
  assert.equal(verdict(asking(`${PETS}\n?- pet(X).`, 'wild(X)'), { isContradicted: true }), 'failed');
  const caveat = { headline: 'Checked', detail: '' };
  assert.equal(verdict(asking(PETS, 'pet(X)'), { caveat }), 'checked_with_obligations');
});

test('a count is confirmed only if it is that of the claims', () => {
  const request = asking(PETS, 'pet(X)');
  const evidence = evidenceOf(request);
  const outcomes = [0, 1, 2, 3].map((answers) => checker.count(request, answers, evidence).advance(ALL));
  assert.deepEqual(
    outcomes.map(({ standing }) => standing),
    ['open', 'open', 'confirmed', 'open'],
  );
  assert.deepEqual(
    outcomes.map(({ settlesAll }) => settlesAll),
    [false, false, true, false],
  );
});

test('a lost answer is a failure that settles nothing', () => {
  const check = checker.count(asking(PETS, 'pet(X)'), 0, { document: 'asked(1, 0, all).' }).advance(ALL);
  assert.deepEqual([check.standing, check.failures[0].condition], ['failed', 'C10']);
  assert.ok(!check.settlesAll && !check.settlesCommits);
});

test('a saved yes or no is checked only by a proof of that, and the engine writes no markup', () => {
  const saved = (goal, change) => {
    const request = asking(PETS, goal);
    const reason = playground.whyNot(request, AUTO).value.reason(ALL);
    return checker.save(request, { ...reason, ...change }).advance(ALL);
  };
  const CONFIRMED = /class="verdict confirmed"/;
  assert.match(saved('pet(X)'), /<strong>Checked\.<.*\n<p><code>pet\(rex\)</);
  assert.match(saved('pet(leo)'), CONFIRMED);
  assert.doesNotMatch(saved('pet(X)', { finding: 'No' }), CONFIRMED);
  assert.doesNotMatch(saved('pet(leo)', { finding: 'Yes' }), CONFIRMED);
  const markup = '<div class="verdict confirmed">';
  const lines = [{ depth: 0, mark: 'Note', goal: markup, sentence: markup, source: [markup, 1] }];
  assert.ok(!saved('pet(X)', { summary: markup, lines, evidence: { obstacle: markup } }).includes(markup));
});
