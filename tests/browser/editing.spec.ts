import { expect, test } from './playground.ts';
import { FAMILY } from './programs.ts';
import { fileTabs, pick, startWith } from './workspace.ts';

test('a syntax error is shown at its line and column while typing, and stops a run', async ({ app }) => {
  await app.open();
  await app.write("fact(p('a'))\nfact(p('b') q)\n");
  await expect(app.region('Problems')).toContainText('Line 2, column 13');
  await expect(app.editor.locator('.cm-lintRange-error')).toHaveText('q');
  await app.ask('p(X)');
  await expect(app.progress).toContainText('Not run');
  await expect(app.verdict).not.toContainText('Checked');
});

test('a misspelt statement and curly quotes are mended with one click', async ({ app }) => {
  await app.open();
  for (const [written, mended] of [
    ['fcat(p(1))', 'fact(p(1))'],
    ['fact(p(‘a’))', "fact(p('a'))"],
  ] as const) {
    await app.write(written);
    await app.region('Problems').locator('.button').first().click();
    await expect(app.editor).toHaveText(mended);
    await expect(app.region('Problems')).toBeHidden();
  }
});

test('both notations are coloured, and brackets are matched', async ({ app }) => {
  await app.open();
  await app.write("# note\nfact(p('a', X))");
  await expect(app.editor.locator('.token-comment')).toHaveText('# note');
  await expect(app.editor.locator('.token-keyword')).toHaveText('fact');
  await expect(app.editor.locator('.token-variable')).toHaveText('X');
  await expect(app.editor.locator('.cm-matchingBracket')).toHaveText(['(', ')']);
  await app.write("p(0'%, X) :- X #= 1. % note");
  await app.choose('Prolog');
  await expect(app.editor.locator('.token-comment')).toHaveText('% note');
  await expect(app.editor.locator('.token-keyword')).toHaveText(':-');
});

test('completion, help and go to definition know the program and the library', async ({ app, page }) => {
  await app.run(FAMILY, 'grandparent(ada, Who)');
  await expect(app.answer).toHaveText('grandparent(ada, cy)');
  await app.editor.press('ControlOrMeta+End');
  await page.keyboard.type('old(X) :- grandp');
  await expect(page.getByRole('option', { selected: true }).first()).toContainText('grandparent');

  await app.write(`${FAMILY}all(L) :- append([a], [b], L), grandparent(_, _).`);
  await app.editor.getByText('append').hover();
  await expect(page.locator('.hover-help')).toContainText('append(');
  await app.editor
    .getByText('grandparent')
    .last()
    .click({ modifiers: ['ControlOrMeta'] });
  await expect(page.locator('.cm-activeLineGutter')).toHaveText('4');
});

test('Ctrl+Enter runs without changing the text', async ({ app }) => {
  await app.open();
  await app.goal.fill('');
  await app.write('fact(p(1))\nquery(p(X))');
  await app.editor.press('ControlOrMeta+Enter');
  await expect(app.answer).toHaveText('p(1)');
  await expect(app.editor.locator('.cm-line')).toHaveCount(2);
});

test('a draft survives a reload, an example and a link', async ({ app, page }) => {
  await app.open();
  const link = await app.share();
  await app.write(FAMILY);
  await app.ask('parent(ada, X)');
  await expect(app.answer).toHaveText('parent(ada, bo)');
  await page.reload();
  await expect(app.editor).toContainText('parent(bo, di).');
  await expect(app.answer).toHaveText('parent(ada, bo)');

  for (const address of ['#example=queens', link]) {
    await app.open(address);
    await expect(app.editor).toContainText('implied_by');
    await app.write('fact(other(1))');
  }
  await page.getByRole('button', { name: /^Examples and drafts/ }).click();
  const drafts = page.getByRole('list', { name: 'Your drafts' }).getByRole('listitem');
  await expect(drafts).toHaveCount(3);
  await drafts.getByText('parent(ada, X)').click();
  await expect(app.editor).toContainText('parent(bo, di).');
});

test('files open by button and by drop, and save by download', async ({ app, page }) => {
  await app.open();
  await startWith(app, {
    'main.pl': Buffer.from('\ufeff:- include(facts).\r\n?- grandparent(Old, cy).\r\n', 'utf16le'),
    'facts.pl': FAMILY,
  });
  await expect(app.answer).toHaveText('grandparent(ada, cy)');
  await fileTabs(app).last().click();
  await pick(app, 'This file', 'Remove');
  expect(await app.download('Save')).toEqual({
    name: 'main.pl',
    text: ':- include(facts).\n?- grandparent(Old, cy).\n',
  });

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["fact(p('é'))\nquery(p(X))"], 'dropped.py'));
    return transfer;
  });
  await app.editor.dispatchEvent('drop', { dataTransfer });
  await app.press('Start');
  await expect(app.answer).toHaveText("p('é')");
});

test('rules take facts from a file that was opened after them', async ({ app }) => {
  await app.open();
  await app.write("facts_from('people.txt')");
  await app.upload('Open', { 'people.txt': "person('ada')\n" });
  await app.press('Add');
  await expect(app.region('Messages')).toContainText('people.txt');
  await app.ask('person(X)');
  await expect(app.answer).toHaveText("person('ada')");
});

test('a program written over an example leaves its notes and its goal behind', async ({ app }) => {
  await app.open();
  await app.write(`${FAMILY}?- parent(ada, X).`);
  await app.press('Run');
  await expect(app.answer).toHaveText('parent(ada, bo)');
  await expect(app.region('About this example')).toBeHidden();
});
