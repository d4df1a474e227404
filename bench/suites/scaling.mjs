// Ten times the input should cost about ten times the time and memory.

import { inNode } from '../harness/engines.mjs';
import { median, printTable } from '../harness/figures.mjs';
import { HORNBOOK, runMetered, scratchFile } from '../harness/process.mjs';

const numbered = (count, line) => Array.from({ length: count }, (_, number) => line(number));

const CASES = [
  {
    name: 'facts',
    size: 50_000,
    text: (size) =>
      `${numbered(size, (n) => `edge(n${n}, ${n}).`).join('\n')}\nt :- forall(edge(_, N), edge(_, N)).`,
  },
  {
    name: 'rule-language facts',
    size: 50_000,
    extension: 'py',
    goal: 'edge(X, 7)',
    text: (size) => numbered(size, (n) => `fact(edge('n${n}', ${n}))`).join('\n'),
  },
  {
    name: 'list in source',
    size: 200_000,
    text: (size) =>
      `l([${numbered(size, (n) => (n * 7919) % size)}]).\nt :- l(L), msort(L, S), length(S, ${size}).`,
  },
  {
    name: 'nesting in source',
    size: 100_000,
    text: (size) => `d(${'f('.repeat(size)}x${')'.repeat(size)}).\nt :- d(A), copy_term(A, B), A == B.`,
  },
  { name: 'long answer', size: 200_000, goal: 't(L)', text: (size) => `t(L) :- numlist(1, ${size}, L).` },
  {
    name: 'assert and retract',
    size: 50_000,
    text: (size) => `t :- forall(between(1, ${size}, N), assertz(f(N))), forall(retract(f(_)), true).`,
  },
  {
    name: 'proof over a list',
    size: 20_000,
    prove: true,
    text: (size) => `walk([]).\nwalk([_|T]) :- walk(T).\nt :- numlist(1, ${size}, L), walk(L).`,
  },
];

const BUILDS = {
  native({ file, goal, prove }) {
    const result = runMetered(HORNBOOK, [file, '--goal', goal, ...(prove ? ['--prove-and-check'] : [])]);
    if (result.stdout === '') throw new Error(`${goal} does not hold`);
    return result;
  },
  wasm: (job) => inNode({ kind: 'scale', ...job }),
};

export function scaling({ runs, only }) {
  const cases = CASES.filter(({ name }) => only?.includes(name) ?? true);
  for (const [build, measure] of Object.entries(BUILDS)) {
    const rows = cases.map(({ name, size, text, extension = 'pl', goal = 't', prove = false }) => {
      const [small, large] = [size, 10 * size].map((items) => {
        const file = scratchFile(`scaling.${extension}`, text(items));
        const samples = Array.from({ length: runs }, () => measure({ file, goal, prove }));
        return ['ms', 'megabytes'].map((key) => median(samples.map((sample) => sample[key])));
      });
      return [name, size.toLocaleString('en'), ...small, ...large, large[0] / small[0], large[1] / small[1]];
    });
    printTable([build, 'size', 'ms', 'MiB', 'ms at 10x', 'MiB at 10x', 'time growth', 'memory growth'], rows);
  }
}
