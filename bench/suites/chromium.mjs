// The wasm comparison again, in a browser with its default settings.

import { launchChromium } from '../../scripts/executables.mjs';
import { confirm, median, printRatios, readPrograms } from '../harness/figures.mjs';
import { inProject } from '../harness/process.mjs';
import { tenQueens } from './solving.mjs';

/** Runs in the page. The first run, and the pause after it, let V8 optimise the engine. */
async function solveWarm({ engine, text, runs }) {
  const { hornbook, swipl, timed } = await import('/bench/harness/wasm-engines.mjs');
  const solve =
    engine === 'swipl'
      ? await swipl(globalThis.SWIPL, text)
      : await hornbook(await import('/pkg/index.js'), text);
  solve();
  await new Promise((resolve) => setTimeout(resolve, 2000));
  return Array.from({ length: runs }, () => timed(solve));
}

async function measure(browser, engine, program, runs) {
  const page = await browser.newPage();
  // Every request is answered from the checkout, so there is no server.
  await page.route('**/*', (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(
      pathname === '/'
        ? { contentType: 'text/html; charset=utf-8', body: '' }
        : { path: inProject(pathname) },
    );
  });
  await page.goto('http://bench.localhost/');
  if (engine === 'swipl')
    await page.addScriptTag({ url: '/bench/node_modules/swipl-wasm/dist/swipl/swipl-bundle.js' });
  const timings = await page.evaluate(solveWarm, { engine, text: program.text, runs });
  await page.close();
  for (const { result } of timings) confirm(`${engine} in Chromium`, program, result);
  return median(timings.map(({ ms }) => ms));
}

export async function inChromium({ only, runs }) {
  const browser = await launchChromium();
  try {
    console.log(`Chromium ${browser.version()}; after one run to warm up\n`);
    for (const programs of [
      [tenQueens()],
      readPrograms('programs', only),
      readPrograms('constraints', only),
    ]) {
      const rows = [];
      for (const program of programs) {
        rows.push([
          program.name,
          await measure(browser, 'hornbook', program, runs),
          await measure(browser, 'swipl', program, runs),
        ]);
      }
      if (rows.length > 0) printRatios(['ms', 'wasm', 'swipl-wasm -O', 'times as fast'], rows);
    }
  } finally {
    await browser.close();
  }
}
