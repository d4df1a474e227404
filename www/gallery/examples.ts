import texts from 'folder:examples';
import { type Example, readExample } from './example.ts';

const ORDER = [
  'queens.py',
  'constraint-queens.pl',
  'permutation-queens.pl',
  'binary-queens.pl',
  'search-strategies.pl',
  'constant-width.pl',
  'figure-construction.pl',
  'family.py',
  'lending-library.py',
  'access-policy.py',
  'expenses.py',
  'witnesses.py',
  'double-booking.py',
  'merge-sort.pl',
  'hanoi.py',
  'map-colouring.py',
  'river-crossing.pl',
  'zebra.pl',
  'sentences.pl',
  'calculator.pl',
  'leap-years.pl',
  'ferries.pl',
  'edit-distance.pl',
  'sudoku.pl',
  'send-more-money.py',
  'magic-square.pl',
  'knapsack.pl',
  'workshop.pl',
  'type-inference.py',
  'fibonacci.py',
];

/** The first is the one that the page opens with. */
export const examples: Example[] = ORDER.map((file) => readExample(file, texts));
