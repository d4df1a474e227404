import { expect, test } from './playground.ts';

test('a newcomer sees eight queens proved, asks for six, and shares the result', async ({
  app,
  elsewhere,
  page,
}) => {
  await app.open();
  await expect(app.editor).toContainText('implied_by');
  await app.expectQueens(1, 5, 8, 6, 3, 7, 2, 4);
  await expect(app.board).toHaveAccessibleName(/row 3,? column 8/);
  await expect(app.verdict).toContainText('153 steps');
  await expect(app.verdict.getByRole('listitem')).toHaveText(
    [77, 153, 153, 181, 76, 0, 154, 0, 0, 1].map(
      (count, index) => new RegExp(`^C${index + 1} .* ok ${count}$`),
    ),
  );

  await app.press('Collapse all');
  const steps = app.tree.getByRole('treeitem');
  await expect(steps).toHaveCount(1);
  await steps.first().click();
  await expect(steps).toHaveCount(2);
  await steps.last().click();
  await expect(steps).toHaveCount(6);

  await app.ask('queens(6, C)');
  const boards = [
    [2, 4, 6, 1, 3, 5],
    [3, 6, 2, 5, 1, 4],
    [4, 1, 5, 2, 6, 3],
    [5, 3, 1, 6, 4, 2],
  ];
  for (const [index, columns] of boards.entries()) {
    if (index > 0) await app.press('Next answer');
    await expect(app.answer).toHaveText(`queens(6, [${columns.join(', ')}])`);
    await app.expectQueens(...columns);
    await app.checked();
  }

  const link = await app.share();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await elsewhere.open(link);
  await expect(elsewhere.goal).toHaveValue('queens(6, C)');
  await expect(elsewhere.pager).toContainText('4 of 4');
  await elsewhere.expectQueens(5, 3, 1, 6, 4, 2);
});
