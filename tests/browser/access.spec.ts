import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { expect, test } from './playground.ts';
import { LIBRARY } from './programs.ts';

async function audit(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
  ).toEqual([]);
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.open();
    await app.board.locator('.queen').nth(2).click();
    await app.expectQueens(1, 5, 8);
    await audit(page);

    await app.showTab('Search');
    await app.press('Step forward');
    await audit(page);

    await app.showTab('Proof');
    await app.ask('queens(4, [1, 2, 3, 4])');
    await expect(app.region('Explanation')).toBeVisible();
    await audit(page);

    await app.write(`${LIBRARY}implies(reeder(P), known(P))`);
    await app.ask('');
    await app.showTab('Check a proof');
    await expect(app.region('Problems')).toBeVisible();
    await app.checked();
    await audit(page);

    await page.getByRole('button', { name: /^Examples and drafts/ }).click();
    await audit(page);
    await page.keyboard.press('Escape');
    await app.press('Help');
    await expect(page.getByRole('article')).toBeVisible();
    await audit(page);
  });
}

test('the keyboard alone asks a goal, pages, walks the tree, resizes and shares', async ({ app, page }) => {
  const tabTo = async (target: Locator, key = 'Tab') => {
    const focused = () => target.evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 60 && !(await focused()); presses += 1) await page.keyboard.press(key);
    await expect(target).toBeFocused();
  };
  await app.open();
  await tabTo(app.editor);
  await tabTo(app.goal);
  await page.keyboard.type('queens(6, C)\n');
  await app.expectQueens(2, 4, 6, 1, 3, 5);

  const divider = page.getByRole('separator', { name: 'Width of the editor' });
  await tabTo(divider);
  await page.keyboard.press('Home');
  await expect(divider).toHaveAttribute('aria-valuenow', '20');

  await tabTo(app.button('Next answer'));
  await page.keyboard.press('Enter');
  await app.expectQueens(3, 6, 2, 5, 1, 4);
  await app.checked();

  await tabTo(app.tree);
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowLeft');
  await expect(app.tree.getByRole('treeitem')).toHaveCount(1);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowDown');
  await expect(app.tree.getByRole('treeitem', { selected: true })).toContainText('is_int(6)');

  await tabTo(page.getByRole('tab', { name: 'Proof', exact: true }), 'Shift+Tab');
  await page.keyboard.press('End');
  await expect(page.getByRole('tabpanel', { name: 'Output' })).toBeVisible();

  await tabTo(app.button('Help'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  // The dialog gives the focus back once more as it leaves the page.
  await expect(page.locator('dialog')).toHaveCount(0);
  await expect(app.button('Help')).toBeFocused();
  await tabTo(app.button('Share'), 'Shift+Tab');
  await page.keyboard.press('Space');
  await expect(page).toHaveURL(/#v1=/);
});

test('a phone gets one column, with the answer first', async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open();
  for (const part of [app.board, app.verdict, app.goal]) await expect(part).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('the chosen theme is remembered', async ({ app, page }) => {
  await app.open();
  await app.press('Dark theme');
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});
