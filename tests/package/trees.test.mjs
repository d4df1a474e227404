// Explanations and proofs as trees.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { load } from '../../pkg/index.js';

const text = readFileSync(new URL('../api/policies/expenses.pl', import.meta.url), 'utf8');
const expenses = await load([{ name: 'expenses.pl', text }]);

function nodesOf(tree) {
  const nodes = [tree];
  for (const node of nodes) nodes.push(...node.children);
  return nodes;
}

test('a node has its text, its kind, its place and its children', () => {
  const { outcome, tree } = expenses.why('pay(C)', { bindings: { C: 'c2' } });
  assert.deepEqual([outcome, tree.kind, tree.location], ['holds', 'rule', { file: 'expenses.pl', line: 37 }]);
  const row = {
    text: 'claim(c2, bob, meal, 41, receipt) is a fact.',
    kind: 'fact',
    location: { file: 'expenses.pl', line: 3 },
    children: [],
  };
  assert.deepEqual(tree.children[0].children[0], row);
  assert.deepEqual(expenses.prove('pay(c2)').tree.children[0], row);
  assert.equal(expenses.whyNot('pay(c1)').tree.location, undefined);
});

test('near misses can be turned off', () => {
  const near = (options) =>
    nodesOf(expenses.whyNot('pay(c3)', options).tree).filter(({ kind }) => kind === 'near');
  assert.deepEqual([near().length, near({ nearMisses: false }).length], [1, 0]);
  assert.throws(() => expenses.why('pay(c3)', { nearMisses: 'no' }), TypeError);
});

test('facts that were given are explained, and have no place', async () => {
  const program = await load('may(U) :- owner(U), \\+ away(U).', {
    facts: { 'owner/1': [["O'Neil"]], 'away/1': [] },
  });
  const [owner, away] = program.why('may(U)').tree.children;
  assert.deepEqual([owner.kind, owner.location, away.kind], ['fact', undefined, 'absent']);
});

test('a deep proof is a deep tree, also after a complete check', async () => {
  const program = await load('d(0).\nd(N) :- N > 0, M is N - 1, d(M).');
  assert.equal(nodesOf(program.prove('d(20000)').tree).length, 3 * 20000 + 1);
  const proof = await program.proveAsync('d(1)', { complete: true });
  assert.equal(nodesOf(proof.tree).length, 4);
});
