import { STARTER_EXAMPLES } from '../../www/starter/choice.ts';
import { firstLoad, MOST_FIRST_BYTES } from './first-load.mjs';
import { type HeldSite, heldSite, isStarter, isWhole } from './held-site.ts';
import { test as base, expect, Playground, SITE_DIRECTORY } from './playground.ts';
import { banners } from './workspace.ts';

const test = base.extend<{ held: HeldSite; visitor: Playground }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  held: async ({}, use) => {
    const site = await heldSite();
    await use(site);
    site.close();
  },
  visitor: async ({ page, held }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(String(error)));
    await use(new Playground(page, held.url));
    expect(faults).toEqual([]);
  },
});

/** No starter has large numbers. */
const BEYOND = { goal: 'is_(X, pow(7, 40))', answer: /6366805760909027985741435139224001/ };
const WAITING = 'Loading the rest of the engine';

/** Leaves an edit in the page, which must outlast the failure. */
async function askWithoutWholeModule(visitor: Playground, held: HeldSite) {
  held.refuse();
  await visitor.open();
  await visitor.write('fact(kept(1))');
  await visitor.ask(BEYOND.goal);
}

test('the first verdict is within the budget, and needs neither a whole module nor the offline copy', async ({
  browser,
}) => {
  const fetched = await firstLoad(browser, SITE_DIRECTORY);
  expect(fetched.filter(([file]) => isWhole(file) || file === 'sw.js')).toEqual([]);
  expect(fetched.reduce((sum, [, bytes]) => sum + bytes, 0)).toBeLessThanOrEqual(MOST_FIRST_BYTES);
});

for (const name of STARTER_EXAMPLES) {
  test(`the starters alone prove and check ${name}, count its answers and step`, async ({ visitor }) => {
    await visitor.open(`#example=${name}`);
    await expect(visitor.count).toContainText(/checked|The only answer/);
    await visitor.press('Next step');
    await expect(visitor.step).toContainText('Step 1');
    await visitor.page.getByRole('treeitem').nth(1).click();
    await expect(visitor.step).toContainText('Step 2');
    await visitor.press('Expand all');
    await visitor.press('Previous step');
    await expect(visitor.step).toContainText('Step 1');
    await visitor.press('Last step');
    await expect(visitor.page.getByRole('button', { name: 'Next step' })).toBeDisabled();
    await visitor.press('First step');
    await expect(visitor.step).toContainText('Step 1 ');
  });
}

test('a goal that needs more waits for the whole module, and what was on screen still works', async ({
  visitor,
  held,
}) => {
  await visitor.open();
  await visitor.ask(BEYOND.goal);
  await expect(visitor.progress).toContainText(WAITING);
  held.send();
  await expect(visitor.answer).toContainText(BEYOND.answer);
  await visitor.checked();
  await visitor
    .region('Transcript')
    .getByRole('button', { name: /1, 5, 8, 6/ })
    .click();
  await visitor.expectQueens(1, 5, 8, 6, 3, 7, 2, 4);
  await expect(visitor.verdict).toContainText('153 steps');
  const wholes = held.requested.filter(isWhole);
  expect(wholes).toEqual([...new Set(wholes)]);
});

test('Why? says what it waits for', async ({ visitor, held }) => {
  await visitor.open();
  await visitor.press('Why?');
  await expect(visitor.page.getByRole('tabpanel', { name: 'Why not' })).toContainText(WAITING);
  held.send();
  await expect(visitor.region('Explanation')).toContainText('queens');
});

test('a jump to a definition that comes late does not take the keys', async ({ visitor, held }) => {
  await visitor.open();
  await visitor.editor.getByText('count_up').first().click();
  await visitor.page.keyboard.press('F12');
  await expect(visitor.progress).toContainText(WAITING);
  await visitor.goal.fill('');
  await visitor.page.keyboard.type('queens(');
  held.send();
  await expect(visitor.progress).not.toContainText(WAITING);
  // The worker answers in order, so the jump has come by the time of this help.
  await visitor.editor.getByText('count_up').first().hover();
  await expect(visitor.page.locator('.hover-help')).toBeVisible();
  await expect(visitor.goal).toBeFocused();
});

test('the offer to try again stands until the lost run is made again', async ({ visitor, held }) => {
  held.refuse();
  await visitor.open();
  await visitor.press('Why?');
  await expect(banners(visitor)).toContainText('The engine could not be loaded');
  held.send();
  // This help needs the whole module, in a worker other than the one that was lost.
  await visitor.editor.getByText('count_up').first().hover();
  await expect(visitor.page.locator('.hover-help')).toBeVisible();
  await visitor.press('Try again');
  await expect(banners(visitor)).toHaveText('');
  await expect(visitor.region('Explanation')).toContainText('queens');
});

test('after an update of the site, the page offers to reload, and the draft is kept', async ({
  visitor,
  held,
}) => {
  await askWithoutWholeModule(visitor, held);
  await expect(banners(visitor)).toContainText('reload the page');
  held.send();
  await visitor.press('Reload');
  await expect(visitor.answer).toContainText(BEYOND.answer);
  await expect(visitor.editor).toHaveText('fact(kept(1))');
});

test('Stop ends that wait, and the goal can be asked again', async ({ visitor, held }) => {
  await visitor.open();
  await visitor.ask(BEYOND.goal);
  await expect(visitor.progress).toContainText(WAITING);
  await visitor.press('Stop');
  await expect(visitor.progress).toContainText('stopped');
  await visitor.press('Run');
  held.send();
  await expect(visitor.answer).toContainText(BEYOND.answer);
});

test('without the whole module the page says so, loses nothing, and tries again', async ({
  visitor,
  held,
}) => {
  await askWithoutWholeModule(visitor, held);
  await expect(visitor.progress).toContainText('could not be loaded');
  await expect(banners(visitor)).toContainText('The engine could not be loaded');
  held.send();
  await visitor.press('Try again');
  await expect(visitor.answer).toContainText(BEYOND.answer);
  await expect(visitor.editor).toHaveText('fact(kept(1))');
  await expect(banners(visitor)).toHaveText('');
});

test('another example begins with the whole modules', async ({ visitor, held }) => {
  held.send();
  await visitor.open('#example=sudoku');
  expect(held.requested.filter(isStarter)).toEqual([]);
});

test('after one visit, the same tab and the next run anything offline, with no starter', async ({
  browser,
  held,
}) => {
  const context = await browser.newContext({ serviceWorkers: 'allow' });
  const visitor = new Playground(await context.newPage(), held.url);
  held.send();
  await visitor.open();
  await expect
    .poll(() => visitor.page.evaluate(() => navigator.serviceWorker.controller?.state))
    .toBe('activated');
  held.close();
  await visitor.ask(BEYOND.goal);
  await expect(visitor.answer).toContainText(BEYOND.answer);
  await visitor.checked();

  const next = new Playground(await context.newPage(), held.url);
  const requested: string[] = [];
  next.page.on('request', (request) => requested.push(request.url()));
  await next.open();
  await next.open('#example=sudoku');
  expect(requested.filter(isStarter)).toEqual([]);
  await context.close();
});
