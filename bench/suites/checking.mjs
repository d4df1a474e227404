// What the checker's own run of a program costs, in wasm.

import { readFileSync } from 'node:fs';
import { inNode } from '../harness/engines.mjs';
import { median, medians, printTable } from '../harness/figures.mjs';
import { inProject } from '../harness/process.mjs';
import { countdown } from './proofs.mjs';

/** A time counts only if the proof is checked outright, and the report has these fields. */
function checked(name, job, expected) {
  const result = inNode(job);
  for (const [field, value] of Object.entries({ verdict: 'checked', ...expected })) {
    if (result[field] !== value) throw new Error(`${name}: ${field} is ${result[field]}, not ${value}`);
  }
  return result;
}

const chosen = (cases, only) => Object.entries(cases).filter(([name]) => only?.includes(name) ?? true);

const withRatio = (name, [first, second]) => [name, first, second, second / first];

const QUEENS = { rules: 'queens.py', constraints: 'constraint-queens.pl' };

export function completeChecks({ runs, only }) {
  const rows = chosen(QUEENS, only).map(([name, file]) => {
    const text = readFileSync(inProject('examples', file), 'utf8');
    const job = { kind: 'complete', text, goal: 'queens(8, Board)' };
    const samples = Array.from({ length: runs }, () => checked(name, job, { claims: 92, all: true }));
    const times = ['searchMs', 'ms'].map((field) => median(samples.map((sample) => sample[field])));
    return withRatio(name, times);
  });
  printTable(['ms', 'search', 'prove and check', 'times as long'], rows);
}

const LONG_PROOFS = {
  logic: { steps: 100_000, text: countdown(100_000) },
  cuts: {
    steps: 100_001,
    text: `down(N) :- N > 0, !, M is N - 1, down(M).
down(0).
?- down(33333).`,
  },
};

export function defaultChecks({ runs, only, baseline }) {
  const rows = chosen(LONG_PROOFS, only).map(([name, { steps, text }]) => {
    const check = (folder) => () => checked(name, { kind: 'check', text, folder }, { steps }).ms;
    return withRatio(name, medians(runs, [baseline && check(baseline), check()]));
  });
  printTable(['ms', 'baseline', 'this build', 'times as long'], rows);
}

/** Each program derives this many facts. */
const FORWARD = {
  join: (facts) => `for i in range(${facts}):
    fact(edge(i, (7 * i + 3) % ${facts}))
implies([edge(X, Y), edge(Y, Z)], hop(X, Z))`,
  negation: (facts) => `for i in range(${facts}):
    fact(item(i), sold(2 * i))
implies([item(X), sold(X)], gone(X))
implies([item(X), not_(gone(X))], left(X))`,
  'chain-of-facts': (facts) => `for i in range(${facts}):
    fact(edge(i, i + 1))
fact(reached(0))
implies([reached(X), edge(X, Y)], reached(Y))`,
  'chain-of-rules': (facts) => `fact(n0('x'))
for i in range(${facts}):
    implies(struct(f'n{i}', X), struct(f'n{i + 1}', X))`,
};

export function forwardChecks({ runs, only }) {
  const rows = chosen(FORWARD, only).map(([name, program]) => {
    const check = (claims) => () => {
      const job = { kind: 'check', text: program(claims), options: { complete: true } };
      return checked(name, job, { claims, all: true }).ms;
    };
    return withRatio(name, medians(runs, [check(10_000), check(100_000)]));
  });
  printTable(['ms', '10,000 facts', '100,000 facts', 'times as long'], rows);
}
