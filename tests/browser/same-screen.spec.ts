// After any sequence of edits, runs, steps, tabs and views, the shared link and a reload show what was on screen.
// For other seeds: SEEDS=10-50 playwright test same-screen
import type { Locator } from '@playwright/test';
import { expect, Playground, test } from './playground.ts';
import { copyLink, expectScreen, linkTo, setLimit, settledScreen, writeProof } from './screen.ts';

const [FIRST = 1, LAST = FIRST] = (process.env.SEEDS ?? '1-3').split('-').map(Number);
const ROUNDS = 3;
const ACTIONS_A_ROUND = 8;

// Every proof is short enough to be drawn whole, wherever its list is scrolled to.
const PROGRAM = `:- dynamic seen/1.
:- include(people).
board([A, B, C, D]) :- 1 < 2, pair(A, B), 1 < 2, pair(D0, C0), C is 5 - C0, D is 5 - D0, A =:= 5 - D.
pair(2, 4). pair(3, 1).
elder(X, Z) :- parent(X, Y), parent(Y, Z), \\+ seen(Z).
greet(X) :- member(X, [ada, bo]), write(hello(X)), nl.
:- begin_tests(u).
test(elder) :- elder(bo, _).
:- end_tests(u).
`;
const FILES = [{ name: 'people.pl', text: 'parent(ada, bo). parent(bo, cy). parent(bo, di).\n' }];
const GOALS = [
  'board(B)',
  'board(B)',
  'elder(X, Y)',
  'elder(cy, X)',
  'greet(X)',
  'assertz(seen(cy))',
  'append(X, Y, [1, 2])',
  'parent(ada, X), X > 1',
  'elder(X',
  '',
];
const EDITS = ['% a note', 'parent2(x).', 'pair(1, 3).', 'broken(.'];

/** Mulberry32. */
function randomFrom(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % below;
  };
}

function userOf(app: Playground, seed: number, log: string[]): () => Promise<void> {
  const { page } = app;
  const random = randomFrom(seed);
  const pick = <T>(choices: T[]): T => choices[random(choices.length)] as T;
  const note = (text: string) => {
    log.push(text);
    return text;
  };
  const atRest = () => expect(app.button('Stop')).toBeDisabled();
  const named = (name: RegExp) => page.getByRole('button', { name, disabled: false });
  const showTab = (name: string) => app.showTab(name).then(atRest);

  async function clickAny(choices: Locator, times = 1): Promise<void> {
    for (let done = 0; done < times; done += 1) {
      // The last action may still be taking choices off the screen.
      await settledScreen(app, 2);
      const count = await choices.count();
      if (count === 0) return;
      const chosen = choices.nth(random(count));
      note(`click ${(await chosen.getAttribute('aria-label')) ?? (await chosen.textContent())}`);
      await chosen.click();
      await atRest();
    }
  }

  async function type(box: Locator, text: string): Promise<void> {
    if ((await box.count()) > 0) await box.fill(note(text));
  }

  const ask = () => app.ask(note(pick(GOALS)));
  const step = async () => {
    await showTab('Proof');
    await clickAny(
      app.tree.getByRole('treeitem').or(named(/^(Next|Previous|Last) step|^(Expand|Collapse) all/)),
      3,
    );
  };
  const actions: Record<string, () => Promise<unknown>> = {
    ask,
    askAgain: ask,
    step,
    stepAgain: step,
    typeGoal: () => type(app.goal, pick(GOALS)),
    async edit() {
      await page.getByRole('tablist', { name: 'Files' }).getByRole('tab').first().click();
      await app.editor.press('ControlOrMeta+End');
      await page.keyboard.insertText(`${note(pick(EDITS))}\n`);
    },
    file: () => clickAny(page.getByRole('tablist', { name: 'Files' }).getByRole('tab', { selected: false })),
    answer: () => clickAny(named(/^((Next|Previous) answer|All answers|More|The rest)$/), 2),
    earlierAnswer: () => clickAny(page.locator('.turn-answer')),
    view: () => clickAny(page.locator('.view-menu').locator('input, button'), 2),
    tab: () => clickAny(page.getByRole('tablist', { name: 'Details' }).getByRole('tab')),
    async fold() {
      await showTab('Proof');
      await clickAny(page.getByRole('checkbox'));
      await type(page.getByRole('searchbox', { name: 'Find a step' }), pick(['', 'pa', '1']));
    },
    async whyNot() {
      await showTab('Why not');
      await type(page.getByRole('textbox', { name: 'Why not' }), pick([...GOALS, 'board([1, 2, 3, 4])']));
      if (random(4) > 0) await app.press('Explain').then(atRest);
      await clickAny(page.locator('.reason'), random(2));
    },
    async search() {
      await showTab('Search');
      await clickAny(
        named(/^(Step (forward|over|back)|Skip to an answer)/).or(page.getByRole('radio', { name: 'Calls' })),
        3,
      );
    },
    async check() {
      await showTab('Check a proof');
      if (random(2) > 0) await writeProof(app, note(pick(['pair(2, 4).', '% nothing', 'step((('])));
      await clickAny(named(/^(Check|Undo my changes)$/));
    },
    async tests() {
      await showTab('Tests');
      await clickAny(named(/^(Run tests|Why not\?)$/), 2);
    },
    limit: () => setLimit(app, /^Inferences/, note(pick(['', '4', '100000']))),
    reset: () => clickAny(named(/^Reset$/), Number(random(3) === 0)),
  };
  return async () => {
    await actions[note(pick(Object.keys(actions)))]?.();
    await atRest();
  };
}

for (let seed = FIRST; seed <= LAST; seed += 1) {
  test(`a link and a reload show the same screen, for seed ${seed}`, async ({ app, page, browser }) => {
    const log: string[] = [];
    const act = userOf(app, seed, log);
    await app.open(linkTo({ program: PROGRAM, files: FILES, goal: 'board(B)' }));
    for (let round = 0; round < ROUNDS; round += 1) {
      for (let count = 0; count < ACTIONS_A_ROUND; count += 1) await act();
      const after = (what: string) => `${what}, after: ${log.join(' | ')}`;
      let screen = await settledScreen(app);
      // Results of a text that has been edited since are not kept: Share first brings them up to date.
      const isOutdated = /edited since|before your edit|has changed since/.test(screen);
      if (!isOutdated) {
        await page.reload();
        await expectScreen(app, screen, after('the reload'));
      }

      const link = await copyLink(app);
      if (isOutdated) screen = await settledScreen(app);
      else await expectScreen(app, screen, after('Share'));
      const context = await browser.newContext();
      const elsewhere = new Playground(await context.newPage(), app.site);
      await elsewhere.page.goto(link);
      await expectScreen(elsewhere, screen, after('the link'));
      await context.close();
      await app.button('Dismiss').last().click();
      log.push('share');
    }
  });
}
