// Measures the built page (dist/) in Chromium, over loopback.
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { chromiumPath } from '../tests/browser/browsers.mjs';
import { firstLoad, MOST_FIRST_BYTES } from '../tests/browser/first-load.mjs';
import { serve } from '../www/serve.mjs';

const ROUNDS = 5;
const directory = process.env.SITE ?? fileURLToPath(new URL('../dist', import.meta.url));
const site = await serve(directory);
const browser = await chromium.launch({ executablePath: chromiumPath() });

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const shows = (page, name, text) =>
  page.getByRole('status', { name }).filter({ hasText: text }).waitFor({ timeout: 120_000 });

/** Runs in the page: notes the long tasks, and offers the time at which a text is first painted. */
function instrument() {
  window.longTasks = [];
  new PerformanceObserver((list) => window.longTasks.push(...list.getEntries())).observe({
    type: 'longtask',
  });
  window.painted = (label, text) =>
    new Promise((resolve) => {
      const look = () => {
        const found = document.querySelector(`[aria-label="${label}"]`)?.textContent.includes(text);
        if (found) setTimeout(() => resolve(performance.now()));
        else requestAnimationFrame(look);
      };
      requestAnimationFrame(look);
    });
  window.firstVerdict = window.painted('Verdict', 'Checked');
}

/** A first visit, with nothing cached. */
async function visit(measure) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
  });
  await context.addInitScript(instrument);
  const page = await context.newPage();
  await page.goto(site.url);
  const verdictMs = await page.evaluate(() => window.firstVerdict);
  const result = await measure({ page, verdictMs });
  await context.close();
  return result;
}

async function run(page, program, goal) {
  await page.getByRole('textbox', { name: 'Program' }).fill(program);
  await page.getByRole('textbox', { name: 'Goal' }).fill(goal);
  await press(page, 'Run');
}

/** Chromium reports only the tasks of 50 ms or more. */
async function longestTask(page, work) {
  const began = await page.evaluate(() => performance.now());
  await work();
  await page.waitForTimeout(200);
  const tasks = await page.evaluate(() =>
    window.longTasks.map(({ startTime, duration }) => ({ startTime, duration })),
  );
  const durations = tasks.filter(({ startTime }) => startTime >= began).map(({ duration }) => duration);
  return durations.length > 0 ? `${Math.round(Math.max(...durations))} ms` : 'under 50 ms';
}

async function stopping({ page }) {
  const times = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    await run(page, 'spin :- repeat, fail.', 'spin');
    await shows(page, 'Progress', /Searching.*inferences/);
    await page.evaluate(() => {
      const clicked = new Promise((resolve) =>
        addEventListener('pointerup', (event) => resolve(event.timeStamp)),
      );
      window.stopMs = Promise.all([clicked, window.painted('Progress', 'stopped')]).then(
        ([from, to]) => to - from,
      );
    });
    await press(page, 'Stop');
    times.push(await page.evaluate(() => window.stopMs));
  }
  return `${Math.round(Math.max(...times))} ms`;
}

async function scrolling({ page }) {
  await run(page, 'down(0).\ndown(N) :- N > 0, M is N - 1, down(M).', 'down(33333)');
  await shows(page, 'Verdict', '100,000 steps');
  await press(page, 'Expand all');
  await page.waitForFunction(() => document.querySelector('[role="tree"]').scrollHeight > 2e6);
  const scroll = async (tree) => {
    for (let frame = 1; frame <= 300; frame += 1) {
      tree.scrollTop = (tree.scrollHeight * frame) / 300;
      await new Promise(requestAnimationFrame);
    }
  };
  return longestTask(page, () => page.getByRole('tree', { name: 'Proof' }).evaluate(scroll));
}

async function streaming({ page }) {
  await run(page, 'n(X) :- between(1, 100000, X).', 'n(X)');
  await shows(page, 'Progress', /^[\d,]+ answers? so far/);
  return longestTask(page, async () => {
    await press(page, 'All answers');
    await shows(page, 'Progress', '100,000 answers, no more');
  });
}

const visits = [];
for (let round = 0; round < ROUNDS; round += 1) visits.push(await visit((result) => result));
const starting = await firstLoad(browser, directory);
const whole = await firstLoad(browser, directory, '#example=sudoku');
const kilobytes = (pattern, sizes = starting) =>
  Math.round(sizes.reduce((sum, [file, size]) => sum + (pattern.test(file) ? size : 0), 0) / 1000);

const rows = [
  [
    'Fetched before the first verdict, gzipped',
    `${kilobytes(/./)} kB (modules ${kilobytes(/wasm$/)}, scripts ${kilobytes(/js$/)}, fonts ${kilobytes(/woff2$/)})`,
    `${MOST_FIRST_BYTES / 1000} kB`,
  ],
  [
    'The same, on a visit that needs the whole modules',
    `${kilobytes(/./, whole)} kB (engine ${kilobytes(/engine-/, whole)}, checker ${kilobytes(/checker-/, whole)})`,
    '',
  ],
  [
    `Queens verdict on screen, median of ${ROUNDS}`,
    `${Math.round(median(visits.map(({ verdictMs }) => verdictMs)))} ms`,
    '1000 ms',
  ],
  [`From Stop to "stopped" on screen, worst of ${ROUNDS}`, await visit(stopping), '100 ms'],
  ['Longest task, scrolling 100,000 steps', await visit(scrolling), '100 ms'],
  ['Longest task, streaming 100,000 answers', await visit(streaming), '100 ms'],
];
console.log(
  `The page, in Chromium ${browser.version()}\n\n| Measure | Result | Target |\n| --- | --- | --- |`,
);
for (const row of rows) console.log(`| ${row.join(' | ')} |`);
await browser.close();
site.close();
