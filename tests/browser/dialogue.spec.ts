import { expect, type Playground, test } from './playground.ts';

const PUB = ':- dynamic likes/2.\nlikes(mary, wine).\ndrink(wine). drink(beer). drink(water).\n';
const GAME = `
game(Tries) :- random_between(7, 7, Secret), assertz(played), guess(Secret, 1, Tries).
guess(Secret, N, Tries) :-
    write('Guess: '), read(Guess),
    (   Guess =:= Secret -> Tries = N
    ;   ( Guess < Secret -> writeln(higher) ; writeln(lower) ), M is N + 1, guess(Secret, M, Tries)
    ).
`;

const lastTurn = (app: Playground) => app.region('Transcript').getByRole('listitem').last();
const database = (app: Playground) => app.page.getByRole('status', { name: 'Database' });
const input = (app: Playground) => app.page.getByRole('textbox', { name: 'Input' });

async function say(app: Playground, goal: string, reply: string | RegExp): Promise<void> {
  await app.goal.fill(goal);
  await app.goal.press('Enter');
  await expect(lastTurn(app)).toContainText(reply);
}

async function type(app: Playground, line: string): Promise<void> {
  await input(app).fill(line);
  await input(app).press('Enter');
}

test('a textbook session', async ({ app, page }) => {
  await app.run(PUB, 'X = f(Y), Y = 2');
  await expect(lastTurn(app)).toContainText('X = f(2), Y = 2');
  await say(app, 'assertz(likes(john, beer)).', 'true');
  await expect(database(app)).toHaveText('The database has changed: likes/2 has 2 clauses.');
  await say(app, 'likes(john, X', /expected/i);
  await say(app, 'X is 1 / 0.', /zero/);
  await say(app, '[pub].', 'needs no loading');
  await say(app, 'likes(Who, What).', 'Who = mary, What = wine');
  await expect(lastTurn(app)).not.toContainText('john');
  await say(app, ';', 'Who = john, What = beer');
  await expect(app.answer).toHaveText('likes(john, beer)');
  await expect(app.verdict).toContainText('Checked with obligations');
  await say(app, 'retract(likes(Who, _)).', 'Who = mary');
  await say(app, 'likes(mary, _).', 'false');
  await expect(database(app)).toContainText('likes/2 has 1 clause');

  await app.goal.press('ArrowUp');
  await expect(app.goal).toHaveValue('retract(likes(Who, _)).');
  await app.goal.press('ArrowUp');
  await app.goal.press('ArrowDown');
  await app.goal.press('ArrowDown');
  await expect(app.goal).toHaveValue('likes(mary, _).');

  await page.getByRole('button', { name: 'Who = mary, What = wine' }).click();
  await expect(app.answer).toHaveText('likes(mary, wine)');
  await expect(app.tree).toContainText('likes(mary, wine)');

  await app.press('Reset');
  await say(app, 'likes(Who, _).', 'Who = mary');
  await expect(app.progress).toContainText('1 answer, no more answers');
});

test('changing the program resets the database, and says so', async ({ app }) => {
  await app.run(PUB, 'assertz(likes(john, beer))');
  await expect(database(app)).toContainText('has changed');
  await app.write(`${PUB}drink(tea).`);
  await expect(database(app)).toContainText('the next goal resets the database');
  await say(app, 'likes(john, X)', 'false');
  await expect(lastTurn(app)).toContainText('The program changed, so the database was reset.');
});

test('an earlier answer opens its board and its verdict', async ({ app, page }) => {
  await app.open();
  await say(app, 'once(queens(4, Small))', 'Small = [2, 4, 1, 3]');
  await app.expectQueens(2, 4, 1, 3);
  await page.getByRole('button', { name: /^Board = \[1, 5, 8/ }).click();
  await app.expectQueens(1, 5, 8, 6, 3, 7, 2, 4);
  await app.checked();
});

test('a guessing game, shared in the middle and proved with what was typed', async ({ app, elsewhere }) => {
  await app.run(GAME, 'game(Tries)');
  await expect(input(app)).toBeFocused();
  await expect(input(app)).toHaveAccessibleDescription('Guess:');
  await type(app, '5.');
  await expect(lastTurn(app)).toContainText('Guess: 5. higher');
  await elsewhere.page.goto(await app.share());
  await expect(lastTurn(elsewhere)).toContainText('Guess: 5. higher');
  await type(elsewhere, '9.');
  await expect(lastTurn(elsewhere)).toContainText('lower');
  await type(elsewhere, '7.');
  await expect(lastTurn(elsewhere)).toContainText('Tries = 3');
  await expect(elsewhere.goal).toBeFocused();
  await elsewhere.showTab('Proof');
  await expect(elsewhere.tree).toContainText('read(5)');
  await expect(elsewhere.verdict).toContainText('Checked with obligations');
});

test('Stop works while input is awaited, and keeps the transcript and the database', async ({ app }) => {
  await app.run(GAME, 'game(Tries)');
  await type(app, '5.');
  await expect(app.progress).toContainText('Waiting for input');
  await app.press('Stop');
  await expect(input(app)).toBeHidden();
  await expect(lastTurn(app)).toContainText(/higher.*Stopped/s);
  await say(app, 'played', 'true');
});

test('a menu that reads on past the end of its input is ended', async ({ app }) => {
  await app.run("menu :- repeat, writeln('1. Quit'), read(Choice), Choice == 1, !.", 'menu');
  await app.press('End input');
  await expect(lastTurn(app)).toContainText('has ended, and is still being read');
});

test('a link and a reload open the dialogue at the same point', async ({ app, elsewhere, page }) => {
  await app.run(PUB, 'assertz(likes(john, beer))');
  await say(app, 'likes(Who, _)', 'Who = mary');
  await app.press('More');
  await say(app, 'retract(likes(Who, _))', 'Who = mary');
  await say(app, 'repeat, fail', 'repeat');
  await app.press('Stop');
  await page.getByRole('button', { name: 'Who = john' }).click();
  await expect(app.answer).toHaveText('likes(john, beer)');
  await elsewhere.open(await app.share());
  await expect(elsewhere.answer).toHaveText('likes(john, beer)');
  await expect(lastTurn(elsewhere)).toContainText('Stopped');
  await say(elsewhere, 'findall(_P, likes(_P, _), All)', 'All = [john]');
  await elsewhere.page.waitForFunction(() => history.state?.dialogue?.length === 5);
  await elsewhere.page.reload();
  await expect(lastTurn(elsewhere)).toContainText('All = [john]');
});

test('trace leads to the Search tab', async ({ app, page }) => {
  await app.run(PUB, 'trace');
  await expect(database(app)).toContainText('Tracing is on');
  await say(app, 'drink(beer)', /Call:.*drink\(beer\)/);
  await expect(page.getByRole('tab', { name: 'Search' })).toHaveAttribute('aria-selected', 'true');
});

test('a file that the program writes can be downloaded', async ({ app }) => {
  await app.run('save :- tell(\'out/notes.txt\'), writeln("<b>é</b>"), told.', 'save');
  expect(await app.download('out/notes.txt')).toEqual({ name: 'notes.txt', text: '<b>é</b>\n' });
});
