// A link, a reload and Back open what was on screen, whatever the engine is doing.
import { expect, type Playground, test } from './playground.ts';
import { FAMILY } from './programs.ts';
import { copyLink, linkTo, openTab, setLimit, writeProof } from './screen.ts';

const COUNTER = ':- dynamic n/1.\n';
/** It takes more memory than the tighter limits allow. */
const HEAVY = 'big(X) :- \\+ \\+ functor(_, f, 40000000), member(X, [first, done]).';

const turns = (app: Playground) => app.region('Transcript').getByRole('listitem');
const whyNotBox = (app: Playground) => app.page.getByRole('textbox', { name: 'Why not' });

test('a link holds the view, the step, Fold, Limits and the title, though the text was edited', async ({
  app,
  elsewhere,
  page,
}) => {
  await app.open();
  await app.ask('queens(6, C)');
  await expect(app.pager).toContainText('1 of');
  await app.press('Next answer');
  await expect(app.answer).toHaveText('queens(6, [3, 6, 2, 5, 1, 4])');
  await app.checked();
  await page.getByRole('slider', { name: 'Step' }).fill('2');
  await page.getByRole('checkbox', { name: 'arithmetic' }).check();
  await app.choose('Table');
  await setLimit(app, /^Depth/, '900');
  await app.editor.press('ControlOrMeta+End');
  await page.keyboard.insertText('\n# a note');
  await expect(app.verdict).toContainText('before your edit');

  const link = await copyLink(app);
  await expect(app.region('Messages')).toContainText('run again');
  await elsewhere.open(link);
  await page.reload();
  for (const end of [elsewhere, app]) {
    await expect(end.step).toContainText('Step 2');
    await expect(end.answer).toHaveText('queens(6, [3, 6, 2, 5, 1, 4])');
    await expect(end.page).toHaveTitle(/^Eight queens/);
    await expect(end.page.getByRole('radio', { name: 'Table' })).toBeChecked();
    await expect(end.page.getByRole('checkbox', { name: 'arithmetic' })).toBeChecked();
    await end.press('Limits');
    await expect(end.page.getByRole('spinbutton', { name: /^Depth/ })).toHaveValue('900');
  }
});

test('a link holds the tab, with its goal, event or document', async ({ app, elsewhere }) => {
  await app.open(linkTo({ program: FAMILY, goal: 'parent(ada, X), write(X)' }));
  await expect(openTab(app)).toContainText('Output');
  await app.showTab('Proof');
  await elsewhere.open(await copyLink(app));
  await expect(openTab(elsewhere)).toHaveText('Proof');

  await app.showTab('Why not');
  await whyNotBox(app).fill('grandparent(ada, ed)');
  await app.press('Explain');
  await elsewhere.page.goto(await copyLink(app));
  await expect(elsewhere.region('Explanation')).toContainText('parent(bo, ed)');
  await expect(whyNotBox(elsewhere)).toHaveValue('grandparent(ada, ed)');

  await app.showTab('Search');
  await app.press('Skip to an answer');
  await expect(app.region('Current moment')).toContainText('1 answer');
  await elsewhere.page.goto(await copyLink(app));
  await expect(elsewhere.region('Current moment')).toHaveText(
    (await app.region('Current moment').textContent()) ?? '',
  );

  await app.showTab('Check a proof');
  await writeProof(app, 'parent(ada, ed).');
  await app.press('Check');
  await expect(app.verdict).toContainText('Failed');
  await elsewhere.page.goto(await copyLink(app));
  await expect(elsewhere.verdict).toContainText(/Failed.*It claims parent\(ada, ed\)/);
});

test('a link stops at the tighter limits and offers to go on, while a reload of one’s own run does not', async ({
  app,
  page,
}) => {
  const dialogue = [
    { goal: 'assertz(n(1))', answers: 1, effects: 1, until: 'end' },
    { goal: 'big(X)', answers: 2, listed: 2, until: 'end' },
    { goal: 'assertz(n(2))', answers: 1, effects: 1, until: 'end' },
  ];
  const link = linkTo({
    program: COUNTER + HEAVY,
    goal: 'n(X)',
    dialogue,
    turn: 1,
    answer: 1,
    tab: 'output',
  });
  await page.goto(app.site + link);
  await expect(app.progress).toContainText(/limit reached.*tighter limits/);
  await expect(turns(app).last()).toContainText('Not run yet');
  await page.reload();
  await expect(app.progress).toContainText(/limit reached.*tighter limits/);
  await app.press('Go on');
  await expect(app.answer).toHaveText('big(done)');
  await expect(turns(app).last()).toContainText('true');
  await app.ask('findall(X, n(X), L)');
  await expect(turns(app).last()).toContainText('L = [1, 2]');
  await page.reload();
  await expect(turns(app).last()).toContainText('L = [1, 2]');
});

