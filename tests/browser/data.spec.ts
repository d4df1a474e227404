import type { Locator, Page } from '@playwright/test';
import { expect, test } from './playground.ts';

const column = (grid: Locator, place: number) => grid.locator(`[role="gridcell"]:nth-child(${place + 2})`);

async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+v');
}

test('the violations of a policy are all checked, sort, filter, prove, download and share', async ({
  app,
  page,
  elsewhere,
}) => {
  await app.open('#example=expenses');
  await expect(app.count).toHaveText('All 6 answers, checked');
  const answers = page.getByRole('grid', { name: 'Answers' });
  await answers.getByRole('button', { name: 'Claim' }).click();
  await expect(column(answers, 0)).toHaveText(['c02', 'c02', 'c05', 'c09', 'c10', 'c11']);
  await page.getByRole('searchbox', { name: 'Filter answers' }).fill('LIMIT');
  await expect(column(answers, 0)).toHaveText(['c02', 'c09', 'c10']);

  await column(answers, 0).nth(1).click();
  await answers.press('ArrowDown');
  await expect(app.answer).toHaveText("violation('c10', 'meals over the limit')");
  await app.checked();
  await app.tree
    .getByRole('treeitem', { name: /^claim\('c10'/ })
    .first()
    .click();
  const rows = page.getByRole('grid', { name: 'Rows of claim.csv' });
  await expect(rows.getByRole('row', { selected: true })).toContainText('41.25');

  expect((await app.download('Download the table as CSV')).text).toBe(
    '\ufeffClaim,Reason\nc02,hotel over the limit\nc09,meals over the limit\nc10,meals over the limit\n',
  );

  await elsewhere.open(await app.share());
  const shared = elsewhere.page.getByRole('grid', { name: 'Answers' });
  await expect(column(shared, 0)).toHaveText(['c02', 'c09', 'c10']);
});

test('pasted cells become a table, whose bad cells are marked and whose text stays text', async ({
  app,
  page,
}) => {
  await app.open();
  await app.write('query(table(Who, Amount))');
  await paste(page, 'Who\tAmount\n<b>Ann</b>\t16.10\n=1+1\t5.25\n');
  const rows = page.getByRole('grid', { name: 'Rows of table.tsv' });
  await expect(column(rows, 0)).toHaveText(['<b>Ann</b>', '=1+1']);
  await expect(column(rows, 1)).toHaveText(['16.10', '5.25']);
  await app.press('Read it as facts');
  await expect(page.getByText('Each row is a fact: table(Who, Amount)')).toBeVisible();
  await app.goal.fill('');
  await app.press('Run');
  await expect(app.count).toHaveText('All 2 answers, checked');

  await app.choose('Text');
  const text = page.getByRole('textbox', { name: 'Text of table.tsv' });
  await text.press('ControlOrMeta+End');
  await page.keyboard.insertText('Tim\tlots\n');
  await app.choose('Rows');
  await expect(rows.locator('[data-faulty]')).toContainText('lots');
  await page.getByRole('button', { name: /^table\.tsv, line 4/ }).click();
  await expect(text).toBeFocused();
});

test('cells can be had as text after all', async ({ app, page }) => {
  await app.open();
  await app.write('# ');
  await paste(page, 'a\tb\n1\t2');
  await app.press('Paste as text instead');
  await expect(app.editor).toHaveText('# a\tb1\t2');
  await expect(page.getByRole('tab', { name: 'table.tsv' })).toHaveCount(0);
});
