// The project's benchmarks. Each figure is a ratio to a peer that ran in the same minute.

import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { WARM } from './harness/engines.mjs';
import { inProject } from './harness/process.mjs';
import { inChromium, inFirefox } from './suites/browsers.mjs';
import { completeChecks, defaultChecks, forwardChecks } from './suites/checking.mjs';
import { datalog } from './suites/datalog.mjs';
import { library } from './suites/library.mjs';
import { lookUp } from './suites/look-up.mjs';
import { proofs, recording } from './suites/proofs.mjs';
import { rows } from './suites/rows.mjs';
import { scaling } from './suites/scaling.mjs';
import { constraints, corners, programs, queens } from './suites/solving.mjs';
import { firstQuery, startUp } from './suites/starting.mjs';

function runScript(name, flags = [], args = []) {
  const { status } = spawnSync(process.execPath, [...flags, inProject('bench', name), ...args], {
    stdio: 'inherit',
    cwd: inProject(),
  });
  if (status !== 0) throw new Error(`bench/${name} failed`);
}

const script = (name) => () => runScript(name);

const SUITES = {
  'ten-queens': [queens, 'all solutions of 10 queens in wasm, beside swipl-wasm'],
  programs: [programs, 'bench/programs, natively and in wasm, beside SWI-Prolog'],
  corners: [corners, 'everyday idioms in bench/corners, natively and in wasm, beside SWI-Prolog'],
  datalog: [datalog, 'forward rules and tables, beside clingo and SWI-Prolog'],
  constraints: [constraints, 'bench/constraints, beside swipl-wasm and GNU Prolog'],
  'first-query': [firstQuery, 'the first query after loading, beside a warm one'],
  'start-up': [startUp, 'loading the package and answering, beside swipl-wasm'],
  recording: [recording, 'the cost of recording proofs'],
  proofs: [proofs, 'writing and checking long proofs, beside peye'],
  'check-all': [completeChecks, 'proving and completely checking all 92 queens in wasm, beside their search'],
  'check-long': [defaultChecks, 'the default check of 100,000 steps in wasm, beside an older package'],
  'check-facts': [forwardChecks, 'the complete check of ten times the derived facts, in wasm'],
  rows: [rows, 'a policy of 30 rules, completely checked over 10,000 and 100,000 rows'],
  scaling: [scaling, 'time and memory at ten times the input, natively and in wasm'],
  library: [library, 'bench/library: each predicate at two sizes, natively, beside SWI-Prolog'],
  'look-up': [lookUp, 'one look-up from JavaScript, among 5,000 facts and among 100,000'],
  chromium: [inChromium, 'bench/programs in Chromium, beside swipl-wasm'],
  firefox: [inFirefox, 'the same in Firefox'],
  rules: [script('rules.mjs'), 'forward rules, beside peye'],
  models: [script('constraints.mjs'), 'large constraint models, beside SWI-Prolog and HiGHS'],
  hard: [({ only }) => runScript('hard.mjs', WARM, only), 'bench/hard in wasm, beside Gecode and Chuffed'],
  page: [script('page.mjs'), 'the size and responsiveness of the playground'],
};

const USAGE = `Usage: make bench ARGS='[SUITE...] [--only NAME,...] [--baseline FOLDER] [--runs N]'

${Object.entries(SUITES)
  .map(([name, [, summary]]) => `  ${name.padEnd(13)}${summary}`)
  .join('\n')}

  --only       only the programs with these names
  --baseline   the pkg folder of an older build, for check-long
  --runs       how many runs each median is taken over (default 3)

swipl, gplc and clingo are taken from PATH. A peer that is missing leaves its column empty.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    baseline: { type: 'string' },
    runs: { type: 'string', default: '3' },
    help: { type: 'boolean' },
  },
});
const options = { runs: Number(values.runs), only: values.only?.split(','), baseline: values.baseline };
if (values.help || !(options.runs >= 1) || positionals.some((name) => !Object.hasOwn(SUITES, name))) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 1);
}

console.log(
  `${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}; medians of ${options.runs}`,
);
for (const name of positionals.length > 0 ? positionals : Object.keys(SUITES)) {
  const [suite, summary] = SUITES[name];
  console.log(`\n## ${name}: ${summary}\n`);
  try {
    await suite(options);
  } catch (error) {
    console.error(`${name} failed: ${error.message}`);
    process.exitCode = 1;
  }
}
