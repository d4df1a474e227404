// Work is kept, and stays private, where drafts, links, history and storage meet.
import { inflateSync } from 'node:zlib';
import { expect, Playground, test } from './playground.ts';
import { FAMILY } from './programs.ts';
import { copyLink, linkTo, writeProof } from './screen.ts';
import { banners, drafts, fileTabs, fileText, pick, picker, stored } from './workspace.ts';

const LARGE = `big(1).\n${'% padding padding\n'.repeat(20_000)}`;

const contentOf = (link: string) =>
  inflateSync(Buffer.from(link.split('#v1=')[1] ?? '', 'base64url')).toString();
const radio = ({ page }: Playground, name: string) => page.getByRole('radio', { name, exact: true });

test('an example with an edited table is the user’s own, and a link shows that table as text', async ({
  app,
  elsewhere,
  page,
}) => {
  await app.open('#example=expenses');
  await app.showTab('claim.csv');
  await app.choose('Text');
  await fileText(app, 'claim.csv').press('ArrowDown');
  await page.keyboard.type('mine');
  await app.choose('Prolog');
  await expect(radio(app, 'Prolog')).toBeChecked();
  await expect(fileText(app, 'claim.csv')).toContainText('minec01');
  await app.choose('Rules');
  await app.showTab('Why not');
  await page.getByRole('checkbox', { name: 'Near misses' }).uncheck();
  await elsewhere.page.goto(await copyLink(app));
  await page.reload();
  for (const end of [elsewhere, app]) {
    await expect(fileText(end, 'claim.csv')).toContainText('minec01');
    await expect(end.page.getByRole('checkbox', { name: 'Near misses' })).not.toBeChecked();
  }
});

test('a link holds nothing typed that is out of sight, and the address no earlier text', async ({
  app,
  page,
}) => {
  await app.open(linkTo({ program: FAMILY, goal: 'parent(ada, X)' }));
  await app.showTab('Check a proof');
  await writeProof(app, 'parent(secret, document).');
  await app.showTab('Why not');
  const box = page.getByRole('textbox', { name: 'Why not' });
  await box.fill('parent(secret, goal)');
  await app.press('Explain');
  await expect.poll(() => contentOf(page.url())).toContain('parent(secret, goal)');
  expect(contentOf(page.url())).not.toContain('secret, document');
  await box.fill('parent(secret, typed)');
  await app.showTab('Proof');
  expect(contentOf(await copyLink(app))).not.toContain('secret');
  await page.reload();
  await app.showTab('Why not');
  await expect(box).toHaveValue('parent(secret, typed)');

  await app.write('password(swordfish).');
  await copyLink(app);
  await picker(app).click();
  await drafts(app).getByRole('button').first().click();
  await expect(page).not.toHaveURL(/#/);
  await app.write('password(none).');
  await page.goBack();
  await expect(app.goal).toBeVisible();
  await expect.poll(() => page.evaluate(() => history.state.length)).toBe('password(none).'.length);
  await expect(page).not.toHaveURL(/#/);
});

test('a link does not replay an endless search for ever', async ({ app, page }) => {
  const dialogue = [{ goal: 'n(X)', answers: 1, until: 'pause' }];
  const program = 'n(0).\nn(1) :- repeat, fail.';
  await page.goto(
    app.site + linkTo({ program, goal: 'n(X)', dialogue, tab: 'search', parts: { event: 3_999_999_999 } }),
  );
  await expect(app.region('Messages')).toContainText('stopped on its way to event 4,000,000,000');
  await expect(app.button('Stop')).toBeDisabled();
});

test('files that were removed, replaced or edited come back after the offer to undo is gone', async ({
  app,
  page,
}) => {
  await app.run('p(1).', 'p(X)');
  await app.upload('Open', { 'a.csv': 'n\nfirst\n' });
  await app.choose('Text');
  await app.upload('Open', { 'a.csv': 'n\nsecond\n' });
  await expect(fileText(app, 'a.csv')).toContainText('second');
  await pick(app, 'Add a file', 'Bring back a.csv');
  await expect(page.getByRole('grid', { name: 'Rows of a-2.csv' })).toContainText('first');
  await pick(app, 'This file', 'Remove');
  await pick(app, 'Add a file', 'Bring back a-2.csv');
  await app.button('Undo').last().click();
  await expect(fileTabs(app)).toHaveText([/^program/, 'a.csv', 'a-2.csv']);

  await app.showTab('a.csv');
  await fileText(app, 'a.csv').press('ControlOrMeta+End');
  await page.keyboard.type('typed');
  await app.button('Undo').last().click();
  await expect(fileText(app, 'a.csv')).toContainText('first');
  await pick(app, 'Add a file', 'Bring back a.csv');
  await expect(page.getByRole('grid', { name: 'Rows of a-3.csv' })).toContainText('typed');

  await fileTabs(app).first().click();
  await app.editor.press('ControlOrMeta+a');
  await page.evaluate(() => navigator.clipboard.writeText('a\tb\n1\t2'));
  await page.keyboard.press('ControlOrMeta+v');
  await expect(fileTabs(app)).toHaveCount(5);
  await fileTabs(app).first().click();
  await app.write('later(1).');
  await app.press('Paste as text instead');
  await expect(app.editor).toHaveText(/^later\(1\)\.a\sb1\s2$/);
});

test('a large text that could not be read is not written over, nor does the page say that it failed to start', async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    new MutationObserver(
      () => document.querySelector('.no-start') && sessionStorage.setItem('gave up', 'yes'),
    ).observe(document, { childList: true, subtree: true });
    if (sessionStorage.getItem('failing'))
      IDBObjectStore.prototype.get = () => {
        throw new DOMException('Connection lost', 'UnknownError');
      };
  });
  await app.run(':- include(big).\np(X) :- big(X).', 'p(X)');
  await app.upload('Open', { 'big.pl': LARGE });
  await page.getByRole('radio', { name: /^Add to/ }).check();
  await app.press('Add');
  await expect.poll(() => stored(app)).toContain('"key"');
  await page.evaluate(() => sessionStorage.setItem('failing', 'yes'));
  await page.reload();
  await expect(app.region('Messages')).toContainText('did not give back the text of big.pl');
  await fileTabs(app).first().click();
  await app.write('q(1).');
  await expect(picker(app)).toContainText('(copy)');
  await page.evaluate(() => sessionStorage.removeItem('failing'));
  await page.reload();
  await picker(app).click();
  await drafts(app).last().getByRole('button').first().click();
  await expect(app.answer).toHaveText('p(1)');
  expect(await page.evaluate(() => sessionStorage.getItem('gave up'))).toBeNull();
});

