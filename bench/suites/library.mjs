// Each library predicate and builtin at two sizes, beside SWI-Prolog. bench/library/driver.pl describes the cases.

import { readdirSync } from 'node:fs';
import { onPath } from '../../scripts/executables.mjs';
import { figure, geometricMean, printTable } from '../harness/figures.mjs';
import { HORNBOOK, inProject, run } from '../harness/process.mjs';

const DRIVER = 'driver.pl';
const WORST_ROWS = 15;

/** A shorter time says too little about growth. */
const LEAST_MS = 0.3;

const inLibrary = (...names) => inProject('bench', 'library', ...names);

const SYSTEMS = [
  (files, goal) => run(HORNBOOK, [...files, '--goal', goal]),
  onPath('swipl') &&
    ((files, goal) => run('swipl', ['-O', '-q', '-f', 'none', '-g', goal, '-t', 'halt', ...files])),
];

/** What one system prints for the cases of a file, by their names. */
function sweep(system, file, only) {
  if (!system) return new Map();
  const { stdout } = system([inLibrary(DRIVER), inLibrary(file)], `sweep(${only ? `[${only}]` : 'all'})`);
  const lines = stdout.matchAll(/^case (\w+) (?:(\d+ \d+) ([\d.]+) ([\d.]+)|(.*))$/gm);
  return new Map(
    [...lines].map(([, name, result, small, ms, fault]) => [
      name,
      { result, fault, ms: Number(ms), growth: ms / Math.max(small, LEAST_MS) },
    ]),
  );
}

function faultOf({ name, ours, theirs }) {
  if (ours.fault) return [`${name}: ${ours.fault}`];
  if (theirs.fault) return [`${name}, in SWI-Prolog: ${theirs.fault}`];
  return theirs.result && theirs.result !== ours.result ? [`${name}: the results differ`] : [];
}

function printWorst(title, cases, badness, count) {
  const worst = cases.toSorted((a, b) => badness(b) - badness(a)).slice(0, count);
  printTable(
    [title, 'ms at 10x', 'swipl -O', 'times as fast', 'growth', 'swipl growth'],
    worst.map(({ name, ours, theirs, ratio }) => [
      name,
      ours.ms,
      theirs.ms,
      ratio,
      ours.growth,
      theirs.growth,
    ]),
  );
}

/** One run of each, since there are hundreds. `only` names cases or files, and has all their rows printed. */
export function library({ only }) {
  const files = readdirSync(inLibrary()).filter((file) => file !== DRIVER);
  const cases = files.flatMap((file) => {
    const names = only?.includes(file.replace(/\.pl$/, '')) ? undefined : only;
    const [own, peer] = SYSTEMS.map((system) => sweep(system, file, names));
    return [...own].map(([name, ours]) => {
      const theirs = peer.get(name) ?? { ms: Number.NaN, growth: Number.NaN };
      return { name, ours, theirs, ratio: theirs.ms / ours.ms };
    });
  });
  const timed = cases.filter(({ ours }) => !ours.fault);
  printWorst('slowest', timed, ({ ratio }) => 1 / ratio || 0, only ? timed.length : WORST_ROWS);
  if (!only)
    printWorst('steepest', timed, ({ ours, theirs }) => ours.growth / (theirs.growth || 10), WORST_ROWS);

  const ratios = timed.map(({ ratio }) => ratio).filter((ratio) => ratio > 0 && Number.isFinite(ratio));
  const slow = ratios.filter((ratio) => ratio < 0.5);
  console.log(
    `${ratios.length} cases: ${figure(geometricMean(ratios))} times as fast by geometric mean; ${slow.length} over twice as slow.`,
  );
  const faults = cases.flatMap(faultOf);
  if (faults.length > 0) throw new Error(faults.join('\n'));
}
