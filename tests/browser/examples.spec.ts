import { expect, type Playground, test } from './playground.ts';

const suggestion = (app: Playground, goal: string) =>
  app.region('About this example').getByRole('button', { name: goal }).click();

test('the examples show what their texts say', async ({ app, page }) => {
  await app.open('#example=map-colouring');
  await suggestion(app, "colouring(['red', 'green', 'blue'], Map)");
  await expect(app.progress).toContainText('No answers');
  await app.showTab('Search');
  await app.press('Skip to an answer');
  await expect(app.region('Search tree').getByRole('img')).toHaveAccessibleName(/Dead ends shown: 33\./);

  await app.open('#example=zebra');
  await suggestion(app, 'owners(dane, Water)');
  await expect(page.getByText(/stops at.*'Polo is played beside the fox'/)).toBeVisible();
  await suggestion(app, 'street(Houses)');
  await app.choose('Grid');
  const grid = page.getByRole('table', { name: 'Grid, 5 by 5' });
  for (const name of ['zebra', 'water', 'tennis'])
    await expect(grid.getByRole('cell', { name })).toBeInViewport({ ratio: 0.9 });
  const size = await grid.evaluate((table) => Number.parseFloat(getComputedStyle(table).fontSize));
  expect(size).toBeGreaterThanOrEqual(12);

  await app.open('#example=family');
  await suggestion(app, "cousin('dora', Cousin)");
  await expect(app.tree).toContainText("sibling('bruno', 'clara')");

  await app.open('#example=type-inference');
  await suggestion(app, "apply(name('x'), name('x'))");
  await expect(page.getByText(/stops at.*no term can contain itself/)).toBeVisible();

  await app.open('#example=sudoku');
  await expect(app.region('About this example')).toContainText('step by Moves');
  await app.showTab('Search');
  await expect(page.getByRole('radio', { name: 'Moves' })).toBeChecked();
});