test('an edit that storage refused neither undoes another tab’s, nor takes the stored draft with it', async ({
  app,
  context,
  page,
  site,
}) => {
  await app.run('p(1).', 'p(X)');
  await expect.poll(() => stored(app)).toContain('"prolog"');
  const other = new Playground(await context.newPage(), site);
  await other.open();
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      if (value.includes('too long')) throw new DOMException('Full', 'QuotaExceededError');
      setItem.call(this, key, value);
    };
  });
  await app.write("p('too long').");
  await expect(banners(app)).toContainText('not stored');
  await picker(app).click();
  await app.press('Delete the draft p');
  expect(await stored(app)).toContain('p(1).');
  await app.press('Bring back');
  await app.press('Close');

  await other.write('p(2).');
  await expect(picker(app)).toContainText('(copy)');
  await app.write('p(3).');
  await picker(other).click();
  await expect(drafts(other)).toHaveText([/p\(3\)\./, /p\(2\)\./]);
});

test('leaving right after an edit loses neither the screen nor a large text', async ({ app, page }) => {
  /** In one task, so that nothing is stored in between. */
  const typeAndReload = (text: string) =>
    page.evaluate((typed) => {
      document.execCommand('insertText', false, typed);
      queueMicrotask(() => location.reload());
    }, text);
  await app.run('p(1).', 'p(X)');
  await app.checked();
  await app.share();
  await app.editor.press('ControlOrMeta+End');
  await Promise.all([page.waitForEvent('load'), typeAndReload(' p(2).')]);
  await expect(app.editor).toHaveText('p(1). p(2).');

  await app.upload('Open', { 'big.csv': LARGE });
  await app.choose('Text');
  await expect.poll(() => stored(app)).toContain('"key"');
  await fileText(app, 'big.csv').press('ControlOrMeta+Home');
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
  await Promise.all([asked, typeAndReload('last')]);
  await expect.poll(() => stored(app)).toContain('lastbig(1)');
});
