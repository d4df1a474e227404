// One measurement in a fresh Node process. Reads a job as JSON and prints its result as JSON.

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { median } from './figures.mjs';
import { hornbook, swipl, timed } from './wasm-engines.mjs';

const importPackage = (folder) =>
  import(folder ? pathToFileURL(resolve(folder, 'index.js')) : '../../pkg/index.js');

const findings = ({ verdict, steps, claims, completeness }) => ({
  verdict,
  steps,
  claims,
  all: completeness?.all,
});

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

  /** A search this short is timed warm, in turns with proving and completely checking it. */
  async complete({ text, goal }) {
    const program = await (await importPackage()).load(text);
    const rounds = Array.from({ length: 21 }, () => [
      timed(() => program.count(goal)),
      timed(() => program.prove(goal, { complete: true }).report),
    ]);
    const [searchMs, ms] = [0, 1].map((column) => median(rounds.map((round) => round[column].ms)));
    return { ...findings(rounds[0][1].result), searchMs, ms };
  },

  /** The check alone, of a proof by the same package. */
  async check({ text, options, folder }) {
    const program = await (await importPackage(folder)).load(text);
    const { document } = program.prove(undefined, options);
    const { result, ms } = timed(() => program.check(document, options));
    return { ...findings(result), ms };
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
