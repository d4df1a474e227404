import { layoutFaults, resize } from './measures.ts';
import { expect, test } from './playground.ts';

test('Why? keeps the table and the verdict, follows the chosen row, and is shared', async ({
  app,
  page,
  elsewhere,
}) => {
  await app.open('#example=expenses');
  await expect(app.count).toHaveText('All 6 answers, checked');
  const answers = page.getByRole('grid', { name: 'Answers' });
  const reasons = app.region('Explanation');
  await app.showTab('claim.csv');
  await app.press('Why?');
  await expect(reasons).toContainText('Only our own staff may claim');
  await expect(app.litLines.first()).toBeInViewport();
  await answers.getByText('c09').click();
  await expect(reasons).toContainText('103.25');
  await expect(reasons).not.toContainText('Only our own staff may claim');
  await expect(app.count).toHaveText('All 6 answers, checked');
  expect((await app.download('Save reason')).text).toMatch(/<h1>.*c09.*<\/h1>/);

  await elsewhere.open(await app.share());
  await expect(elsewhere.region('Explanation')).toContainText('103.25');
  await expect(elsewhere.pager).toHaveText('5 of 6');

  await app.press('Show its proof');
  await expect(app.tree).toContainText("violation('c09'");
  await expect(app.pager).toHaveText('5 of 6');

  await resize(page, 320, 640);
  await app.press('Why?');
  await expect(reasons.getByRole('button').first()).toBeInViewport();
  await expect(page.getByRole('tab', { name: 'staff.csv' })).toBeVisible();
  expect(await layoutFaults(page)).toEqual([]);
});

test('Why? never gives the reasons of another answer', async ({ app }) => {
  const [reasons, panel] = [app.region('Explanation'), app.page.getByRole('tabpanel', { name: 'Why not' })];
  await app.run('loose(f(a)).\nloose(f(_)).\nlate(a).\nlate(X) :- var(X), X = b.\n', 'loose(X)');
  await expect(app.pager).toHaveText('1 of 2');
  await app.press('Why?');
  await expect(reasons).toContainText('loose(f(a))');
  await app.press('Next answer');
  await expect(panel).toContainText('leaves a variable open');
  await expect(app.button('Save reason')).toHaveCount(0);

  await app.ask('late(X)');
  await expect(app.answer).toHaveText('late(a)');
  await app.press('Next answer');
  await expect(app.answer).toHaveText('late(b)');
  await app.press('Why?');
  await expect(panel).toContainText('was not found again');
  await app.checked();
});
