// Help that helps: completion, fix buttons, runaway recursions, and what the checker could not confirm.
import { expect, type Playground, test } from './playground.ts';

const lines = (app: Playground) => app.editor.locator('.cm-line');

test('Enter takes a completion only for an unfinished name in code', async ({ app, page }) => {
  const offered = page.getByRole('listbox', { name: 'Completions' });
  /** Leaves time for a list to open and to take keys, as a slow typist does. */
  const typeLine = async (text: string, opens: boolean) => {
    await page.keyboard.type(text);
    if (opens) await expect(offered).toBeVisible();
    await page.waitForTimeout(400);
    if (!opens) await expect(offered).toBeHidden();
    await page.keyboard.press('Enter');
  };
  await app.open();
  await app.write('');
  await app.editor.press('Delete');
  await typeLine('# base case', false);
  await page.keyboard.type('fact(p(1))');
  await expect(lines(app)).toHaveText(['# base case', 'fact(p(1))']);

  await app.write('grandparent(a, b).\n');
  await app.ask('grandparent(a, X)');
  await expect(app.answer).toHaveText('grandparent(a, b)');
  await app.editor.press('ControlOrMeta+End');
  await typeLine('% base case', false);
  await typeLine('/* the mem', false);
  await typeLine('*/ a :- nl', true);
  await typeLine(', fail', true);
  await typeLine(', X = mem', true);
  await typeLine(', grandp', true);
  await typeLine(", X = 'the mem", false);
  await expect(lines(app)).toHaveText([
    'grandparent(a, b).',
    '% base case',
    '/* the mem',
    '*/ a :- nl',
    ', fail',
    ', X = mem',
    ", grandparent, X = 'the mem",
    '',
  ]);

  await app.write('ok.');
  await app.goal.fill('');
  await app.goal.pressSequentially('ok, nl');
  await app.goal.press('Enter');
  await expect(app.answer).toHaveText('ok, nl');
});

test('fix buttons make the program that was meant', async ({ app, page }) => {
  const problems = app.region('Problems');
  await app.open();
  await app.goal.fill('');
  await app.write('parent(Tom, bob).\nparent(bob cy).');
  await expect(problems.getByRole('listitem')).toHaveCount(1);
  await app.press('Switch to Prolog');
  await expect(page.getByRole('radio', { name: 'Prolog' })).toBeChecked();
  await expect(problems).toContainText('Line 2');

  await app.write('parent(Tom, bob)');
  await page.keyboard.press('Enter');
  await page.keyboard.type('kid(Child) :- parent(_, Chlid).');
  await expect(problems).toContainText(/Line 1, column 17.*full stop/);
  await app.press('Insert .');
  await app.press('Replace with tom');
  await expect(problems).not.toContainText('Tom');
  await app.press('Replace with Child');
  await expect(lines(app)).toHaveText(['parent(tom, bob).', 'kid(Child) :- parent(_, Child).']);
  await expect(problems).toBeHidden();

  await app.ask('throw(oops)');
  await expect(app.region('Error')).toContainText('oops was thrown');
});

test('a left recursion is named, and its button tables it', async ({ app, page }) => {
  await app.open();
  await app.press('Limits');
  await page.getByRole('spinbutton', { name: /^Memory/ }).fill('16');
  await app.press('Done');
  await app.write('edge(a, b).\npath(X, Y) :- path(X, Z), edge(Z, Y).\npath(X, Y) :- edge(X, Y).');
  await app.ask('path(a, Y)');
  await expect(app.progress).toContainText('The recursion on line 2 may never end.');
  await expect(app.region('Problems')).toContainText(/Line 2.* path\/2 keeps calling itself/);
  await app.press('Insert :- table path/2.');
  await expect(app.region('Problems')).toBeHidden();
  await app.press('Run');
  await expect(app.answer).toHaveText('path(a, b)');
});

test('a cut obligation has an amber row and lights the clause with the cut', async ({ app, page }) => {
  await app.run('banned(bo).\nallowed(P) :- banned(P), !, fail.\nallowed(_).', 'allowed(ada), get_time(_)');
  const cut = page
    .getByRole('list', { name: 'Obligations' })
    .getByRole('listitem')
    .filter({ hasText: /^cut/ });
  await expect(cut).toContainText('rule 2, on line 2');
  await expect(app.tree.getByRole('treeitem', { name: /allowed/ })).toHaveClass(/step-obligation/);
  await cut.getByRole('button').click();
  await expect(app.litLines).toHaveText(['allowed(P) :- banned(P), !, fail.']);
  await expect(app.step).toContainText('Taken on trust: The earlier rule 2');
});

test('a changed claim shows its cause, and folds what follows', async ({ app, page }) => {
  await app.open();
  await app.showTab('Check a proof');
  const document = page.getByRole('textbox', { name: 'Proof document' });
  await expect(document).toContainText('clause(1,');
  const { text } = await app.download('Proof');
  await document.press('ControlOrMeta+a');
  await page.keyboard.insertText(text.replace('[1, 5, 8', '[2, 5, 8'));
  await app.press('Check');
  await expect(app.verdict).toContainText('1 failure in');
  await expect(page.getByRole('list', { name: 'Failures' }).getByRole('listitem')).toHaveText([
    /no step for/,
  ]);
  const stranded = page.getByRole('list', { name: 'Steps that no claim reaches' });
  await expect(stranded).toBeHidden();
  await page.getByText(/^As a result, no claim reaches \d+ steps/).click();
  await expect(stranded).toBeVisible();
});
