import { boxOf, gap, layoutFaults, resize } from './measures.ts';
import { expect, test } from './playground.ts';
import { ORDERS } from './programs.ts';

/** Usual screens, and both sides of each width at which the arrangement changes. */
const SIZES = [
  [320, 568],
  [360, 740],
  [599, 800],
  [600, 400],
  [760, 1000],
  [761, 1000],
  [844, 340],
  [920, 700],
  [1040, 600],
  [1280, 800],
] as const;

const WHOLE = { ratio: 0.99 };

test('nothing overlaps or scrolls sideways, in any tab or dialog at any size', async ({ app, page }) => {
  test.slow();
  const faults: string[] = [];
  const measure = async (scene: string) => {
    for (const [width, height] of SIZES) {
      await resize(page, width, height);
      faults.push(...(await layoutFaults(page)).map((fault) => `${scene}, ${fault}`));
    }
  };
  await app.open();
  await app.ask('queens(8, Board)');
  await expect(app.count).toContainText('answers, checked');
  await app.press('Last step');
  await measure('Proof');
  await resize(page, 844, 340);
  expect((await boxOf(app.board)).height).toBeGreaterThan(160);

  await app.showTab('Search');
  await app.press('Step forward');
  await measure('Search');
  await app.showTab('Check a proof');
  await measure('Check a proof');
  await app.showTab('Proof');
  await app.ask('queens(4, [1, 2, 3, 4])');
  await expect(app.region('Explanation')).toBeVisible();
  await measure('Why not');
  await app.ask('quens(8, A_name_that_goes_on_and_on_with_no_place_to_break_it)');
  await expect(app.region('Problems')).toBeVisible();
  await measure('An error');

  await app.open('#example=leap-years');
  await app.showTab('Tests');
  await app.press('Run tests');
  await expect(app.region('Test results')).toContainText('failed');
  await measure('Tests');

  await app.upload('Open', ORDERS);
  await expect(page.getByRole('dialog')).toBeVisible();
  await measure('Opening files');
  await page.getByRole('dialog').locator('.button-primary').click();
  await page.getByRole('tab', { name: /csv$/ }).click();
  await app.ask('large(Id, Customer, Amount)');
  await expect(app.pager).toHaveText('1 of 2');
  await app.choose('Table');
  await measure('Tables');

  for (const dialog of [/^Examples and drafts/, 'Limits', 'Embed']) {
    await page.getByRole('button', { name: dialog, exact: true }).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await measure(`${dialog}`);
    await app.press('Close');
  }
  await app.press('Help');
  const pages = page.getByRole('combobox', { name: 'Page' });
  await resize(page, 320, 568);
  await expect(pages).toBeVisible();
  for (const title of await pages.getByRole('option').allTextContents()) {
    await pages.selectOption(title);
    for (const width of [800, 600, 320]) {
      await resize(page, width, 568);
      faults.push(...(await layoutFaults(page)).map((fault) => `${title}, ${fault}`));
    }
  }
  expect(faults).toEqual([]);
});

