import { expect, test } from './playground.ts';
import { FAMILY, LIBRARY, RUNAWAY } from './programs.ts';

test('answers are listed as terms or as a table of bindings', async ({ app, page }) => {
  await app.run(FAMILY, 'grandparent(Old, Young)');
  await expect(page.getByRole('radio', { name: 'Prolog' })).toBeChecked();
  await app.press('Next answer');
  await expect(page.getByRole('gridcell')).toHaveText(['grandparent(ada, cy)', 'grandparent(ada, di)']);
  await app.choose('Table');
  await expect(page.getByRole('columnheader')).toHaveText(['no.', 'Old', 'Young']);
  await expect(page.getByRole('gridcell')).toHaveText(['ada', 'cy', 'ada', 'di']);
});

test('All streams 100,000 answers, of which only those in sight are drawn', async ({ app, page }) => {
  await app.run('n(X) :- between(1, 100000, X).', 'n(X)');
  await app.press('All answers');
  await expect(app.progress).toContainText('100,000 answers, no more answers');
  await page.getByRole('grid', { name: 'Answers' }).press('End');
  await expect(app.answer).toHaveText('n(100000)');
  await expect(page.getByRole('gridcell').last()).toBeInViewport();
  await expect(page.getByRole('gridcell').last()).toHaveText('n(100000)');
  expect(await page.getByRole('gridcell').count()).toBeLessThan(100);
});

test('Stop keeps the answers and the text, and the next run works', async ({ app }) => {
  await app.run(RUNAWAY, 'item(X)');
  await app.press('All answers');
  await expect(app.progress).toContainText('Searching: 2 answers');
  await app.checked();
  await app.press('Stop');
  await expect(app.progress).toContainText('2 answers, stopped');
  await app.press('Next answer');
  await expect(app.answer).toHaveText('item(second)');
  await app.checked();
  await expect(app.editor).toContainText('repeat, fail');
  await app.ask('once(item(X))');
  await expect(app.progress).toContainText('1 answer, no more answers');
});

test('a limit says which it is, and how to raise it', async ({ app, page }) => {
  await app.open();
  await app.press('Limits');
  await page.getByRole('spinbutton', { name: /^Inferences/ }).fill('100');
  await app.press('Done');
  await app.press('Run');
  await expect(app.progress).toContainText(/limit reached.*inferences.*Raise it under Limits/);
});

test('an error is told in words, at its line', async ({ app }) => {
  await app.run('ok.\nhalf(X, Y) :- Y is X / 0.\n', 'half(1, Y)');
  await expect(app.region('Error')).toContainText(/Line 2.*zero/);
  await expect(app.progress).toContainText('error');
});

test('what a program writes is in the Output tab, and later answers wait until asked for', async ({
  app,
}) => {
  await app.run("say(X) :- member(X, [a, b]), format('saying ~w~n', [X]).", 'say(X)');
  await expect(app.region('What the program wrote')).toHaveText('saying a');
  await app.press('Next answer');
  await expect(app.region('What the program wrote')).toHaveText('saying a\nsaying b');
});

test('derived facts are answers', async ({ app }) => {
  await app.run(LIBRARY, '');
  await expect(app.answer).toHaveText("may_borrow('ada')");
});

test('an obligation stands out, and leads to its step', async ({ app, page }) => {
  await app.run('roll(X) :- random_between(1, 1, X).', 'roll(X)');
  await expect(app.answer).toHaveText('roll(1)');
  await expect(app.verdict).toContainText('Checked with obligations');
  await expect(app.tree.locator('.step-obligation')).toContainText('random_between');
  await page.getByRole('list', { name: 'Obligations' }).getByRole('button').click();
  await expect(app.step).toContainText('assumed');
});

test('a flood of output keeps its end, and can be stopped', async ({ app }) => {
  await app.run('flood :- between(1, inf, N), writeln(N), fail.', 'flood');
  await app.showTab('Output');
  await expect(app.region('What the program wrote')).toContainText('earlier characters not kept');
  await app.press('Stop');
  await expect(app.progress).toContainText('No answers, stopped');
});

test('a sleeping program can be stopped, and an answer that saw the clock is proved', async ({ app }) => {
  await app.run('nap(T) :- sleep(0.1), get_time(T).\nnap(never) :- sleep(1000).', 'nap(T)');
  await expect(app.verdict).toContainText(/obligation/i);
  await app.press('All answers');
  await expect(app.progress).toContainText('Searching: 1 answer');
  await app.press('Stop');
  await expect(app.progress).toContainText('1 answer, stopped');
});
