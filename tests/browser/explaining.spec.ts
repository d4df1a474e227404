import { expect, type Playground, test } from './playground.ts';
import { FAMILY } from './programs.ts';

test('a bad placement names the failing test, and marks both queens', async ({ app }) => {
  await app.open();
  await app.press('queens(4, [1, 2, 3, 4])');
  const cause = app.region('Explanation').locator('[aria-current="true"]');
  await expect(cause).toContainText('ne(2, add(1, 1))');
  await expect(cause).toBeInViewport();
  await expect(app.litLines).toContainText('ne(');
  await expect(app.verdict).toContainText('not a proof');
  const marked = () =>
    app.board.locator('.offending').evaluateAll((all) => all.map((path) => path.getAttribute('d')));
  await expect.poll(marked).toEqual(['M0 0h1v1h-1z', 'M1 1h1v1h-1z']);
});

test('any expected answer can be asked about, and one that holds offers its proof', async ({ app, page }) => {
  await app.run(FAMILY, 'parent(ada, X)');
  await expect(app.answer).toHaveText('parent(ada, bo)');
  await app.showTab('Why not');
  const expected = page.getByRole('textbox', { name: 'Why not' });
  await expected.fill('grandparent(ada, ed)');
  await app.press('Explain');
  await expect(app.region('Explanation')).toContainText('parent(bo, ed)');
  await expected.fill('grandparent(ada, di)');
  await app.press('Explain');
  await app.press('Show its proof');
  await expect(app.tree).toContainText('parent(bo, di)');
  await app.checked();
});

async function openSearch(app: Playground, example: string, goal: string): Promise<void> {
  await app.open(`#example=${example}`);
  await app.ask(goal);
  await app.showTab('Search');
  await expect(app.region('Current moment')).toContainText('Event 1 ');
}

/** Each board on the way to the next answer, as its columns: "13" has queens in rows 1 and 2. */
async function boardsUntilAnswer(app: Playground): Promise<string[]> {
  const moment = app.region('Current moment').getByRole('heading');
  const boards = [''];
  for (
    let heading = await moment.textContent();
    !heading?.endsWith('1 answer');
    heading = await moment.textContent()
  ) {
    await app.page.keyboard.press('ArrowRight');
    await app.page.waitForFunction(
      (before) => document.querySelector('.answer .side-card h3')?.textContent !== before,
      heading,
    );
    const board = (await app.queens()).map((square) => square.at(-1)).join('');
    if (board !== boards.at(-1)) boards.push(board);
  }
  return boards;
}

/** The boards at which a queen has just gone on. */
const placements = (boards: string[]) =>
  boards.filter((board, index) => !(boards[index - 1] ?? '').startsWith(board));

test('the replay of backtracking queens shows each placement and retreat', async ({ app }) => {
  await openSearch(app, 'queens', 'queens(4, C)');
  await app.button('Step forward').focus();
  const boards = await boardsUntilAnswer(app);
  expect(placements(boards)).toEqual('1 12 13 132 134 14 142 1423 143 2 21 23 24 241 2413'.split(' '));
  expect(boards.join(' ')).toContain('12 1 13');
  await expect(app.region('Search tree').locator('.node-failed')).toHaveCount(11);

  await app.press('Skip to an answer');
  await app.expectQueens(3, 1, 4, 2);
  await expect(app.region('Current moment')).toContainText('2 answers');
  await app.press('Step back');
  await expect(app.region('Current moment')).toContainText('1 answer');
});

test('the replay of permutation queens tries every full board in order', async ({ app }) => {
  await openSearch(app, 'permutation-queens', 'queens(4, C)');
  await app.button('Step forward').focus();
  const full = placements(await boardsUntilAnswer(app)).filter((board) => board.length === 4);
  expect(full).toEqual('1234 1243 1324 1342 1423 1432 2134 2143 2314 2341 2413'.split(' '));
});

test('the replay of constraint queens shades the squares that are ruled out', async ({ app }) => {
  await openSearch(app, 'constraint-queens', 'queens(4, C)');
  await app.button('Step forward').focus();
  const shadings = new Set<string>();
  await app.page.exposeFunction('noteShading', (shading: string) => shadings.add(shading));
  await app.page.evaluate(() => {
    const note = () =>
      Reflect.get(window, 'noteShading')(document.querySelector('.ruled-out')?.getAttribute('d') ?? '');
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  const boards = placements(await boardsUntilAnswer(app));
  expect(boards.at(-1)).toBe('2413');
  expect(boards).not.toContain('12');
  // Once the first queen has failed in the corner, that square alone is ruled out.
  expect([...shadings]).toContain('M0 0h1v1h-1z');
});

test('the replay plays to the end, and steps over a call', async ({ app, page }) => {
  await openSearch(app, 'queens', 'queens(4, C)');
  const moment = app.region('Current moment');
  await app.choose('Calls');
  await app.press('Step forward');
  await expect(moment).toContainText(/call.*queens\(4, /);
  await app.press('Step over');
  await expect(moment).toContainText(/exit.*queens\(4, \[2, 4, 1, 3\]\)/);
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('3000');
  await app.press('Play');
  await expect(moment).toContainText(/end.*2 answers/);
  await expect(app.region('Search tree').locator('.node-answer text')).toHaveText(['', ...'24133142']);
});
