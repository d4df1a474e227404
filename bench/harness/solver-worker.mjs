// One run of one solver on a model of bench/hard, in a thread of its own. Times are that thread's CPU time, on Linux.
// Ours include posting the constraints. A peer's start once MiniZinc has flattened the model.

import { readFileSync, readlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { isMainThread, parentPort, workerData } from 'node:worker_threads';

export const MINIZINC = createRequire(import.meta.url).resolve('minizinc/minizinc-worker.js');

export function cpuMs(thread = 'thread-self') {
  // This makes the kernel bring the counter up to date.
  process.cpuUsage();
  return Number.parseInt(readFileSync(`/proc/${thread}/schedstat`, 'utf8'), 10) / 1e6;
}

/** Also tells the main thread, which ends a run that takes too long. */
function startClock() {
  const start = cpuMs();
  parentPort.postMessage({ thread: readlinkSync('/proc/thread-self'), start });
  return start;
}

async function hornbook({ base, isFree }) {
  const { load } = await import('../../pkg/index.js');
  const text = readFileSync(`${base}.pl`, 'utf8');
  const free = text.replace(/labeling\(\[(leftmost|ffc|ff|min|max)(?=[,\]])/g, 'labeling([auto');
  const program = await load(isFree ? free : text, { syntax: 'prolog' });
  const start = startClock();
  const [first] = [...program.query('run(R)', { maxAnswers: 1 })];
  return { ms: cpuMs() - start, answer: first?.text.slice('run('.length, -1) };
}

/** Runs the package's own browser worker, with its two functions for messages supplied. */
async function minizinc({ base, solver, isFree, module }) {
  let text = readFileSync(`${base}.mzn`, 'utf8');
  const isCount = /^% mode: count/m.test(text);
  const args = ['--solver', solver, '--statistics', ...(isCount ? ['--all-solutions'] : [])];
  if (isFree && solver === 'chuffed') args.push('-f');
  if (isFree && solver === 'gecode') text = text.replace(/^solve ::.*$/m, 'solve');
  const seen = { solutions: 0 };
  const receive = (message) => {
    if (message.statistics?.flatTime !== undefined) seen.start = startClock();
    if (message.type === 'status') seen.status = message.status;
    if (message.type === 'solution') {
      seen.solutions += 1;
      seen.answer = message.output.default?.split('\n')[0];
    }
  };
  WebAssembly.instantiate = async (_, imports) => ({
    module,
    instance: new WebAssembly.Instance(module, imports),
  });
  const folder = dirname(MINIZINC);
  const names = ['require', '__dirname', '__filename', 'addEventListener', 'postMessage'];
  const listen = (_, listener) => Object.assign(seen, { send: listener });
  const script = new Function(...names, readFileSync(MINIZINC, 'utf8'));
  script(createRequire(MINIZINC), folder, MINIZINC, listen, receive);
  await seen.send({
    data: { wasmURL: join(folder, 'minizinc.wasm'), dataURL: join(folder, 'minizinc.data') },
  });
  await seen.send({ data: { jsonStream: true, files: { 'model.mzn': text }, args: [...args, 'model.mzn'] } });
  const isUnproved = /\b(min|max)imize\b/.test(text) && seen.status !== 'OPTIMAL_SOLUTION';
  const answer = isCount ? `${seen.solutions}` : seen.answer;
  return { ms: cpuMs() - seen.start, answer: isUnproved ? 'no proof' : answer };
}

if (!isMainThread) {
  parentPort.postMessage(await (workerData.solver === 'hornbook' ? hornbook : minizinc)(workerData));
  // The thread stays, so that its clock can be read until it is ended.
  parentPort.on('message', () => {});
}
