import { expect, test } from './playground.ts';

test('the gallery is searched, and Back returns to the example before', async ({ app, page }) => {
  await app.open();
  await page.getByRole('button', { name: /^Examples and drafts/ }).click();
  const cards = page.getByRole('list', { name: 'Examples' }).getByRole('listitem');
  await expect(cards.first()).toContainText('Eight queens');
  expect(await cards.count()).toBeGreaterThanOrEqual(20);
  await page.keyboard.type('sudoku');
  await expect(cards).toHaveCount(1);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/#example=sudoku$/);
  await expect(page.getByRole('img', { name: /^Grid, 9 by 9/ })).toBeVisible();
  await app.checked();
  await page.goBack();
  await app.expectQueens(1, 5, 8, 6, 3, 7, 2, 4);
});

test('the notation switch on an unedited example opens one in that notation', async ({ app }) => {
  await app.open();
  await app.choose('Prolog');
  await expect(app.editor).toContainText(':-');
  await app.checked();
  await expect(app.board).toBeVisible();
});

test('Help is fetched on demand, follows its links, and opens its programs', async ({ app, page }) => {
  await app.open();
  await Promise.all([page.waitForRequest(/Manual/), app.press('Help')]);
  const article = page.getByRole('article');
  await article.getByRole('button', { name: 'The playground' }).click();
  await expect(article.getByRole('heading').first()).toHaveText('The playground');
  await article.getByRole('button', { name: 'tutorial' }).click();
  await app.button('Try it').first().click();
  await expect(app.answer).toHaveText('votes(ada)');
});
