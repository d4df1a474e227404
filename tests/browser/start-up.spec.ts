import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serve } from '../../www/serve.mjs';
import { expect, Playground, SITE_DIRECTORY, test } from './playground.ts';
import { banners, picker, stored } from './workspace.ts';

/** Turns a copy of the site into a later version, whose workers can be told apart and whose Help has moved. */
function release(directory: string): void {
  const change = (file: string, from: RegExp, to: string) =>
    writeFileSync(join(directory, file), readFileSync(join(directory, file), 'utf8').replace(from, to));
  for (const part of readdirSync(join(directory, 'parts')).filter((name) => name.startsWith('Manual-'))) {
    cpSync(join(directory, 'parts', part), join(directory, 'parts', `Next${part}`));
    rmSync(join(directory, 'parts', part));
  }
  for (const file of ['app.js', 'sw.js']) change(file, /parts\/Manual-/g, 'parts/NextManual-');
  change('sw.js', /"[0-9a-f]{16}"/, '"next"');
  appendFileSync(join(directory, 'worker.js'), '\nself.isNext = true;');
}

test('after an update in one tab, another keeps its own version until it reloads', async ({
  browser,
}, info) => {
  const directory = info.outputPath('site');
  cpSync(SITE_DIRECTORY, directory, { recursive: true });
  const server = await serve(directory, 0, '/updated/');
  const context = await browser.newContext({ serviceWorkers: 'allow' });
  const [first, second] = [
    new Playground(await context.newPage(), server.url),
    new Playground(await context.newPage(), server.url),
  ];
  const startsNext = async ({ page }: Playground) => {
    const started = page.waitForEvent('worker');
    await page.evaluate(() => void Reflect.set(self, 'kept', new Worker('worker.js', { type: 'module' })));
    const worker = await started;
    await page.evaluate(
      () =>
        new Promise((replied) => {
          const own: Worker = Reflect.get(self, 'kept');
          own.onmessage = () => replied(undefined);
          own.postMessage({ id: 1, handle: 0, member: '', args: [] });
        }),
    );
    return worker.evaluate(() => 'isNext' in self);
  };
  const reload = (app: Playground) => Promise.all([app.page.waitForEvent('load'), app.press('Reload')]);
  try {
    await first.open();
    await expect
      .poll(() => first.page.evaluate(() => navigator.serviceWorker.controller?.state))
      .toBe('activated');
    await second.open();
    release(directory);
    await first.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(banners(second)).toContainText('A newer version');
    await reload(first);
    await first.checked();
    expect(await startsNext(first)).toBe(true);

    expect(await startsNext(second)).toBe(false);
    await second.press('Help');
    await expect(second.page.getByRole('article')).toContainText('minutes');
    await second.press('Close');
    await second.write('fact(kept(1))');
    await reload(second);
    await expect(second.editor).toHaveText('fact(kept(1))');
    await expect(banners(second)).toHaveText('');
    expect(await startsNext(second)).toBe(true);
    await first.open();
    const versions = async () => (await caches.keys()).filter((name) => name.startsWith('hornbook ')).length;
    await expect.poll(() => first.page.evaluate(versions)).toBe(1);
  } finally {
    await context.close();
    server.close();
  }
});

test('from a file, in a sandboxed frame or without its script, the page says why', async ({
  elsewhere,
  site,
}) => {
  const { page, alert } = elsewhere;
  await page.goto(pathToFileURL(resolve(SITE_DIRECTORY, 'index.html')).href);
  await expect(alert).toContainText('Serve its folder over HTTP');

  const body = `<iframe sandbox="allow-scripts" src="${site}?embed"></iframe>`;
  await page.route(`${site}host`, (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto(`${site}host`);
  await expect(page.frameLocator('iframe').getByRole('alert')).toContainText('allow-same-origin');

  await page.route('**/app.js', (route) => route.abort());
  await page.goto(site);
  await expect(alert).toContainText('did not load');
});

test('without the engine the page says so, keeps the draft and the examples, and tries again', async ({
  app,
  page,
}) => {
  await app.run('p(1).', 'p(X)');
  await expect.poll(() => stored(app)).toContain('"prolog"');
  await app.upload('Open', { 't.csv': 'n\nfirst\n' });
  await expect.poll(() => stored(app)).toContain('t.csv');
  await page.route('**/engine-*.wasm', (route) => route.abort());
  await page.reload();
  await expect(banners(app)).toContainText('The engine could not be loaded');
  await app.showTab('program.pl');
  await expect(app.editor).toHaveText('p(1).');
  await app.showTab('t.csv');
  await picker(app).click();
  await expect(page.getByRole('list', { name: 'Examples' })).toContainText('Eight queens');
  await app.press('Close');
  await page.unrouteAll();
  await app.press('Try again');
  await expect(app.answer).toHaveText('p(1)');
  await expect(page.getByRole('grid', { name: 'Rows of t.csv' })).toContainText('first');
  await expect(banners(app)).toHaveText('');
});

test('the memory limit cannot be set above what the engine can have', async ({ app, page }) => {
  await app.open();
  await app.press('Limits');
  const memory = page.getByRole('spinbutton', { name: /^Memory/ });
  await memory.fill('16');
  await memory.blur();
  await memory.fill('3072');
  await memory.blur();
  await expect(memory).toHaveValue('1024');
});
