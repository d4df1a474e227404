import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { deflateSync } from 'node:zlib';
import { serve } from '../../www/serve.mjs';
import { expect, Playground, SITE_DIRECTORY, test } from './playground.ts';
import { startWith } from './workspace.ts';

/** Links that have been made. Add to these, and never change one. */
const saved: { name: string; fragment: string; answer: string; shows: string[] }[] = JSON.parse(
  readFileSync(new URL('links.json', import.meta.url), 'utf8'),
);

for (const { name, fragment, answer, shows } of saved) {
  test(`a saved link still opens: ${name}`, async ({ app, page }) => {
    await app.open(fragment);
    await expect(app.answer).toHaveText(answer);
    for (const text of shows) await expect.poll(() => page.getByRole('main').ariaSnapshot()).toContain(text);
  });
}

test('the snippet that Share offers embeds a compact page', async ({ app, elsewhere, page }) => {
  await app.open();
  await app.share();
  await app.press('Embed…');
  const snippet = await page.getByRole('textbox', { name: 'For a web page' }).inputValue();
  const host = createServer((_, response) =>
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(snippet),
  );
  await new Promise<void>((listening) => host.listen(0, '127.0.0.1', listening));
  try {
    await elsewhere.page.goto(`http://127.0.0.1:${(host.address() as AddressInfo).port}/`);
    const frame = elsewhere.page.frameLocator('iframe');
    await expect(frame.getByRole('status', { name: 'Verdict' })).toContainText('Checked');
    await expect(frame.getByRole('button', { name: 'Open in Hornbook' })).toBeVisible();
    await expect(frame.getByRole('button', { name: 'Share' })).toBeHidden();
  } finally {
    host.close().closeAllConnections();
  }
});

test('a link holds only the files that the program loads, and lists them', async ({
  app,
  elsewhere,
  page,
}) => {
  await app.open();
  await startWith(app, {
    'main.pl': ':- include(staff).\n:- include(salaries).\n',
    'staff.pl': ':- include(teams).\nperson(ada).\n',
    'teams.pl': 'team(red).\n',
    'salaries.pl': 'earns(ada, 100).\n',
  });
  await expect(app.editor).toContainText('include(salaries)');
  await app.write(':- include(staff).\n% :- include(salaries).\n');
  await app.ask('person(P), team(T)');
  await app.checked();
  const link = await app.share();
  await expect(app.region('Messages')).toContainText('It holds staff.pl, teams.pl.');
  await app.press('Embed…');
  await expect(page.getByRole('list', { name: 'Files in the link' }).getByRole('listitem')).toHaveText([
    /^staff\.pl/,
    /^teams\.pl/,
  ]);
  await elsewhere.open(link);
  await expect(elsewhere.answer).toContainText('team(red)');
  await expect(elsewhere.page.getByRole('tab', { name: /staff\.pl/ })).toBeVisible();
  await expect(elsewhere.page.getByRole('tab', { name: /salaries\.pl/ })).toHaveCount(0);
  await page.reload();
  await app.checked();
  await expect(page.getByRole('tab', { name: /salaries\.pl/ })).toBeVisible();
});

test('sharing an opened link again keeps the files that the new one leaves out', async ({ app, page }) => {
  const state = { program: 'a(1)\n:- include(staff).\n', notation: 'prolog', goal: 'a(X)' };
  const files = [{ name: 'staff.pl', text: 'person(ada).\n' }];
  const fragment = deflateSync(JSON.stringify({ ...state, files })).toString('base64url');
  await page.goto(`${app.site}#v1=${fragment}`);
  await expect(app.editor).toContainText('include(staff)');
  await app.share();
  await expect(app.region('Messages')).toContainText('It leaves out staff.pl');
  await page.reload();
  await expect(page.getByRole('tab', { name: /staff\.pl/ })).toBeVisible();
});

test('after one visit the page and its Help work with the server gone', async ({ browser }) => {
  const server = await serve(SITE_DIRECTORY, 0, '/offline/');
  const context = await browser.newContext({ serviceWorkers: 'allow' });
  const app = new Playground(await context.newPage(), server.url);
  try {
    await app.open();
    await expect
      .poll(() => app.page.evaluate(() => navigator.serviceWorker.controller?.state))
      .toBe('activated');
  } finally {
    server.close();
  }
  await app.open('index.html?embed#example=queens');
  await app.open();
  await app.press('Help');
  await expect(app.page.getByRole('article')).toContainText('minutes');
  await context.close();
});
