import { readFile } from 'node:fs/promises';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, type Playground, test } from './playground.ts';
import { drafts, fileTabs, fileText, pick, picker, shownTab, startWith, stored } from './workspace.ts';

const MAIN = ":- include('Facts.pl').\nold(X) :- parent(X, _).\n?- old(Who).\n";
const FACTS = 'parent(ada, bo).\n';

async function saveZip(app: Playground) {
  const [file] = await Promise.all([app.page.waitForEvent('download'), app.press('Save')]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

test('errors, definitions and proof steps lead to their file, which has its own undo', async ({
  app,
  page,
}) => {
  await app.open();
  await startWith(app, { 'Facts.pl': `${FACTS}parent(bo cy).\n`, 'kb.v2.pro': MAIN }, 'kb.v2.pro');
  await expect(fileTabs(app)).toHaveText([/^kb\.v2\.pro/, 'Facts.pl']);
  await app
    .region('Problems')
    .getByRole('button', { name: /^Facts\.pl, line 2/ })
    .click();
  const facts = fileText(app, 'Facts.pl');
  await expect(facts).toBeFocused();
  await expect(facts.locator('.cm-lintRange-error')).toHaveText('cy');
  await page.keyboard.type(',');
  await expect(app.region('Problems')).toBeHidden();

  await app.showTab('kb.v2.pro');
  await app.editor.press('ControlOrMeta+End');
  await page.keyboard.insertText('% kept');
  await app.editor.getByText('parent').click();
  await page.keyboard.press('F12');
  await expect(facts).toBeFocused();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(facts).toContainText('parent(bo cy).');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(`${FACTS}wise(X) :- old(X).`);
  await facts.getByText('old').click({ modifiers: ['ControlOrMeta'] });
  await expect(app.editor).toBeFocused();
  await expect(app.editor).toContainText('% kept');

  await app.press('Run');
  await expect(app.answer).toHaveText('old(ada)');
  await app.press('First step');
  await expect(app.litLines).toHaveText('old(X) :- parent(X, _).');
  await app.press('Next step');
  await expect(facts.locator('.lit-line')).toHaveText('parent(ada, bo).');
});

test('files are added, renamed, made the main one, removed and brought back', async ({ app, page }) => {
  await app.run(':- include(more).', '');
  await pick(app, 'Add a file', 'New file');
  await page.keyboard.type('a/b\n');
  await expect(app.alert).toContainText('there are no folders');
  await page.getByRole('textbox', { name: 'Name of the file' }).fill('mroe.pl');
  await app.press('Add');
  await expect(fileText(app, 'mroe.pl')).toBeFocused();
  await page.keyboard.insertText('p(1).');
  await pick(app, 'This file', 'Rename');
  await page.keyboard.type('program\n');
  await expect(app.alert).toContainText('There is a file called program.pl already');
  await page.getByRole('textbox', { name: 'Name of the file' }).fill('more.pl');
  await app.press('Rename');
  await app.ask('p(X)');
  await expect(app.answer).toHaveText('p(1)');

  await pick(app, 'This file', 'Remove');
  await expect(fileTabs(app)).toHaveText(['program.pl']);
  await app.press('Undo');
  await expect(fileText(app, 'more.pl')).toHaveText('p(1).');
  await pick(app, 'This file', 'Make it the main file');
  await expect(fileTabs(app)).toHaveText([/^more\.pl/, 'program.pl']);
  await app.editor.press('ControlOrMeta+z');
  await expect(app.editor).toHaveText('');

  await app.showTab('program.pl');
  await page.reload();
  await expect(fileTabs(app)).toHaveText([/^more\.pl/, 'program.pl']);
  await expect(fileText(app, 'program.pl')).toHaveText(':- include(more).');
});

test('Save gives every file under its own name, and Open takes them back', async ({
  app,
  elsewhere,
  page,
}) => {
  const files = { 'kb.v2.pro': MAIN, 'Facts.pl': FACTS, 'Zoë.csv': 'a,b\r\n1,2\r\n' };
  await app.open();
  await startWith(app, files);
  await expect(app.answer).toHaveText('old(ada)');
  const zip = await saveZip(app);
  expect(zip.name).toBe('kb.v2.zip');
  const saved = Object.entries(unzipSync(zip.bytes)).map(([name, bytes]) => [
    name,
    Buffer.from(bytes).toString(),
  ]);
  expect(saved).toEqual(Object.entries(files));
  await app.showTab('Facts.pl');
  const [one] = await Promise.all([page.waitForEvent('download'), pick(app, 'This file', 'Save this file')]);
  expect(one.suggestedFilename()).toBe('Facts.pl');

  await elsewhere.open();
  await startWith(elsewhere, { [zip.name]: zip.bytes });
  await expect(elsewhere.answer).toHaveText('old(ada)');
  await expect(fileTabs(elsewhere)).toHaveText([/^kb\.v2\.pro/, 'Facts.pl', 'Zoë.csv']);

  for (const [bytes, message] of [
    [zip.bytes.subarray(0, 60), 'bad.zip could not be opened'],
    [zipSync({ 'big.csv': new Uint8Array(65 * 2 ** 20) }, { level: 1 }), 'big.csv is too large'],
    [zipSync({ 'a/x.pl': strToU8('a.'), 'b/x.pl': strToU8('b.') }), 'Two of these files are called x.pl'],
  ] as const) {
    await app.upload('Open', { 'bad.zip': Buffer.from(bytes) });
    await expect(app.alert.filter({ hasText: message })).toBeVisible();
  }
  await expect(fileTabs(app)).toHaveCount(3);
});

test('no text decides where a file goes, and reopening one drops nothing and makes no twin', async ({
  app,
  page,
}) => {
  await app.open();
  await app.upload('Open', { 'Facts.pl': `% consult('Facts.pl')\n${FACTS}` });
  await expect(fileTabs(app)).toHaveText(['Facts.pl']);
  expect((await app.download('Save')).name).toBe('Facts.pl');
  await startWith(app, { 'main.pl': MAIN, 'Facts.pl': FACTS });
  await expect(app.answer).toHaveText('old(ada)');

  await app.open('#example=queens');
  await app.upload('Open', { 'main.pl': MAIN });
  await expect(fileTabs(app)).toHaveText([/^main\.pl/, 'Facts.pl']);
  await app.upload('Open', { 'main.pl': `${MAIN}% newer` });
  await expect(page.getByRole('radio', { name: /^Add to “main.pl” Replaces main.pl/ })).toBeChecked();
  await app.press('Add');
  await expect(app.editor).toContainText('% newer');
  await app.press('Undo');
  await expect(app.editor).not.toContainText('% newer');

  await app.open('#example=queens');
  await app.upload('Open', { 'main.pl': `${MAIN}% newest` });
  await app.press('Update');
  await expect(app.editor).toContainText('% newest');
  await expect(fileTabs(app)).toHaveCount(2);
  await picker(app).click();
  await expect(drafts(app)).toHaveCount(2);
});

test('a table of many megabytes is stored apart, and typing neither copies nor stores it again', async ({
  app,
  page,
}) => {
  await app.run('p(1).', 'p(X)');
  await expect(app.answer).toHaveText('p(1)');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([`n,word\n${'12345,abcdefghijklm\n'.repeat(1_000_000)}`], 'log.csv'));
    return transfer;
  });
  await app.editor.dispatchEvent('drop', { dataTransfer });
  await expect(shownTab(app)).toHaveText('log.csv');
  await expect.poll(() => stored(app)).toContain('log.csv');
  await app.showTab('program.pl');
  await page.evaluate(() => {
    const count = (owner: object, method: string) => {
      const original = Reflect.get(owner, method);
      Reflect.set(owner, method, function (this: object, ...args: unknown[]) {
        if (JSON.stringify(args).length > 1e6) document.body.dataset.copied = method;
        return original.apply(this, args);
      });
    };
    count(Worker.prototype, 'postMessage');
    count(IDBObjectStore.prototype, 'put');
  });
  await app.write('p(2) q.');
  await expect(app.region('Problems')).toContainText('Line 1');
  await expect.poll(() => stored(app)).toContain('p(2) q.');
  await expect(page.locator('body')).not.toHaveAttribute('data-copied');

  await page.reload();
  await expect(app.editor).toHaveText('p(2) q.');
  const sizes = Object.values(unzipSync((await saveZip(app)).bytes)).map(({ length }) => length);
  expect(sizes).toEqual([7, 20_000_007]);
});
