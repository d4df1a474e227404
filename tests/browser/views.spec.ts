import { expect, test } from './playground.ts';

test('a list of columns is a board, whose rows and columns swap and whose attacks are marked', async ({
  app,
}) => {
  await app.run('% view: chessboard\nrows([2, 3, 1]).', 'rows(R)');
  await app.expectQueens(2, 3, 1);
  await expect(app.board.locator('.attacks')).toHaveAttribute('d', 'M1.5 0.5L2.5 1.5');
  await app.press('Swap rows and columns');
  await app.expectQueens(3, 1, 2);
});

test('a 0/1 matrix is a board, squares are a figure, and numbers a grid', async ({ app, page }) => {
  await app.run('is_given(_).', 'M = [[0,1,0,0], [0,0,0,1], [1,0,0,0], [0,0,1,0]]');
  await app.expectQueens(2, 4, 1, 3);
  await app.choose('Grid');
  await expect(page.getByRole('img', { name: /^Grid/ })).toBeVisible();

  await app.open('#example=merge-sort');
  await app.ask('F = [0-1, 0-2, 1-0, 1-3, 2-0, 2-3, 3-1, 3-2]');
  await expect(page.getByRole('img', { name: /^Figure/ })).toBeVisible();
  await app.ask('G = [[2,7,6], [9,5,1], [4,3,8]]');
  await expect(page.getByRole('img', { name: /^Grid/ }).locator('.cells')).toHaveText('276951438');
});

test('a board of 200 by 200 needs only a few elements', async ({ app }) => {
  await app.run(
    '% view: chessboard\nodd(N, C) :- C is (2 * N) mod 201.',
    'numlist(1, 200, _Rows), maplist(odd, _Rows, Columns)',
  );
  await expect(app.board).toHaveAccessibleName(/^Chessboard, 200 by 200/);
  expect(await app.board.locator('*').count()).toBeLessThan(60);
});
