// The wasm comparison again, in a browser with its default settings.

import { launch } from 'puppeteer-core';
import { chromiumPath, firefoxPath } from '../../tests/browser/browsers.mjs';
import { serve } from '../../www/serve.mjs';
import { confirm, geometricMean, median, printTable, readPrograms } from '../harness/figures.mjs';
import { inProject } from '../harness/process.mjs';

/** Runs in the page. Each engine has a new worker for each program, as in the playground. */
function solveInWorker(job) {
  const worker = new Worker('/bench/harness/browser-worker.js');
  worker.postMessage(job);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.timings));
  }).finally(() => worker.terminate());
}

/** The time of the first run, and the median of the later ones. */
async function measure(browser, site, engine, program, runs) {
  // A context of its own has none of the code that the browser optimised for an earlier program.
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.goto(`${site.url}bench/harness/empty.html`);
  const timings = await page.evaluate(solveInWorker, { engine, text: program.text, runs });
  await context.close();
  for (const { result } of timings) confirm(engine, program, result);
  const [first, ...later] = timings.map(({ ms }) => ms);
  return [first, median(later)];
}

const inBrowser =
  (options) =>
  async ({ only, runs }) => {
    const [site, browser] = await Promise.all([serve(inProject()), launch(options())]);
    try {
      console.log(`${await browser.version()}\n`);
      const rows = [];
      for (const program of readPrograms('programs', only)) {
        const own = await measure(browser, site, 'hornbook', program, runs);
        const peer = await measure(browser, site, 'swipl', program, runs);
        rows.push([program.name, own[0], peer[0] / own[0], own[1], peer[1] / own[1]]);
      }
      const mean = (column) => geometricMean(rows.map((row) => row[column]));
      printTable(
        ['', 'first run, ms', 'times as fast as swipl-wasm -O', 'later runs, ms', 'times as fast'],
        [...rows, ['geometric mean', '', mean(2), '', mean(4)]],
      );
    } finally {
      await browser.close();
      site.close();
    }
  };

export const inChromium = inBrowser(() => ({ executablePath: chromiumPath(), args: ['--no-sandbox'] }));
export const inFirefox = inBrowser(() => ({ browser: 'firefox', executablePath: firefoxPath() }));
