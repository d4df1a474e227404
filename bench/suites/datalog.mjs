// Forward rules and tables, beside clingo and the tables of SWI-Prolog. Native, from start to exit.

import { readdirSync } from 'node:fs';
import { onPath } from '../../scripts/executables.mjs';
import { geometricMean, median, printTable } from '../harness/figures.mjs';
import { HORNBOOK, inProject, runMetered } from '../harness/process.mjs';

/** The exit status of clingo when it has found all the models. */
const EXHAUSTED = 30;
const SWIPL_MAIN = [
  '-O',
  '-q',
  '-f',
  'none',
  '--table-space=8g',
  '-g',
  'run(N), print(run(N))',
  '-t',
  'halt',
];

const SYSTEMS = {
  rules: (base) => runMetered(HORNBOOK, ['--goal', 'run(N)', `${base}.py`]),
  tables: (base) => runMetered(HORNBOOK, ['--goal', 'run(N)', `${base}.pl`]),
  clingo: onPath('clingo') && ((base) => runMetered('clingo', ['-V0', `${base}.lp`], { status: EXHAUSTED })),
  swipl: onPath('swipl') && ((base) => runMetered('swipl', [...SWIPL_MAIN, `${base}.pl`])),
};

/** The median time and memory of each system. They take turns, and must all count the same facts. */
function measure(name, runs) {
  const base = inProject('bench', 'datalog', name);
  const rounds = Array.from({ length: runs }, () => Object.values(SYSTEMS).map((system) => system?.(base)));
  const results = rounds.flat().filter(Boolean);
  const counts = new Set(results.map(({ stdout }) => /run\((\d+)\)/.exec(stdout)?.[1]));
  if (counts.size !== 1 || counts.has(undefined)) throw new Error(`${name} counts ${[...counts].join(', ')}`);
  const middle = (column, key) => median(rounds.map((round) => round[column]?.[key] ?? Number.NaN));
  return Object.keys(SYSTEMS).map((_, column) => ({
    ms: middle(column, 'ms'),
    megabytes: middle(column, 'megabytes'),
  }));
}

export function datalog({ runs, only }) {
  const names = readdirSync(inProject('bench', 'datalog'))
    .flatMap((file) => /^(.*)\.lp$/.exec(file)?.[1] ?? [])
    .filter((name) => only?.includes(name) ?? true);
  const measured = names.map((name) => measure(name, runs));
  const ratios = measured.map(([rules, tables, clingo, swipl]) => [
    Math.min(clingo.ms, swipl.ms) / rules.ms,
    swipl.ms / tables.ms,
  ]);
  const systems = Object.keys(SYSTEMS);
  const means = [0, 1].map((column) => geometricMean(ratios.map((pair) => pair[column])));
  const row = (key) => (name, place) => [name, ...measured[place].map((system) => system[key])];
  printTable(
    ['ms', ...systems, 'rules: times the best peer', 'tables: times swipl'],
    [
      ...names.map(row('ms')).map((times, place) => [...times, ...ratios[place]]),
      ['geometric mean', ...systems.map(() => ''), ...means],
    ],
  );
  printTable(['MiB', ...systems], names.map(row('megabytes')));
}
