// Everything shown belongs to one run: nothing outlives it, or stands under another's heading.
import { expect, type Playground, test } from './playground.ts';
import { FAMILY } from './programs.ts';
import { linkTo, openTab, writeProof } from './screen.ts';

const stage = (app: Playground) => app.page.locator('.stage');

test('a step that is used again is shown where it stands in the tree', async ({ app, page }) => {
  const program =
    '% view: chessboard\nrows([A, B]) :- 1 < 2, first(A), second(B).\nfirst(2).\nsecond(B) :- 1 < 2, B = 1.\n';
  await app.open(linkTo({ program, goal: 'rows(R)' }));
  await app.press('Expand all');
  await app.tree.getByText('see step 2').click();
  for (const visit of ['first', 'after a reload']) {
    await expect(app.step, visit).toContainText('Step 2 again');
    await expect(page.getByRole('slider', { name: 'Step' })).toHaveValue('4');
    await expect(app.litLines).toContainText('second(B) :-');
    await app.expectQueens(2);
    await page.reload();
  }
  await app.press('Next step');
  await expect(app.step).toContainText('Step 5');
});

test('a document is judged for the goal that it names, and its verdict says what it claims', async ({
  app,
  page,
}) => {
  await app.open(linkTo({ program: FAMILY, goal: 'parent(bo, X)', tab: 'check' }));
  const document = page.getByRole('textbox', { name: 'Proof document' });
  await expect(document).toContainText('parent(bo, cy).');
  const { text } = await app.download('Proof');
  expect(text).toMatch(/^% Goal: parent\(bo, X\)\n/);

  await app.ask('parent(ada, X)');
  await expect(app.answer).toHaveText('parent(ada, bo)');
  await app.goal.fill('true');
  await app.upload('Load a proof', { 'honest.proof': text });
  await expect(app.verdict).toContainText(/Checked.*It claims parent\(bo, cy\), for parent\(bo, X\)/);
  await expect(app.region('Claims')).toContainText('parent(bo, cy)');
  await expect(app.region('Answer')).not.toContainText('ada');

  await writeProof(app, '% nothing');
  await app.press('Check');
  await expect(app.verdict).toContainText('Nothing to check');
  await expect(app.verdict).not.toContainText('Checked');

  await app.press('Undo my changes');
  await expect(app.button('Report')).toBeEnabled();
  await app.write('other(1).');
  await expect(app.verdict).toContainText('No verdict yet');
  await expect(app.button('Report')).toBeDisabled();
});

test('Why not shows nothing of the run under a goal of its own', async ({ app, page }) => {
  await app.open(linkTo({ program: FAMILY, goal: 'parent(bo, X)', tab: 'why-not' }));
  const box = page.getByRole('textbox', { name: 'Why not' });
  const explain = (goal: string) => box.fill(goal).then(() => app.press('Explain'));
  await explain('parent(cy, X)');
  await expect(stage(app)).toHaveText('It does not hold');
  await explain('parent(cy');
  await expect(stage(app)).toHaveText('No explanation');
  await expect(app.verdict).not.toContainText('Checked');

  await app.ask('parent(cy, X)');
  await expect(stage(app)).toHaveText('There is no answer');
  await explain('parent(ada, X)');
  await expect(stage(app)).toHaveText('It holds');

  await app.open('#example=queens');
  await app.showTab('Why not');
  await expect(box).toHaveValue('');
});

test('where nothing was asked, the page does not say that there is no answer', async ({ app, page }) => {
  await page.goto(app.site + linkTo({ program: FAMILY }));
  await expect(app.progress).toContainText('Nothing was asked');
  await expect(stage(app)).toContainText('The program is loaded');
  await app.write(':- initialization(main).\nmain :- write(hello).');
  await app.press('Run');
  await expect(app.region('What the program wrote')).toHaveText('hello');

  await app.press('Help');
  await page
    .getByRole('navigation', { name: 'Manual' })
    .getByRole('button', { name: /^Integer constraints/ })
    .click();
  await app.button('Try it').first().click();
  await expect(app.goal).toHaveValue('money(A, B, C)');
  await expect(app.answer).toContainText('money(');
});

test('Output opens for an endless writer, follows its end, and gives way to a silent run', async ({
  app,
}) => {
  await app.open(linkTo({ program: FAMILY, goal: 'true' }));
  await app.ask('between(1, inf, N), writeln(N), fail');
  const output = app.region('What the program wrote');
  await expect(output).toContainText('earlier characters');
  await app.press('Stop');
  const endOf = (element: Element) => element.getBoundingClientRect().bottom;
  const below = async () =>
    Math.abs((await output.locator('pre').evaluate(endOf)) - (await output.evaluate(endOf)));
  await expect.poll(below).toBeLessThan(2);
  await app.ask('repeat, fail');
  await expect(openTab(app)).toHaveText('Proof');
});

test('an error’s link follows an edit, and a chosen view goes with its program', async ({ app, page }) => {
  await app.open(
    linkTo({
      program: 'm([[0, 1], [1, 0]]).\nbad(X) :- X is foo + 1.\n',
      goal: 'm(M)',
      view: { kind: 'chessboard' },
    }),
  );
  await expect(app.board).toBeVisible();
  await app.ask('bad(X)');
  const link = app.region('Error').getByRole('button');
  await expect(link).toContainText('Line 2');
  await app.editor.press('ControlOrMeta+Home');
  await page.keyboard.insertText('% one\n% two\n');
  await expect(link).toContainText('Line 4');

  await app.write('sorted([1, 2, 3]).');
  await expect(link).toHaveCount(0);
  await app.ask('sorted(L)');
  await expect(app.answer).toHaveText('sorted([1, 2, 3])');
  await app.checked();
  await expect(app.board).toHaveCount(0);
});
