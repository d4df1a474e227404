// The models of bench/hard in wasm, beside Gecode and Chuffed: with the search that is written in each, and a free one.
// That is `auto` for us, no annotation for Gecode, and `-f` for Chuffed. The arguments name models.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { figure, geometricMean, printTable } from './harness/figures.mjs';
import { inProject } from './harness/process.mjs';
import { cpuMs, MINIZINC } from './harness/solver-worker.mjs';

const LIMIT_MS = 10_000;
const COLUMNS = ['hornbook', 'gecode', 'chuffed'].flatMap((solver) => [
  { solver, isFree: false },
  { solver, isFree: true },
]);

/** A run that passes the limit counts as the limit. */
async function measure(job, expected) {
  const options = { workerData: job, resourceLimits: { stackSizeMb: 16 } };
  const worker = new Worker(inProject('bench', 'harness', 'solver-worker.mjs'), options);
  let watch;
  const { ms, answer } = await new Promise((resolve, reject) => {
    worker.on('error', reject);
    worker.on('message', (message) => {
      const isLate = () => cpuMs(message.thread) - message.start > LIMIT_MS;
      if (message.thread) watch = setInterval(() => isLate() && resolve({ ms: LIMIT_MS }), 100);
      else resolve(message);
    });
  });
  worker.removeAllListeners('message');
  clearInterval(watch);
  await worker.terminate();
  if (ms >= LIMIT_MS) return LIMIT_MS;
  if (answer !== expected) throw new Error(`${job.solver} gave ${answer} on ${job.base}, not ${expected}`);
  return ms;
}

const module = await WebAssembly.compile(readFileSync(join(dirname(MINIZINC), 'minizinc.wasm')));
const all = readdirSync(inProject('bench', 'hard')).flatMap((file) => /^(.*)\.pl$/.exec(file)?.[1] ?? []);
const rows = [];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
  const base = inProject('bench', 'hard', name);
  const [, expected] = /^% expect: (.*)/.exec(readFileSync(`${base}.pl`, 'utf8'));
  const times = [];
  for (const column of COLUMNS) times.push(await measure({ ...column, base, module }, expected));
  const ratio = Math.min(...times.slice(2)) / Math.max(Math.min(...times.slice(0, 2)), 1);
  rows.push([name, ...times.map((ms) => (ms < LIMIT_MS ? figure(ms) : 'over')), ratio]);
}
const names = COLUMNS.map(({ solver, isFree }) => (isFree ? `${solver}, free` : solver));
const mean = ['geometric mean', ...names.map(() => ''), geometricMean(rows.map((row) => row.at(-1)))];
printTable(['ms', ...names, 'best: times as fast'], [...rows, mean]);
