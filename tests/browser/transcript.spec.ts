// The dialogue beside the rest of the page: the tabs, the keyboard, reloads and a lost worker.
import { expect, type Playground, test } from './playground.ts';
import { openTab } from './screen.ts';
import { workersOf } from './workers.ts';

const PUB = ':- dynamic likes/2.\nlikes(mary, wine).\n';

const lastTurn = (app: Playground) => app.region('Transcript').getByRole('listitem').last();

async function say(app: Playground, goal: string, reply: string | RegExp): Promise<void> {
  await app.goal.fill(goal);
  await app.goal.press('Enter');
  await expect(lastTurn(app)).toContainText(reply);
}

async function begin(app: Playground, program: string, goal: string, reply: string): Promise<void> {
  await app.run(program, goal);
  await expect(lastTurn(app)).toContainText(reply);
}

test('a reload in the middle of an endless goal keeps the database', async ({ app, page }) => {
  await begin(app, PUB, 'assertz(likes(john, beer))', 'true');
  await say(app, 'repeat, fail', 'repeat');
  await page.waitForFunction(() => history.state?.dialogue?.length === 2);
  await page.reload();
  await expect(lastTurn(app)).toContainText('Stopped');
  await say(app, 'likes(john, What)', 'What = beer');
});

test('a reload after Reset does not bring back the goals of the link', async ({ app, page }) => {
  await begin(app, PUB, 'assertz(likes(john, beer))', 'true');
  await app.share();
  await app.press('Reset');
  await say(app, 'likes(john, What)', 'false');
  await page.reload();
  await expect(lastTurn(app)).toContainText('false');
});

test('a goal is checked as it was read, whatever the goal box now holds', async ({ app }) => {
  await begin(app, PUB, 'op(700, xfx, likes)', 'true');
  await say(app, 'mary likes What', 'What = wine');
  await expect(app.verdict).toContainText('rests on what earlier goals changed');
  await app.goal.fill('true');
  await app.showTab('Check a proof');
  await app.press('Check');
  await expect(app.verdict).toContainText('Checked');
  await expect(app.verdict).not.toContainText('Count');
});

test('the Output tab gives way when a goal writes nothing', async ({ app }) => {
  await begin(app, PUB, 'listing(likes)', 'true');
  await expect(openTab(app)).toContainText('Output');
  await say(app, 'likes(sue, _)', 'false');
  await expect(openTab(app)).toHaveText('Why not');
  await say(app, 'X is foo + 1', 'is/2: ');
});

test('a program that halts as it starts says that the goal was not asked', async ({ app }) => {
  await begin(app, `${PUB}:- initialization(halt).`, 'likes(Who, _)', 'the goal was not asked');
  await app.write(PUB);
  await say(app, 'halt', /status 0\.\s*$/);
});

test('lines that are typed while the program works are not lost', async ({ app, page }) => {
  await app.run('three(L) :- findall(X, (between(1, 3, _), read(X), sleep(0.4)), L).', 'three(L)');
  await expect(page.getByRole('textbox', { name: 'Input' })).toBeFocused();
  await page.keyboard.type('a.\nb.\nc.');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(lastTurn(app)).toContainText('L = [a, b, c]');
  await expect(app.goal).toBeFocused();
});

test('the keyboard stays on More, and goes to the goal when its button goes', async ({ app, page }) => {
  await begin(app, PUB, 'member(X, [1, 2, 3]), write(x)', 'X = 1');
  await app.button('More').focus();
  for (const answer of ['X = 2', 'X = 3']) {
    await page.keyboard.press('Enter');
    await expect(lastTurn(app)).toContainText(answer);
  }
  await page.keyboard.press('Enter');
  await expect(app.goal).toBeFocused();
  await page.keyboard.press('ArrowUp');
  await expect(app.goal).toHaveValue('once(queens(8, Board))');
  await app.button('Reset').press('Enter');
  await expect(app.goal).toBeFocused();
});

test('a test is explained with the database that it had', async ({ app }) => {
  const program = `${PUB}:- begin_tests(u).\ntest(beer) :- likes(john, beer).\n:- end_tests(u).\n`;
  await begin(app, program, 'assertz(likes(john, beer))', 'true');
  await app.showTab('Tests');
  await app.press('Run tests');
  await app.press('Why not?');
  await expect(app.region('Explanation')).toContainText('likes(john, beer)');
});

test('a link holds an opened file that only a goal names', async ({ app, elsewhere }) => {
  await begin(app, PUB, 'likes(mary, _)', 'true');
  await app.upload('Open', { 'prices.csv': 'wine,4\n', 'private.csv': 'a,b\n' });
  await expect(app.page.getByRole('tab', { name: 'prices.csv' })).toBeVisible();
  await say(app, "csv_read_file('prices.csv', Rows)", 'row(wine, 4)');
  await elsewhere.page.goto(await app.share());
  await expect(lastTurn(elsewhere)).toContainText('row(wine, 4)');
  await expect(elsewhere.page.getByRole('tab', { name: 'private.csv' })).toHaveCount(0);
});

test('a count is checked in full after its worker was lost', async ({ app, page }) => {
  await begin(app, PUB, 'member(X, [1, 2]), X < 2', 'X = 1');
  await expect(app.count).toHaveText('The only answer');
  await say(app, 'assertz(likes(john, beer))', 'true');
  await expect(app.count).toHaveText('Count not checked');
  const trap = () => {
    performance.now = Date.now = () => {
      throw new WebAssembly.RuntimeError('unreachable');
    };
  };
  await Promise.all(workersOf(page, 'engine').map((worker) => worker.evaluate(trap)));
  await say(app, 'true', 'crashed');
  await say(app, 'likes(john, What)', 'What = beer');
  await expect(app.count).toHaveText('Count not checked');
  await page.getByRole('button', { name: 'X = 1' }).click();
  await expect(app.count).toHaveText('The only answer');
});