test('Stop, while a dialogue is run again, loses none of its goals', async ({ app, page }) => {
  const dialogue = [
    { goal: 'sleep(3), assertz(n(1))', answers: 1, effects: 1, until: 'end' },
    { goal: 'n(X)', answers: 1, until: 'end' },
  ];
  await page.goto(app.site + linkTo({ program: COUNTER, goal: 'n(X)', dialogue }));
  await app.press('Stop');
  await expect(turns(app)).toHaveText([/Stopped/, /Not run yet/]);
  await page.reload();
  await app.press('Stop');
  await app.ask('true');
  await expect(turns(app)).toHaveText([/Stopped/, /Not run yet/, /true.*true/]);
  await app.press('Go on');
  await expect(turns(app)).toHaveText([/true/, /X = 1/, /true.*true/]);
});

test('nothing that is done while the engine loads, or fails to, loses a link', async ({
  app,
  page,
  context,
}) => {
  const link = linkTo({ program: FAMILY, goal: 'parent(bo, X)', answer: 1, step: 0 });
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await context.route('**/engine-*.wasm', (route) => held.then(() => route.abort()));
  await page.goto(app.site + link);
  await expect(app.editor).toContainText('parent(bo, di).');
  await expect(app.goal).toHaveValue('parent(bo, X)');
  const shared = await copyLink(app);
  await app.editor.press('ControlOrMeta+End');
  await page.keyboard.type('%');
  release();
  await expect(app.progress).toContainText('could not be loaded');
  await app.press('Run');
  await expect(app.progress).toContainText('could not be loaded');

  await context.unroute('**/engine-*.wasm');
  await page.reload();
  await expect(app.answer).toHaveText('parent(bo, di)');
  await expect(app.step).toContainText('Step 1');
  await page.goto(shared);
  await expect(app.editor).not.toContainText('%');
  await expect(app.step).toContainText(/Step 1.*parent\(bo, di\)/);
});

test('the clipboard is written during the click, as Safari demands', async ({ app, page }) => {
  await page.addInitScript(() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    const refuse = () => Promise.reject(new DOMException('outside the click', 'NotAllowedError'));
    navigator.clipboard.write = (items) => (window.event?.type === 'click' ? write(items) : refuse());
  });
  await app.open();
  expect(await copyLink(app)).toBe(page.url());
  await expect(app.region('Messages')).toContainText('Link copied');
});

test('the address never stands for another screen, and Back returns to the one that was left', async ({
  app,
  elsewhere,
  page,
}) => {
  await app.open();
  await app.press('Last step');
  await page.getByRole('button', { name: /^Examples and drafts/ }).click();
  await page.keyboard.type('zebra');
  await page.keyboard.press('Enter');
  await app.write(FAMILY);
  await app.ask('parent(ada, X)');
  await expect(app.answer).toHaveText('parent(ada, bo)');
  await page.goBack();
  await expect(app.step).toContainText('Step 153');

  const first = await app.share();
  await app.ask('once(queens(4, C))');
  await app.expectQueens(2, 4, 1, 3);
  await expect(page).not.toHaveURL(first);
  await expect(async () => {
    await elsewhere.page.goto(page.url());
    await expect(elsewhere.goal).toHaveValue('once(queens(4, C))', { timeout: 2000 });
  }).toPass();
  await elsewhere.expectQueens(2, 4, 1, 3);

  await page.goForward();
  await expect(app.answer).toHaveText('parent(ada, bo)');
  await app.share();
  await app.ask('parent(bo, X)');
  await expect(page).toHaveURL(app.site);

  await page.goto('about:blank');
  await page.goto(`${app.site}#v2=future`);
  await expect(app.alert).toContainText('newer version');
  await app.checked();
  await expect(page).toHaveURL(/#v2=future$/);
  await page.goto(first.slice(0, -9));
  await expect(app.alert).toHaveText(/damaged/);
  await page.goto(`${first}>`);
  await expect(app.step).toContainText('Step 153');
  await expect(app.alert).toHaveCount(0);
});
