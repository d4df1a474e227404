// One look-up from JavaScript should cost about the same however many facts the program has.

import { median, printTable } from '../harness/figures.mjs';
import { inProject } from '../harness/process.mjs';

const SIZES = [5_000, 100_000];
const CALLS = 200;

const RULE = 'may_edit(User, Doc) :- owner(Doc, User), \\+ suspended(User).';
const rows = (size) => Array.from({ length: size }, (_, index) => [`doc${index}`, `user${index}`]);
const given = (size) => ({ facts: { 'owner/2': rows(size), 'suspended/1': [] } });
const written = (size) => rows(size).map(([doc, user]) => `owner(${doc}, ${user}).\n`);

/** The arguments of `load`. */
const PROGRAMS = {
  given: (size) => [RULE, given(size)],
  written: (size) => [`${RULE}\nsuspended(nobody).\n${written(size).join('')}`],
  dynamic: (size) => [`:- dynamic owner/2.\n${RULE}`, given(size)],
  backward: (size) => ['implied_by(may_edit(User, Doc), [owner(Doc, User), ~suspended(User)])', given(size)],
  forward: (size) => ['implies([owner(Doc, User), ~suspended(User)], may_edit(User, Doc))', given(size)],
};

const GOAL = 'may_edit(User, Doc)';
const finds = (program, index) =>
  program.solveOnce(GOAL, { bindings: { User: `user${index}` } })?.bindings.Doc === `doc${index}`;

/** Each says whether its result was right. */
const OPERATIONS = {
  solveOnce: finds,
  prove: (program, index) => program.prove(GOAL, { bindings: { User: `user${index}` } }).report.valid,
  'with a row, then solveOnce': (program, index) => {
    const next = program.with({ add: { 'owner/2': [[`docX${index}`, `userX${index}`]] } });
    const isFound = finds(next, `X${index}`);
    next.free();
    return isFound;
  },
};

const CASES = [
  ...Object.keys(PROGRAMS).map((program) => [program, 'solveOnce']),
  ['given', 'prove'],
  ['backward', 'prove'],
  ['given', 'with a row, then solveOnce'],
];

/** The first call builds the indexes, and is left out. */
function msPerCall(program, operation, size, runs) {
  const round = () => {
    const start = performance.now();
    for (let call = 0; call < CALLS; call++) {
      if (!operation(program, (call * 7919) % size)) throw new Error('a look-up gave a wrong result');
    }
    return (performance.now() - start) / CALLS;
  };
  round();
  return median(Array.from({ length: runs }, round));
}

export async function lookUp({ runs, only }) {
  const { load } = await import(inProject('pkg', 'index.js'));
  const table = [];
  for (const [name, operation] of CASES.filter(([name]) => only?.includes(name) ?? true)) {
    const times = [];
    for (const size of SIZES) {
      const program = await load(...PROGRAMS[name](size));
      times.push(msPerCall(program, OPERATIONS[operation], size, runs));
      program.free();
    }
    table.push([`${name}: ${operation}`, ...times, times[1] / times[0]]);
  }
  printTable(['ms a call', ...SIZES.map((size) => `${size} facts`), 'times as long'], table);
}
