import { expect, type Playground, test } from './playground.ts';

/** On a slow machine the page stops looking ahead before it has them all. */
async function findAll(app: Playground, count: number): Promise<void> {
  await expect(async () => {
    if (await app.button('All answers').isVisible()) await app.button('All answers').click({ timeout: 1000 });
    await expect(app.pager).toHaveText(new RegExp(`of ${count}$`), { timeout: 1000 });
  }).toPass();
}

test('Search counts answers truly, and steps back from where it was paused', async ({ app, page }) => {
  await app.open('#example=constraint-queens');
  await app.ask('queens(6, Columns)');
  await expect(app.answer).toContainText('queens(6, [');
  await app.showTab('Search');
  const moment = app.region('Current moment');
  await expect(moment).toContainText('No value yet: Columns');
  await app.press('Skip to an answer');
  await app.expectQueens(2, 4, 6, 1, 3, 5);
  await app.press('Step forward');
  await expect(moment).toContainText('redo');
  await app.expectQueens(2, 4, 6);
  await expect(app.region('Search tree').getByRole('img')).toHaveAccessibleName(/Answers so far: 1\./);

  await app.ask('queens(12, Columns)');
  await expect(moment).toContainText(/Event 1 .*queens\(12/);
  const event = async () =>
    Number((await moment.textContent())?.match(/Event ([\d,]+)/)?.[1]?.replace(',', ''));
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('120');
  for (let round = 0; round < 3; round++) {
    const before = await event();
    await app.press('Play');
    await expect.poll(event).toBeGreaterThan(before + 50);
    await app.press('Pause');
    const paused = await event();
    await app.press('Step back');
    await expect.poll(event).toBeLessThan(paused);
  }
});

test('Search follows every query, says what was dropped, and says when there is nothing to follow', async ({
  app,
  page,
}) => {
  await app.run('a(1).\na(2).\n?- a(1).\n?- once(a(X)).', '');
  await expect(app.answer).toHaveText('a(1)');
  await app.showTab('Search');
  const moment = app.region('Current moment');
  await expect(moment).toContainText('Query 1 of 2');
  for (const text of ['Answer 1.', /Query 2 of 2.*Answer 2\./, 'never tried: once dropped them']) {
    await app.press('Skip to an answer');
    await expect(moment).toContainText(text);
  }
  await app.write('a(1).');
  await app.press('Run');
  await expect(page.getByText('There is no search to follow')).toBeVisible();
});

test('the keys go through all the permutations, none of which is a board', async ({ app, page }) => {
  await app.run('p.', 'permutation([1, 2, 3, 4], P)');
  await expect(app.answer).toContainText('permutation(');
  await findAll(app, 24);
  await page.getByRole('grid', { name: 'Answers' }).focus();
  for (let answer = 2; answer <= 12; answer++) {
    await page.keyboard.press('ArrowDown');
    await expect(app.pager).toContainText(`${answer} of`);
    await expect(app.board).toHaveCount(0);
  }
  await app.choose('Board');
  await app.expectQueens(2, 4, 3, 1);
});
