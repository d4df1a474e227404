// Solving time, beside other Prolog systems.

import { gnuNative, hornbookNative, hornbookWasm, swiplNative, swiplWasm } from '../harness/engines.mjs';
import { medians, printRatios, readPrograms } from '../harness/figures.mjs';

function compare(programs, runs, [ourName, ours], [peerName, peer]) {
  const rows = programs.map((program) => [
    program.name,
    ...medians(runs, [() => ours(program), () => peer?.(program)]),
  ]);
  printRatios(['ms', ourName, peerName, 'times as fast'], rows);
}

export function tenQueens() {
  const [{ text }] = readPrograms('programs', ['queens']);
  return { name: '10 queens', text: text.replace('queens(11,', 'queens(10,'), expected: '724' };
}

export function queens({ runs }) {
  compare([tenQueens()], runs, ['wasm', hornbookWasm], ['swipl-wasm -O', swiplWasm]);
}

function besideSwipl(folder, { runs, only }) {
  const all = readPrograms(folder, only);
  compare(all, runs, ['wasm', hornbookWasm], ['swipl-wasm -O', swiplWasm]);
  compare(all, runs, ['native', hornbookNative], ['swipl -O', swiplNative]);
}

export const programs = (options) => besideSwipl('programs', options);
export const corners = (options) => besideSwipl('corners', options);

export function constraints({ runs, only }) {
  const all = readPrograms('constraints', only);
  compare(all, runs, ['wasm', hornbookWasm], ['swipl-wasm -O', swiplWasm]);
  // Its clock counts whole milliseconds, and may show none.
  const gnu = gnuNative && ((program) => Math.max(gnuNative(program), 1));
  compare(all, runs, ['native', hornbookNative], ['GNU Prolog', gnu]);
}
