// What a visitor's first query costs, with V8's default settings.

import { solveInNode } from '../harness/engines.mjs';
import { medians, printRatios, readPrograms } from '../harness/figures.mjs';

export function firstQuery({ runs, only }) {
  const programs = [...readPrograms('programs', only), ...readPrograms('constraints', only)];
  const rows = programs.map((program) => [
    program.name,
    ...medians(
      runs,
      [true, false].map((warm) => () => solveInNode('hornbook', program, { warm }).ms),
    ),
  ]);
  printRatios(['ms', 'warm', 'first', 'times as long'], rows);
}

const SMALL_PROGRAMS = [
  { name: 'lists', text: 'run(Xs) :- append([a], [b], Xs).', expected: '[a,b]' },
  {
    name: 'constraints',
    text: ':- use_module(library(clpfd)).\nrun(X) :- X in 1..9, X * X #= 49, label([X]).',
    expected: '7',
  },
];

/** From before the import to the answer. */
export function startUp({ runs }) {
  const rows = SMALL_PROGRAMS.map((program) => [
    program.name,
    ...medians(
      runs,
      ['hornbook', 'swipl'].map((engine) => () => solveInNode(engine, program, { warm: false }).totalMs),
    ),
  ]);
  printRatios(['ms', 'wasm', 'swipl-wasm -O', 'times as fast'], rows);
}
