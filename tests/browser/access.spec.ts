import { AxeBuilder } from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { resize } from './measures.ts';
import { expect, test } from './playground.ts';
import { LIBRARY, ORDERS } from './programs.ts';

/** Audits the page as it stands, both wide and narrow. */
async function audit(page: Page, scene: string): Promise<void> {
  for (const width of [360, 1440]) {
    await resize(page, width, 900);
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect.soft(faults, `${scene} at ${width} px`).toEqual([]);
  }
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in any tab or dialog of the ${colorScheme} theme`, async ({ app, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await app.open();
    await app.board.locator('.queen').nth(2).click();
    await app.expectQueens(1, 5, 8);
    await audit(page, 'Proof');

    await app.showTab('Search');
    await app.press('Step forward');
    await audit(page, 'Search');

    await app.showTab('Proof');
    await app.ask('queens(4, [1, 2, 3, 4])');
    await expect(app.region('Explanation')).toBeVisible();
    await audit(page, 'Why not');

    await app.write(`${LIBRARY}implies(reeder(P), known(P))`);
    await app.ask('');
    await app.showTab('Check a proof');
    await expect(app.region('Problems')).toBeVisible();
    await app.checked();
    await audit(page, 'Check a proof');

    await app.open('#example=leap-years');
    await app.showTab('Tests');
    await app.press('Run tests');
    await expect(page.getByRole('status', { name: 'Tests run' })).toContainText('1 failed');
    await audit(page, 'Tests');

    await app.ask('member(X, [a, b]), print(X)');
    await app.showTab('Output');
    await expect(app.region('What the program wrote')).toBeVisible();
    await audit(page, 'Output');

    await app.upload('Open', ORDERS);
    await expect(page.getByRole('dialog')).toBeVisible();
    await audit(page, 'Opening files');
    await page.getByRole('dialog').locator('.button-primary').click();
    await page.getByRole('tab', { name: /csv$/ }).click();
    await app.ask('large(Id, Customer, Amount)');
    await expect(app.pager).toHaveText('1 of 2');
    await app.choose('Table');
    await audit(page, 'Tables');

    for (const dialog of [/^Examples and drafts/, 'Limits', 'Embed', 'Help']) {
      await page.getByRole('button', { name: dialog, exact: true }).click();
      await expect(page.getByRole(dialog === 'Help' ? 'article' : 'dialog')).toBeVisible();
      await audit(page, `${dialog}`);
      await app.press('Close');
    }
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

test('a phone opens on the program, the goal, the verdict and the board', async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open();
  for (const part of [app.editor, app.goal, app.verdict, app.board]) await expect(part).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('the chosen theme is remembered', async ({ app, page }) => {
  await app.open();
  await app.press('Dark theme');
  await page.reload();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});
