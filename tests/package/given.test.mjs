// Bindings, facts, with and functions. tests/api has what does not depend on JavaScript.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { date, dateText, decimal, decimalText, HornbookError, load } from '../../pkg/index.js';

const POLICIES = [
  'may_edit(U, D) :- owner(D, U), \\+ suspended(U).',
  'implied_by(may_edit(U, D), [owner(D, U), ~suspended(U)])',
];
const FACTS = { 'owner/2': [['doc7', "O'Neil"]], 'suspended/1': [] };
const GOAL = 'may_edit(User, Doc)';

test('every call that takes a goal takes bindings', async () => {
  for (const text of POLICIES) {
    const program = await load(text, { facts: FACTS });
    const [bindings, others] = [{ User: "O'Neil" }, { User: "x', _) ; true ; may_edit('x" }];
    assert.deepEqual(program.solveOnce(GOAL, { bindings }).bindings, { User: "O'Neil", Doc: 'doc7' });
    assert.equal(program.count(GOAL, { bindings: others }), 0);
    assert.equal(await program.session().countAsync(GOAL, { bindings: others }), 0);
    assert.equal(program.whyNot(GOAL, { bindings: others }).outcome, 'fails');

    const { document, report } = await program.proveAsync(GOAL, { bindings, complete: true });
    assert.equal(report.verdict, 'checked');
    assert.equal(program.check(document, { goals: GOAL, bindings, complete: true }).verdict, 'checked');
    assert.equal(program.check(document, { goals: GOAL, bindings: others }).verdict, 'failed');

    const lazy = program.query(GOAL, { bindings });
    bindings.User = 'someone else';
    assert.equal([...lazy].length, 1);
  }
});

test('values go in as they come out, and into a proof that reads back', async () => {
  const variable = { type: 'variable', name: 'A' };
  const values = [
    ...['', '_', 'a\nb', '"\\', '\u{1f600}', '$VAR', 0, -7, 0.1, 1e300, 2 ** 53, 2n ** 70n, -(2n ** 53n)],
    ...[
      [],
      [[1], 'a'],
      decimal('-16.10'),
      date('2024-02-29'),
      { type: 'rational', numerator: 1, denominator: 3 },
    ],
    ...[variable, { type: 'partial', items: [1], tail: variable }],
  ];
  for (const name of ['a b', 'float', 'struct', 'and', '-', '{}', '$VAR', 'Upper', 'lambda'])
    values.push({ type: 'compound', name, args: [1] }, { type: 'compound', name, args: ['x', -2] });
  values.push({ type: 'string', text: 'a"b' });
  for (const [text, more] of [
    ['same(X, X).', [Number.POSITIVE_INFINITY]],
    ['fact(same(X, X))', []],
  ]) {
    const program = await load(text);
    for (const In of [...values, ...more]) {
      const options = { bindings: { In } };
      assert.deepEqual(program.solveOnce('same(In, Out)', options).bindings.Out, In);
      const { report } = program.prove('same(In, Out)', options);
      assert.equal(report.verdict, 'checked', report.text);
    }
  }
  await assert.rejects(
    load('fact(p(1))', { facts: { 'p/1': [[1 / 0]] } }),
    /row 1 of p\/1 .* an infinite number/,
  );
  const bindings = { F: { type: 'float', value: 2 }, I: -0, B: true };
  assert.equal((await load('')).count('F == 2.0, I == 0, B == true', { bindings }), 1);
});

test('a value that is no term is refused by name', async () => {
  const program = await load('');
  const cyclic = [1];
  cyclic.push({ type: 'compound', name: 'f', args: [cyclic] });
  const nested = (depth, wrap) => Array.from({ length: depth }).reduce(wrap, 0);
  for (const [X, name, message] of [
    [undefined, 'TypeError', /^the binding of X is undefined/],
    [[1, null], 'TypeError', /holds null/],
    [new Array(2), 'TypeError', /holds undefined/],
    [Number.NaN, 'TypeError', /is NaN/],
    [new Date(), 'TypeError', /is a Date/],
    [{ id: 1 }, 'TypeError', /no term/],
    [{ type: 'compound', name: 'f' }, 'TypeError', /not of the form/],
    [{ type: 'rational', numerator: 1, denominator: 0 }, 'TypeError', /other than 0/],
    [['\ud800'], 'TypeError', /lone surrogate/],
    [cyclic, 'TypeError', /is cyclic/],
    [nested(1e6, (inner) => [inner]), 'RangeError', /nested more than/],
    [nested(60, (half) => [half, half]), 'RangeError', /parts/],
  ]) {
    assert.throws(() => program.solveOnce('X = X', { bindings: { X } }), { name, message });
  }
  assert.equal(program.count('X = X', { bindings: { X: nested(10_000, (inner) => [inner]) } }), 1);
  assert.throws(() => program.count('X = 1', { bindings: { Y: 1 } }), {
    name: 'TypeError',
    message: /called Y; it has X/,
  });
  for (const bindings of [
    new Map([['X', 1]]),
    Object.create({ X: 1 }),
    Object.create({ __proto__: null, X: 1 }),
    [1],
    null,
  ]) {
    assert.throws(() => program.count('X = 1', { bindings }), TypeError);
  }
});

