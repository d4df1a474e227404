// The large models of the gallery in wasm: by search beside SWI-Prolog, as a 0/1 program beside HiGHS,
// and by construction. Most of its two minutes is SWI-Prolog's one run; `--quick` leaves that out.

import { readFileSync } from 'node:fs';
import { hornbookWasm, swiplNative, WARM } from './harness/engines.mjs';
import { medians, printTable } from './harness/figures.mjs';
import { inProject, run } from './harness/process.mjs';

const RUNS = 3;

/** An example with its query replaced by a `run/1` that gives `expected`. */
function example(name, body, expected) {
  const source = readFileSync(inProject('examples', `${name}.pl`), 'utf8').replace(/^\?- .*$/gm, '');
  return { name, text: `${source}\nrun(Result) :- ${body}.\n`, expected };
}

function search() {
  const both = 'figures(count, 11, 11, 3, A), figures(count, 11, 10, 3, B), Result = [A, B]';
  const program = example('constant-width', both, '[168,8]');
  const [ours] = medians(RUNS, [() => hornbookWasm(program)]);
  const [peer] = medians(1, [
    process.argv.includes('--quick') ? undefined : swiplNative && (() => swiplNative(program)),
  ]);
  printTable(
    ['by search, ms', 'wasm', 'native swipl', 'times as fast'],
    [['176 figures of width 3', ours, peer, peer / ours]],
  );
}

function binaryQueens() {
  const rows = [8, 32, 64, 100].map((size) => {
    const body = `once(queens(${size}, Rows)), append(Rows, Squares), sum_list(Squares, Result)`;
    const program = example('binary-queens', body, `${size}`);
    const highs = () =>
      Number(run(process.execPath, [...WARM, inProject('bench', 'harness', 'highs.mjs'), `${size}`]).stdout);
    const [ours, peer] = medians(RUNS, [() => hornbookWasm(program), highs]);
    return [`N = ${size}`, ours, peer, peer / ours];
  });
  printTable(['0/1 queens, ms', 'wasm', 'HiGHS', 'times as fast'], rows);
}

function construction() {
  const body = 'once(figure(100, 64, 6, Squares)), length(Squares, Result)';
  const [ours] = medians(RUNS, [() => hornbookWasm(example('figure-construction', body, '384'))]);
  printTable(['by construction, ms', 'wasm'], [['(100,64,6), with its type test', ours]]);
}

search();
binaryQueens();
construction();
