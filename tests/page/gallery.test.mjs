import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { bundled } from '../../www/bundle.mjs';
import { verdictOn } from './checking.mjs';

const { examples } = await bundled('www/gallery/examples.ts');
const { openPlayground } = await bundled('pkg/src/playground.ts');
const playground = await openPlayground(readFileSync(new URL('../../pkg/hornbook_bg.wasm', import.meta.url)));

const AUTO = { kind: 'auto', transposed: false };
const NO_END = Number.POSITIVE_INFINITY;

/** How the first answer of each example begins. */
const FIRST_ANSWERS = {
  queens: 'once(queens(8, [1, 5, 8, 6, 3, 7, 2, 4]))',
  'constraint-queens': 'queens(8, [1, 5, 8, 6, 3, 7, 2, 4])',
  'permutation-queens': 'queens(8, [1, 5, 8, 6, 3, 7, 2, 4])',
  'binary-queens': 'queens(8, [[',
  'search-strategies': 'solve(first, 8, [1, 5, 8, 6, 3, 7, 2, 4])',
  'constant-width': 'figures(first, 8, 8, 2, [',
  'figure-construction': 'figure(20, 16, 3, [',
  family: "ancestor('ines', 'bruno')",
  'lending-library': "may_borrow('mina')",
  'access-policy': "allowed('uma', 'approve', 'invoice_8')",
  expenses: "violation('c11', 'not on the staff list')",
  witnesses: "commands(skolem(4, 'Captain', ['heron']), 'heron')",
  'double-booking': "overlap('algebra', 'choir')",
  'merge-sort': 'sorted([5, 2, 7, 1, 8, 3, 6, 4], [1, 2, 3, 4, 5, 6, 7, 8])',
  hanoi: "hanoi(3, [move('left', 'right'), move('left', 'middle'), move('right', 'middle')",
  'map-colouring':
    "colouring(['red', 'green', 'blue', 'gold'], map('red', 'green', 'blue', 'gold', 'green', 'red'))",
  'river-crossing': 'once(plan([goat, alone, wolf, goat, cabbage, alone, goat]))',
  zebra: 'owners(greek, norwegian)',
  sentences: 'phrase(sentence(s(fox, does(watch, having(owl, lantern))))',
  calculator: "calculate('2+3*(10-4)', 20)",
  'leap-years': 'days(february, 2024, 29)',
  ferries: 'reachable(harbour, holm)',
  'edit-distance': 'distance(horn, thorny, 2)',
  sudoku: 'solved([[3, 7, 9, 2, 6, 4, 5, 1, 8], [8, 6, 5, 7, 9, 1, 3, 4, 2]',
  'send-more-money': 'money([9, 5, 6, 7], [1, 0, 8, 5], [1, 0, 6, 5, 2])',
  'magic-square': 'magic(4, [[1, 2, 15, 16], [12, 14, 3, 5], [13, 7, 10, 4], [8, 11, 6, 9]])',
  knapsack: 'once(load(15, [tent, stove, camera, water], 32))',
  workshop: 'once(plan([desk, chair, shelf, stool], [task(desk, saw, 0, 3, 3), ',
  'type-inference': "type_of('compose', arrow(arrow(_A, _B), arrow(arrow(_C, _A), arrow(_C, _B))))",
  fibonacci: 'fibonacci(300, 222232244629420445529739893461909967206666939096499764990979600)',
};
const WITH_OBLIGATIONS = ['search-strategies', 'lending-library', 'access-policy', 'expenses'];

const request = (example, goal = example.goal) => ({ ...example, goal, limits: {} });

/** A run that has its first answer, if there is one. */
function run(example, goal) {
  const { value } = playground.run(request(example, goal));
  value.advance(1, NO_END);
  return value;
}

test('every file is in the gallery with a whole header', () => {
  const used = examples.flatMap(({ name, notation, files }) => [
    `${name}.${notation === 'rules' ? 'py' : 'pl'}`,
    ...files.map((file) => file.name),
  ]);
  assert.deepEqual(used.sort(), readdirSync(new URL('../../examples', import.meta.url)).sort());
  for (const example of examples) {
    const { name, title, question, explanation, suggestions, tags, goal } = example;
    assert.match(question, /\?$/, name);
    assert.ok(
      [title, explanation, suggestions, tags].every(({ length }) => length > 0),
      name,
    );
    assert.deepEqual(playground.diagnose(request(example), goal), [], name);
  }
});

test('every example gives its answer and a proof that checks', () => {
  for (const example of examples) {
    const [started, expected] = [run(example), FIRST_ANSWERS[example.name]];
    assert.equal(started.answers(0, 1)[0].text.slice(0, expected.length), expected);
    const { verdict } = verdictOn(request(example), started);
    assert.equal(
      verdict,
      WITH_OBLIGATIONS.includes(example.name) ? 'checked_with_obligations' : 'checked',
      example.name,
    );
  }
});

test('every suggested goal does what its text says', () => {
  const suggested = examples.flatMap((example) => example.suggestions.map((each) => ({ example, ...each })));
  for (const { example, text, goal } of suggested.filter(({ goal }) => goal)) {
    if (/has no answer|has none|is refused/.test(text)) {
      assert.equal(
        playground.whyNot(request(example, goal), AUTO).value.advance(NO_END).outcome,
        'fails',
        text,
      );
    } else {
      assert.equal(run(example, goal).answers(0, 1).length, 1, text);
    }
  }
});

test('examples with a picture get it without being told', () => {
  const drawn = examples.flatMap((example) => {
    const picture = run(example).picture(0, AUTO);
    return picture ? `${example.name} ${picture.kind} ${picture.rows} ${picture.marks.length}` : [];
  });
  assert.deepEqual(drawn, [
    'queens chessboard 8 8',
    'constraint-queens chessboard 8 8',
    'permutation-queens chessboard 8 8',
    'binary-queens chessboard 8 8',
    'search-strategies chessboard 8 8',
    'constant-width figure 8 16',
    'figure-construction figure 20 48',
    'sudoku grid 9 81',
    'magic-square grid 4 16',
    'workshop gantt 3 12',
  ]);
});

test('one solver runs under each strategy', () => {
  const example = examples.find(({ name }) => name === 'search-strategies');
  const result = (goal) => run(example, goal).answers(0, 1)[0].bindings[0].value;
  assert.equal(result('solve(count, 8, R)'), '92');
  assert.equal(result('solve(collect, 4, R)'), '[[2, 4, 1, 3], [3, 1, 4, 2]]');
  assert.equal(result('solve(first(1), 4, R)'), '[[2, 4, 1, 3]]');
});
