import { expect, Playground, test } from './playground.ts';
import { banners, drafts, fileTabs, fileText, picker, stored } from './workspace.ts';

async function newProgram(app: Playground, text?: string): Promise<void> {
  await picker(app).click();
  await app.press('New program');
  await expect(app.editor).toHaveText('');
  if (text) await app.write(text);
}

test('drafts are named, previewed, renamed, deleted one at a time and restored later', async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => {
      document.body.dataset.persist = 'asked';
      return true;
    };
  });
  await app.open();
  await newProgram(app, 'likes(ada, tea).');
  await newProgram(app, '% Pets at home.\npet(rex).');
  await expect(page.locator('body')).toHaveAttribute('data-persist', 'asked');
  await picker(app).click();
  await expect(drafts(app)).toHaveText([/^Pets at home.*pet\(rex\)\..*\d{4}/, /^likes.*likes\(ada, tea\)\./]);
  await app.press('Rename the draft Pets at home');
  await page.keyboard.type('Animals\n');
  await expect(page).toHaveTitle(/^Animals/);

  await app.button('Delete the draft Animals').dblclick();
  await expect(drafts(app)).toHaveText([/^Deleted: Animals/, /^likes/]);
  await app.press('Bring back');
  await app.press('Delete the draft likes');
  await app.press('Close');
  await app.write('pet(tom).');
  await page.reload();
  await picker(app).click();
  await expect(drafts(app)).toHaveText([/^Animals.*pet\(tom\)/]);
  await page.getByText('Deleted drafts (1)').click();
  await app.press('Restore');
  await expect(drafts(app)).toHaveText([/^Animals/, /^likes/]);

  await app.press('Delete the draft likes');
  await page.getByText('Deleted drafts (1)').click();
  await app.press('Delete for good');
  expect(await stored(app)).not.toContain('likes');
});

test('undo gives an example back whole, and neither a new program nor "Try it" makes twins', async ({
  app,
  page,
}) => {
  await app.open();
  const goal = await app.goal.inputValue();
  await app.write('p(1).');
  await app.ask('');
  await expect(page.getByRole('radio', { name: 'Prolog' })).toBeChecked();
  await expect(picker(app)).not.toContainText('Eight queens');
  await app.editor.press('ControlOrMeta+z');
  await expect(picker(app)).toContainText('Eight queens');
  await expect(app.goal).toHaveValue(goal);
  await expect(page.getByRole('radio', { name: 'Rules' })).toBeChecked();

  await newProgram(app);
  await page.reload();
  await expect(picker(app)).toContainText('Untitled');
  await expect(app.editor).toHaveText('');
  await expect(page.getByRole('radio', { name: 'Prolog' })).toBeChecked();
  await newProgram(app);
  for (const _ of [1, 2]) {
    await app.press('Help');
    await app.button('Try it').first().click();
    await expect(app.editor).not.toHaveText('');
  }
  await picker(app).click();
  await expect(drafts(app)).toHaveCount(3);
});

test('two tabs never undo each other, nor bring back a deleted draft', async ({ app, context, site }) => {
  await app.run('p(1).', 'p(X)');
  await expect.poll(() => stored(app)).toContain('"prolog"');
  const other = new Playground(await context.newPage(), site);
  await other.open();
  await other.ask('p(Y)');
  await expect.poll(() => stored(app)).toContain('p(Y)');
  await app.write('p(2).');
  await expect(banners(other)).toContainText('Another tab has changed this draft');
  await other.ask('p(Z)');
  await picker(other).click();
  await expect(drafts(other)).toHaveText([/p\(2\)\./]);
  await other.press('Close');
  await other.press('Show the newer text');
  await expect(other.editor).toHaveText('p(2).');

  await app.write('p(3).');
  await expect(banners(other)).toContainText('Another tab');
  await other.write('p(4).');
  await expect(picker(other)).toContainText('p (copy)');
  await picker(app).click();
  await expect(drafts(app)).toHaveText([/p\(4\)\./, /p\(3\)\./]);

  await app.press('Delete the draft p (copy)');
  await expect(banners(other)).toContainText('This draft was deleted');
  await other.ask('p(W)');
  await picker(other).click();
  await expect(drafts(other)).toHaveText([/p\(3\)\./]);
});

test('full storage is told of for as long as it is full', async ({ app, page }) => {
  await app.run('p(1).', 'p(X)');
  await expect.poll(() => stored(app)).toContain('"prolog"');
  await page.evaluate(() => {
    for (let size = 2 ** 23, part = 0; size >= 1; part += 1) {
      try {
        localStorage.setItem(`filler ${part}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await app.write(`p(1).\n% ${'long '.repeat(40)}`);
  await expect(banners(app)).toContainText('This draft is not stored');
  await app.open('#example=queens');
  await expect(banners(app)).toContainText('The draft “p” is not stored');
  await page.goBack();
  await expect(app.editor).toContainText('long long');
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (key.startsWith('filler')) localStorage.removeItem(key);
  });
  await app.write('p(2).');
  await expect(banners(app)).toHaveText('');
  expect(await stored(app)).toContain('p(2).');
});

test('drafts of 0.1.0 open whole, and a damaged one is passed over', async ({ app, page }) => {
  await page.addInitScript(() => {
    if (localStorage.length > 0) return;
    const records = {
      '1-2': String.raw`{"program":":- include(facts).\nold(X) :- parent(X, _).","notation":"prolog","files":[{"name":"facts.pl","text":"parent(ada, bo).\r\n"}],"title":"Main.pl","goal":"old(X)","savedAt":1700000000002}`,
      '3-4':
        '{"program":"fact(pet(1))","notation":"rules","files":[],"title":"Untitled","goal":"pet(N)","savedAt":1700000000001}',
      '5-6': '{"program":7',
    };
    for (const [id, json] of Object.entries(records)) localStorage.setItem(`hornbook.draft.v1.${id}`, json);
  });
  await app.open();
  await expect(app.answer).toHaveText('old(ada)');
  await expect(fileTabs(app)).toHaveText([/^Main\.pl/, 'facts.pl']);
  await app.showTab('facts.pl');
  await expect(fileText(app, 'facts.pl')).toHaveText('parent(ada, bo).');
  await picker(app).click();
  await expect(drafts(app)).toHaveText([/^Main\.pl.*2023.*2 files/, /^pet/]);
  await app.press('Rename the draft Main.pl');
  await page.keyboard.type('Homework\n');
  await drafts(app).getByText('pet(N)').click();
  await expect(app.answer).toHaveText('pet(1)');
  await page.goBack();
  await expect(page).toHaveTitle(/^Homework/);
  await expect(fileTabs(app)).toHaveText([/^Main\.pl/, 'facts.pl']);
});