test('with gives another program, and either outlives the other', async () => {
  const program = await load(POLICIES[0], { facts: FACTS });
  const next = program.with({
    add: { 'owner/2': [['doc8', 'ann']] },
    remove: { 'owner/2': [['doc7', "O'Neil"]] },
  });
  assert.equal(program.solveOnce(GOAL).bindings.Doc, 'doc7');
  program.free();
  assert.deepEqual(
    [...next.query(GOAL)].map((answer) => answer.text),
    ['may_edit(ann, doc8)'],
  );
  for (const [changes, message] of [
    [{ add: { 'owner/2': [['a', 'b'], ['c']] } }, /^row 2 of owner\/2 \(index 1\) has 1 value, not 2$/],
    [{ add: { 'owner/2': [['a', undefined]] } }, /^value 2 in row 1 of owner\/2/],
    [{ add: { 'suspended/1': ['a'] } }, /must be an array/],
    [{ add: { owner: [] } }, /such as 'owner\/2'/],
    [{ remove: { 'onwer/2': [] } }, /no such predicate/],
    [{ delete: {} }, /no option called delete/],
  ]) {
    assert.throws(() => next.with(changes), { name: 'TypeError', message });
  }
  assert.throws(() => next.session({ limits: {} }), TypeError);
});

test('a function that goes wrong gives an error, and the program and its session go on', async () => {
  const closed = new RangeError('the bank is closed');
  const behaviours = {
    gives: () => decimal('1.10'),
    fails: () => undefined,
    throws: () => {
      throw closed;
    },
    waits: () => Promise.reject(closed),
    misses: () => null,
    reenters: () => program.count('true'),
    asks: () => session.count('true'),
    resets: () => session.reset(),
    frees: () => program.free(),
  };
  const program = await load('', { functions: { 'rate/2': (name) => behaviours[name]() } });
  const session = program.session();
  for (const asker of [program, session]) {
    const rate = (C) => asker.solveOnce('rate(C, R)', { bindings: { C } })?.bindings.R;
    for (const [name, message] of [
      ['throws', /in the function rate\/2: RangeError: the bank is closed/],
      ['waits', /returned a promise/],
      ['misses', /its result is null/],
      [{ type: 'variable', name: 'C' }, /argument 1 is not fully bound/],
      ...['reenters', 'asks', 'resets', 'frees'].map((name) => [name, /inside one of its own functions/]),
    ]) {
      assert.throws(() => rate(name), { name: 'HornbookError', kind: 'uncaught', message });
      assert.deepEqual([decimalText(rate('gives')), rate('fails')], ['1.1', undefined]);
    }
    assert.throws(
      () => rate('throws'),
      (error) => error instanceof HornbookError && error.cause === closed,
    );
  }
  const { verdict, trusted } = program.prove('rate(gives, R)', { complete: true }).report;
  assert.deepEqual([verdict, trusted[0].reason], ['checked_with_obligations', 'function']);
});

test('decimals and dates have a way in and out', () => {
  assert.deepEqual(decimal('16.10'), { type: 'rational', numerator: 161, denominator: 10 });
  assert.deepEqual(
    [decimal('100.00'), decimal('-0.0'), decimal('9007199254740993')],
    [100, 0, 9007199254740993n],
  );
  const third = { type: 'rational', numerator: -2, denominator: 3 };
  assert.deepEqual(
    [
      decimalText(decimal('-0.025')),
      decimalText(7, 2),
      decimalText(third, 2),
      decimalText(decimal('-0.001'), 2),
    ],
    ['-0.025', '7.00', '-0.67', '0.00'],
  );
  assert.throws(() => decimalText(third), RangeError);
  assert.throws(() => decimal(16.1), TypeError);
  assert.equal(dateText(date('2024-02-09')), '2024-02-09');
  assert.throws(() => date('2026-02-29'), RangeError);
});
