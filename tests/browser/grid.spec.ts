import { expect, test } from './playground.ts';

test('sorting shows the first rows, and a long text leaves room for the next column', async ({
  app,
  page,
}) => {
  await app.run(`p(T, N) :- between(1, 200, N), T = '${'long '.repeat(40)}'.\n`, 'p(T, N)');
  await app.choose('Table');
  await app.press('The rest');
  await expect(app.pager).toHaveText(/of 200$/);
  const answers = page.getByRole('grid', { name: 'Answers' });
  await answers.getByRole('button', { name: 'N', exact: true }).dblclick();
  await expect(answers.getByRole('gridcell', { name: '199', exact: true })).toBeInViewport();
  await expect(answers).toHaveJSProperty('scrollTop', 0);
  await app.press('Next answer');
  await expect(answers.getByRole('row', { selected: true })).toBeInViewport();
});

test('of rows that share a line, none is taken for another', async ({ app, page }) => {
  await app.open();
  await app.upload('Open', {
    'main.pl': ":- facts_from('item.json').\n",
    'item.json': JSON.stringify([{ id: 'a' }, { id: 'b' }, { id: 'c' }]),
  });
  await expect(page.getByRole('tab', { name: 'item.json' })).toBeVisible();
  await app.ask('item(c)');
  await expect(app.answer).toHaveText('item(c)');
  await app.checked();
  await app.tree.getByRole('treeitem').first().click();
  await expect(app.step).toContainText('item.json, line 1');
  const rows = page.getByRole('grid', { name: 'Rows of item.json' });
  await expect(rows.getByRole('gridcell')).toHaveText(['a', 'b', 'c']);
  await expect(rows.getByRole('row', { selected: true })).toHaveCount(0);
  await rows.getByRole('gridcell', { name: 'b' }).click();
  await rows.press('ArrowDown');
  await expect(rows.getByRole('row', { selected: true }).getByRole('gridcell')).toHaveText('c');
});