test('in one column each result is beside its action, and typing moves nothing', async ({ app, page }) => {
  await resize(page, 320, 568);
  await app.open();
  for (const part of [app.editor, app.goal]) await expect(part).toBeInViewport();

  const before = await boxOf(app.goal);
  await app.goal.fill('');
  await app.goal.pressSequentially('queens(6, ');
  await expect(app.region('Problems')).toBeInViewport();
  await app.goal.pressSequentially('C)');
  expect(await boxOf(app.goal)).toEqual(before);

  await app.press('Run');
  await app.expectQueens(2, 4, 6, 1, 3, 5);
  await app.checked();
  for (const part of [app.button('Run'), app.answer, app.verdict]) await expect(part).toBeInViewport(WHOLE);
  await expect(app.board).toBeInViewport({ ratio: 0.5 });
  expect(await gap(app.button('Run'), app.answer)).toBeLessThan(80);

  await app.press('Conditions');
  await expect(app.verdict.getByText('Boundary consistency')).toBeVisible();
  await expect(app.verdict.getByText('No step depends on itself.')).toBeVisible();
  await app.press('Conditions');

  await app.board.locator('.queen').nth(1).click();
  await app.expectQueens(2, 4);
  for (const part of [app.board, app.button('Next step'), app.step]) await expect(part).toBeInViewport(WHOLE);

  const tabs = page.getByRole('tablist', { name: 'Details' });
  const { y } = await boxOf(tabs);
  await app.showTab('Check a proof');
  await expect(page.getByRole('textbox', { name: 'Proof document' })).toContainText('queens');
  expect(Math.abs((await boxOf(tabs)).y - y)).toBeLessThan(2);
  await app.press('Check');
  await expect(app.verdict).toContainText('The document');
  expect(await gap(app.button('Check'), app.verdict)).toBeLessThan(80);
  await expect(app.verdict).toBeInViewport(WHOLE);

  await app.showTab('Proof');
  await app.ask('is_(X, add(1, Y))');
  await expect(app.region('Error')).toBeInViewport(WHOLE);
  expect(await gap(app.button('Run'), app.region('Error'))).toBeLessThan(120);

  await page.getByRole('button', { name: /^Examples and drafts/ }).click();
  await app.press('New program');
  await expect(app.editor).toBeFocused();
  await expect(app.editor).toBeInViewport(WHOLE);
});

test('an embed opens with the program and the shared step in view', async ({ app, elsewhere }) => {
  await app.open();
  await app.board.locator('.queen').nth(2).click();
  await app.expectQueens(1, 5, 8);
  const address = (await app.share()).replace('#', '?embed#');
  for (const width of [340, 700]) {
    await elsewhere.page.goto('about:blank');
    await resize(elsewhere.page, width, 620);
    await elsewhere.open(address);
    await elsewhere.expectQueens(1, 5, 8);
    await expect(elsewhere.count).toContainText('checked');
    for (const part of [elsewhere.litLines.first(), elsewhere.goal, elsewhere.step])
      await expect(part).toBeInViewport({ ratio: 0.9 });
    await expect(elsewhere.board).toBeInViewport({ ratio: 0.5 });
    expect(await layoutFaults(elsewhere.page)).toEqual([]);

    await elsewhere.ask('queens(4, Board)');
    await elsewhere.expectQueens(2, 4, 1, 3);
    for (const part of [elsewhere.answer, elsewhere.verdict]) await expect(part).toBeInViewport(WHOLE);
  }
});

test('at 1280 by 800 every meaning, failure and obligation is in view', async ({ app, page }) => {
  await resize(page, 1280, 800);
  await app.open();
  const meanings = app.verdict.locator('.condition-meaning');
  await expect(meanings).toHaveCount(10);
  for (const meaning of await meanings.all()) {
    await expect(meaning).toBeInViewport(WHOLE);
    expect(await meaning.evaluate((text) => text.scrollWidth - text.clientWidth)).toBeLessThanOrEqual(0);
  }

  await app.showTab('Check a proof');
  const document = page.getByRole('textbox', { name: 'Proof document' });
  await expect(document).toContainText('clause(1,');
  await document.press('ControlOrMeta+a');
  await page.keyboard.insertText('queens(1, [2])');
  await app.press('Check');
  await expect(page.getByRole('list', { name: 'Failures' }).getByRole('listitem').first()).toBeInViewport(
    WHOLE,
  );

  await app.showTab('Proof');
  await app.write('roll(X) :- random_between(1, 6, X).');
  await app.ask('roll(X)');
  await expect(page.getByRole('list', { name: 'Obligations' })).toBeInViewport(WHOLE);
});

test('the slider shows in forced colours', async ({ app, page }) => {
  await page.emulateMedia({ forcedColors: 'active' });
  await app.open();
  const track = await page
    .locator('.slider')
    .evaluate((slider) => getComputedStyle(slider, '::before').backgroundImage);
  expect(track).toContain('linear-gradient');
});
