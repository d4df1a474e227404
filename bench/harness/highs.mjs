// Solves the 0/1 queens model of a given size with HiGHS, and prints the milliseconds that took.

import loadHighs from 'highs';
import { timed } from './wasm-engines.mjs';

const size = Number(process.argv[2]);
const squares = Array.from({ length: size * size }, (_, place) => ({
  name: `q${place}`,
  row: Math.floor(place / size),
  column: place % size,
}));

function sums(lineOf, relation) {
  const lines = new Map();
  for (const square of squares)
    lines.set(lineOf(square), [...(lines.get(lineOf(square)) ?? []), square.name]);
  return [...lines.values()].map((names) => `${names.join(' + ')} ${relation} 1`);
}

const model = [
  'Minimize',
  '0 q0',
  'Subject To',
  ...sums(({ row }) => row, '='),
  ...sums(({ column }) => column, '='),
  ...sums(({ row, column }) => row + column, '<='),
  ...sums(({ row, column }) => row - column, '<='),
  'Binary',
  ...squares.map(({ name }) => name),
  'End',
].join('\n');

const highs = await loadHighs();
const { result, ms } = timed(() => highs.solve(model));
const queens = squares.filter(({ name }) => result.Columns[name].Primal > 0.5).length;
if (result.Status !== 'Optimal' || queens !== size)
  throw new Error(`HiGHS placed ${queens} queens: ${result.Status}`);
console.log(ms);
