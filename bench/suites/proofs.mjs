// What proofs cost.

import { onPath } from '../../scripts/executables.mjs';
import { inNode } from '../harness/engines.mjs';
import { median, medians, printRatios, printTable } from '../harness/figures.mjs';
import { HORNBOOK, runMetered, scratchFile } from '../harness/process.mjs';
import { tenQueens } from './solving.mjs';

export function recording({ runs }) {
  const search = (method) => () => {
    const { answers, ms } = inNode({
      kind: 'search',
      text: tenQueens().text,
      goal: 'queens(10, Qs)',
      method,
    });
    if (answers !== 724) throw new Error(`10 queens gave ${answers} answers`);
    return ms;
  };
  const row = ['10 queens in wasm', ...medians(runs, [search('count'), search('prove')])];
  printRatios(['ms', 'counting', 'recording', 'times as long'], [row]);
}

/** A program whose proof has this many steps, which must be one more than a multiple of three. */
export const countdown = (steps) => `from peye import *
fact(down(0))
implied_by(down(N), (N > 0) & is_(M, N - 1) & down(M))
query(down(${(steps - 1) / 3}))
`;

/** Two commands: one writes the proof, and one checks the saved file. */
function writeAndCheck(command, steps, runs) {
  const program = scratchFile('countdown.py', countdown(steps));
  const samples = Array.from({ length: runs }, () => {
    const writing = runMetered(command, ['--proof', program]);
    const checking = runMetered(command, ['--check-proof', scratchFile('proof', writing.stdout), program]);
    if (!checking.stdout.includes(`steps(${steps})`))
      throw new Error(`${command} did not check ${steps} steps`);
    return [writing.ms + checking.ms, Math.max(writing.megabytes, checking.megabytes)];
  });
  return [0, 1].map((column) => median(samples.map((sample) => sample[column])));
}

export function proofs({ runs }) {
  const peye = process.env.PEYE ?? onPath('peye');
  const ours = writeAndCheck(HORNBOOK, 100_000, runs);
  const theirs = peye ? writeAndCheck(peye, 100_000, 1) : [Number.NaN, Number.NaN];
  const larger = writeAndCheck(HORNBOOK, 1_000_000, runs);
  printTable(
    ['write and check', 'ms', 'MiB'],
    [
      ['100,000 steps', ...ours],
      ['100,000 steps in peye (one run)', ...theirs],
      ['peye over native', theirs[0] / ours[0], theirs[1] / ours[1]],
      ['1,000,000 steps', ...larger],
      ['growth', larger[0] / ours[0], larger[1] / ours[1]],
    ],
  );
}
