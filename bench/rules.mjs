// Forward rules beside peye: each program is solved, proved and checked, from start to exit.

import { onPath } from '../scripts/executables.mjs';
import { median, printTable } from './harness/figures.mjs';
import { HORNBOOK, runMetered, scratchFile } from './harness/process.mjs';

const RUNS = 3;

/** Each program comes with the number of steps that its proof must have. */
const chain = (rules) => ({
  steps: rules + 1,
  text: `fact(n0('x'))
for i in range(${rules}):
    implies(struct(f'n{i}', X), struct(f'n{i + 1}', X))
query(struct('n${rules}', X))`,
});

/** A ring with one chord from each node, so that every node reaches every other. */
const closure = (nodes) => ({
  claims: nodes * nodes,
  text: `for i in range(${nodes}):
    fact(edge(i, (i + 1) % ${nodes}), edge(i, (7 * i + 3) % ${nodes}))
implies(edge(X, Y), path(X, Y))
implies(path(X, Y) & edge(Y, Z), path(X, Z))`,
});

const write = ({ text }) => scratchFile('rules.py', `from peye import *\n${text}\n`);

function ours(program) {
  const samples = Array.from({ length: RUNS }, () => runMetered(HORNBOOK, ['-c', write(program)]));
  const size = program.steps ? `steps(${program.steps})` : `claims(${program.claims})`;
  if (!samples.every(({ stdout }) => stdout.includes(size) && stdout.includes("verdict('checked')"))) {
    throw new Error(`hornbook did not check a proof with ${size}`);
  }
  return ['ms', 'megabytes'].map((figure) => median(samples.map((sample) => sample[figure])));
}

/** peye's --proof checks its proof in memory. Like our -c, --check-proof reads the written document. */
function theirs(program) {
  const peye = process.env.PEYE ?? onPath('peye');
  if (!peye) return Array(2).fill([Number.NaN, Number.NaN]);
  const proving = runMetered(peye, ['--proof', '--max-inferences', '1000000000', write(program)]);
  const checking = runMetered(peye, ['--check-proof', scratchFile('proof', proving.stdout), write(program)]);
  return [
    [proving.ms, proving.megabytes],
    [proving.ms + checking.ms, Math.max(proving.megabytes, checking.megabytes)],
  ];
}

const ratios = (over, under) => over.map((figure, column) => figure / under[column]);

function compare(name, program) {
  const [own, [proving, both]] = [ours(program), theirs(program)];
  return [
    [name, ...own],
    ['  peye --proof, over native', ...ratios(proving, own)],
    ['  with --check-proof, over native', ...ratios(both, own)],
  ];
}

const [short, long] = [ours(chain(10_000)), ours(chain(100_000))];
printTable(
  ['solve, prove and check', 'ms', 'MiB'],
  [
    ...compare('closure of 200 nodes', closure(200)),
    ...compare('chain of 100,000 rules', chain(100_000)),
    ['chain of 100,000 over 10,000', ...ratios(long, short)],
  ],
);
