// One measurement in a fresh Node process. Reads a job as JSON and prints its result as JSON.

import { readFileSync } from 'node:fs';
import { hornbook, swipl, timed } from './wasm-engines.mjs';

const importPackage = () => import('../../pkg/index.js');

const JOBS = {
  async solve({ engine, text }) {
    const start = performance.now();
    const solve =
      engine === 'swipl'
        ? await swipl((await import('swipl-wasm')).default, text)
        : await hornbook(await importPackage(), text);
    return { ...timed(solve), totalMs: performance.now() - start };
  },

  /** The search alone: `onEnd` comes before the document is written. */
  async search({ text, goal, method }) {
    const program = await (await importPackage()).load(text);
    const start = performance.now();
    let result;
    program[method](goal, {
      onEnd(_, { answers }) {
        result = { answers, ms: performance.now() - start };
      },
    });
    return result;
  },

  /** Memory is what the process has gained since the engine started. */
  async scale({ file, goal, prove }) {
    const { init, load } = await importPackage();
    await init();
    const text = readFileSync(file, 'utf8');
    const [start, before] = [performance.now(), process.memoryUsage.rss()];
    const program = await load([{ name: file, text }]);
    const holds = prove ? program.prove(goal).report.valid : program.solveOnce(goal) !== undefined;
    if (!holds) throw new Error(`${goal} does not hold`);
    const megabytes = (process.resourceUsage().maxRSS * 1024 - before) / 2 ** 20;
    return { ms: performance.now() - start, megabytes };
  },
};

const job = JSON.parse(readFileSync(0, 'utf8'));
console.log(JSON.stringify(await JOBS[job.kind](job)));
