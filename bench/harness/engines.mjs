// Each engine takes a program, solves `run(R)` in a fresh process, and gives the time of solving alone.
// An engine that is not installed is `undefined`.

import { readFileSync } from 'node:fs';
import { onPath } from '../../scripts/executables.mjs';
import { confirm } from './figures.mjs';
import { HORNBOOK, inProject, run, scratchFile } from './process.mjs';

/** V8 cannot improve a function while it runs, so a warm figure has it optimise everything first. */
export const WARM = ['--no-liftoff', '--no-wasm-lazy-compilation'];

export function inNode(job, { warm = true } = {}) {
  const args = [...(warm ? WARM : []), inProject('bench', 'harness', 'in-node.mjs')];
  return JSON.parse(run(process.execPath, args, { input: JSON.stringify(job) }).stdout);
}

export function solveInNode(engine, program, options) {
  const timing = inNode({ kind: 'solve', engine, text: program.text }, options);
  confirm(`${engine} in wasm`, program, timing.result);
  return timing;
}

export const hornbookWasm = (program) => solveInNode('hornbook', program).ms;
export const swiplWasm = (program) => solveInNode('swipl', program).ms;

export function hornbookNative(program) {
  const { stdout, stderr } = run(HORNBOOK, [
    '--stats',
    '--goal',
    'run(R)',
    scratchFile('ours.pl', program.text),
  ]);
  confirm('hornbook', program, stdout.trim().replace(/\.$/, ''));
  return JSON.parse(stderr.trim().split('\n').at(-1)).solve_ms;
}

/** A peer prints its answer, then its milliseconds. */
function peerTime(peer, program, { stdout }) {
  const [answer, ms] = stdout.trim().split('\n').slice(-2);
  confirm(peer, program, answer);
  return Number(ms);
}

const SWIPL_MAIN = 'get_time(A), run(R), get_time(B), Ms is 1000 * (B - A), print(run(R)), nl, print(Ms), nl';

export const swiplNative =
  onPath('swipl') &&
  ((program) => {
    const args = [
      '-O',
      '-q',
      '-f',
      'none',
      '-g',
      SWIPL_MAIN,
      '-t',
      'halt',
      scratchFile('swi.pl', program.text),
    ];
    return peerTime('swipl', program, run('swipl', args));
  });

export const gnuNative =
  onPath('gplc') &&
  ((program) => {
    const prelude = readFileSync(inProject('bench', 'harness', 'gnu-prolog.pl'), 'utf8');
    const source = scratchFile('gnu.pl', prelude + program.text.replace(/^:- use_module.*$/gm, ''));
    const executable = source.replace(/\.pl$/, '');
    run('gplc', ['--no-top-level', '--output', executable, source]);
    // Its stacks have a fixed size, in kB.
    const env = { GLOBALSZ: '500000', LOCALSZ: '200000', TRAILSZ: '100000', CSTRSZ: '100000' };
    return peerTime('GNU Prolog', program, run(executable, [], { env }));
  });
