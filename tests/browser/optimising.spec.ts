import { expect, type Playground, test } from './playground.ts';

/** Nobody waits for the end of `hard`: it has to show that forty pigeons need more than thirty-nine holes. */
const PIGEONS = `:- use_module(library(clpfd)).
:- dynamic(seen/1).
apart([]).
apart([X|Xs]) :- maplist(#\\=(X), Xs), apart(Xs).
pigeons(Top, All) :- length(Xs, 40), append(Xs, [Top], All), All ins 1..60, apart(Xs), maplist(#>=(Top), Xs).
hard(Top) :- pigeons(Top, All), once(labeling([min(Top)], All)).
`;
const CAVEAT = 'Not known to be the best';

const chartOf = (app: Playground) => app.page.getByRole('listbox', { name: /^Gantt chart/ });
const transcriptOf = (app: Playground) => app.page.locator('.turn').last();

async function stopAtBest(app: Playground): Promise<void> {
  await expect(app.progress).toContainText(/best so far \d+, bound \d+/);
  await app.press('Stop');
}

test('Stop keeps the best schedule so far, and nothing calls it checked or failed', async ({ app }) => {
  await app.open('#example=workshop');
  await expect(app.count).toHaveText('The best possible');
  await app.ask('rush(20, Tasks, End)');
  await expect(app.region('Answer')).toContainText(/Best so far\d+None is below\d+/);
  await stopAtBest(app);
  await expect(app.progress).toContainText('1 answer, stopped at the best so far');
  await expect(chartOf(app).getByRole('option')).toHaveCount(400);
  await expect(app.count).toHaveText(CAVEAT);
  await expect(transcriptOf(app)).toContainText(/Not known to be the best.*no solution has less than \d+/);
  await expect(app.verdict).toContainText('A solution, from an unfinished search');
  await expect(app.verdict).not.toContainText(/checked|failed/i);
  await expect(app.button('Stop')).toBeDisabled();
});

test('the mark goes with the table, the proof and a link, which finds the solution anew', async ({
  app,
  elsewhere,
}) => {
  await app.run(PIGEONS, 'hard(Top)');
  await stopAtBest(app);
  await expect(app.answer).toHaveText('hard(40)');
  await app.choose('Table');
  expect((await app.download('Download the table as CSV')).text).toContain(`40,"${CAVEAT}.`);
  await app.showTab('Check a proof');
  await app.press('Check');
  await expect(app.verdict).toContainText(/unfinished search.*The document below/);
  expect((await app.download('Proof')).text).toContain(`% ${CAVEAT}.`);
  await app.showTab('Proof');

  await elsewhere.page.goto(await app.share());
  await expect(elsewhere.answer).toHaveText('hard(40)');
  await expect(elsewhere.count).toHaveText(CAVEAT);
  await app.page.reload();
  await expect(app.progress).toContainText('stopped at the best so far');
  await app.ask('X = 1');
  await app.checked();
  await expect(app.count).not.toHaveText(CAVEAT);
});

test('with no answer, Stop still says what the best was, and changes nothing', async ({ app }) => {
  await app.run(PIGEONS, 'hard(Top), assertz(seen(Top))');
  await stopAtBest(app);
  await expect(app.region('The best so far')).toContainText(
    /best value found is 40.*change something.*39, 40/,
  );
  await app.ask('seen(Top)');
  await expect(app.progress).toContainText('No answers');

  await app.ask('findall(Top, hard(Top), Tops)');
  await stopAtBest(app);
  await expect(app.progress).toContainText('No answers, stopped');
  await expect(transcriptOf(app)).toContainText('The best value found is 40');
  await app.press('All answers');
  await stopAtBest(app);
});

test('the limit on inferences keeps the best solution too', async ({ app, page }) => {
  await app.open();
  await app.press('Limits');
  await page.getByRole('spinbutton', { name: /^Inferences/ }).fill('100000');
  await app.press('Done');
  await app.write(PIGEONS);
  await app.ask('hard(Top)');
  await expect(app.progress).toContainText('1 answer, limit reached');
  await expect(app.count).toHaveText(CAVEAT);
  await expect(app.verdict).toContainText('unfinished search');
});

test('a Gantt chart is read with the keyboard, and its lanes and names swap', async ({ app, page }) => {
  await app.open('#example=workshop');
  const chart = chartOf(app);
  await expect(chart).toHaveAccessibleName('Gantt chart. 12 tasks, done by 13.');
  await expect(chart.getByRole('group', { name: 'saw' }).getByRole('option')).toHaveCount(4);
  await chart.press('Home');
  await chart.press('ArrowRight');
  await chart.press('ArrowDown');
  await expect(chart.getByRole('option', { selected: true })).toHaveAccessibleName(/^drill: \w+, from/);
  await chart.press('Enter');
  await expect(app.step).toContainText('labeling');
  await app.press('Swap rows and columns');
  await expect(chart.getByRole('group', { name: 'stool' })).toContainText('drill');
  await app.showTab('Search');
  await app.press('Skip to an answer');
  await expect(page.locator('.gantt-caption')).not.toContainText('to go');
});

test('a Gantt chart of 500 tasks with long names scrolls on a narrow screen', async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await app.run(
    "task(task(S, 2, E, 1, Name)) :- between(1, 500, N), S is N - 9, E is S + 2, format(atom(Name), '<b>~`xt~60|~d', [N]).",
    'findall(T, task(T), Tasks)',
  );
  const chart = chartOf(app);
  await expect(chart.getByRole('option').first()).toHaveAccessibleName(/^<b>x+1, from -8 to -6, demand 1$/);
  await chart.scrollIntoViewIfNeeded();
  await chart.press('End');
  await expect(chart.getByRole('option', { name: /x500,/ })).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
