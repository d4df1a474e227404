import { expect, type Playground, test } from './playground.ts';
import { FAMILY, LIBRARY } from './programs.ts';

/** Quick for the engine, whose propagation fails at once. The checker's own run has to count. */
const ENDLESS_CHECK = 'late :- X #> Y, Y #> Z, [X, Y, Z] ins 1..2, between(1, inf, _), fail.';

async function openWithBudget(app: Playground, steps: number): Promise<void> {
  await app.open();
  await app.press('Limits');
  await app.page.getByRole('spinbutton', { name: /^Checker’s steps/ }).fill(String(steps));
  await app.press('Done');
}

test('the count is checked by itself, and put into words', async ({ app }) => {
  await app.open();
  await expect(app.count).toHaveText('The first answer, checked');
  await app.ask('queens(6, Board)');
  await expect(app.count).toHaveText('All 4 answers, checked');
  await expect(app.verdict).toContainText(/C10 Answers.*ok/);
  await app.ask('queens(1, Board)');
  await expect(app.count).toHaveText('The only answer');
  await app.ask('queens(3, Board)');
  await expect(app.count).toHaveText('No answer, checked');
  await expect(app.verdict).toContainText('Checked: no answer');
});

test('only the first answer is the best possible', async ({ app }) => {
  await app.run('pick(X) :- X in 3..5, labeling([max(X)], [X]).', 'pick(X)');
  await expect(app.count).toHaveText('The best possible');
  await app.press('Next answer');
  await expect(app.count).toHaveText('All 3 answers, checked');
});

test('a settled obligation leaves the list, and an edit takes the result back', async ({ app, page }) => {
  const obligations = page.getByRole('list', { name: 'Obligations' });
  await app.run(LIBRARY, '');
  await expect(app.count).toHaveText('The only answer');
  await expect(app.verdict).toContainText('none taken on trust');
  await expect(obligations).toBeHidden();
  await expect(app.tree.locator('.step-obligation')).toBeHidden();
  await app.write(FAMILY);
  await expect(app.count).toHaveText('');
  await expect(obligations).toContainText('absent');
});

test('the check follows the answers as they are asked for', async ({ app }) => {
  await app.run('say(X) :- member(X, [a, b, c]), write(X).', 'say(X)');
  await expect(app.count).toHaveText('The first answer, checked');
  await app.press('Next answer');
  await expect(app.count).toHaveText('The first 2 answers, checked');
  await app.press('All answers');
  await expect(app.count).toHaveText('All 3 answers, checked');
});

test('a count that cannot be checked says why', async ({ app }) => {
  await app.run('roll(X) :- random_between(1, 1, X).', 'roll(X)');
  await expect(app.count).toHaveText('Count not checked');
  await expect(app.verdict).toContainText('such as chance');
  await expect(app.button('Try ten times as long')).toBeHidden();
});

test('a check that runs out of steps offers more', async ({ app }) => {
  await openWithBudget(app, 100);
  await app.ask('queens(6, Board)');
  await expect(app.verdict).toContainText('used up its steps');
  await expect(async () => {
    await app
      .button('Try ten times as long')
      .click({ timeout: 1000 })
      .catch(() => undefined);
    await expect(app.count).toHaveText('All 4 answers, checked', { timeout: 1000 });
  }).toPass();
});

test('Stop ends a check, which can be taken up again, and a new run drops it', async ({ app }) => {
  await openWithBudget(app, 1e15);
  await app.write(ENDLESS_CHECK);
  await app.ask('late');
  await expect(app.count).toHaveText('Checking that there is none…');
  await app.press('Stop');
  await expect(app.count).toHaveText('No answer, not checked');
  await app.press('Check again');
  await expect(app.count).toHaveText('Checking that there is none…');
  await app.ask('true');
  await expect(app.count).toHaveText('The only answer');
});

test('a complete check that fails is shown as a failure', async ({ app, page }) => {
  await app.open();
  await expect(app.count).toContainText('checked');
  // No program makes the engine lose an answer, so the worker's reply is changed on its way out.
  const forgeReplies = () => {
    const post = postMessage;
    const failures = [{ condition: 'C10', detail: 'an answer is missing', goal: 'queens(6, Board)' }];
    const forged = {
      standing: 'failed',
      headline: 'The check failed',
      detail: 'Do not rely on them.',
      failures,
    };
    globalThis.postMessage = (reply) =>
      post(reply.value?.standing ? { ...reply, value: { ...reply.value, ...forged } } : reply);
  };
  await Promise.all(page.workers().map((worker) => worker.evaluate(forgeReplies)));
  for (const goal of ['queens(6, Board)', 'queens(3, Board)']) {
    await app.ask(goal);
    await expect(app.count).toHaveText('The check failed');
    await expect(app.verdict).toContainText(/^Failed/);
    await expect(page.getByRole('list', { name: 'Failures' })).toContainText('C10 an answer is missing');
  }
});
