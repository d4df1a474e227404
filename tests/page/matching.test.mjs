import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundled } from '../../www/bundle.mjs';

const { examples } = await bundled('www/gallery/examples.ts');
const { findExamples } = await bundled('www/gallery/matching.ts');

const found = (query) => findExamples(examples, query).map(({ name }) => name);

test('an example is found by the usual names of its problem, however they are spelt', () => {
  const queens = ['queens', 'constraint-queens', 'permutation-queens', 'binary-queens', 'search-strategies'];
  for (const query of ['n-queens', 'N Queens', 'nqueens', '8-queens'])
    assert.deepEqual(found(query).slice(0, 5).sort(), queens.toSorted(), query);
  for (const query of ['dcg', 'DCGs']) assert.deepEqual(found(query), ['sentences', 'calculator'], query);
  const firsts = {
    knapsack: 'knapsack',
    'n-queens': 'queens',
    mergesort: 'merge-sort',
    'graph coloring': 'map-colouring',
    "Einstein's puzzle": 'zebra',
    'clp(fd) sudoku': 'sudoku',
    hernandez: 'figure-construction',
    'send+more=money': 'send-more-money',
  };
  for (const [query, name] of Object.entries(firsts)) assert.equal(found(query)[0], name, query);
});

test('every example is found by the name in its address, and by its title', () => {
  for (const { name, title } of examples) {
    assert.ok(found(name).includes(name), name);
    assert.equal(found(title)[0], name);
  }
});

test('no words find everything in order, and an unknown word nothing', () => {
  assert.deepEqual(findExamples(examples, ' '), examples);
  assert.deepEqual(found('queens xylophone'), []);
});
