import type { Page } from '@playwright/test';
import { expect, test } from './playground.ts';
import { FAMILY, RUNAWAY } from './programs.ts';
import { type Part, workersOf } from './workers.ts';

test('a damaged, oversized or unknown link says so, and the draft is kept', async ({ app, page }) => {
  await app.open();
  const link = await app.share();
  await app.write(FAMILY);
  for (const [address, message] of [
    [link.slice(0, -40), /damaged/],
    [`${app.site}#v1=${'A'.repeat(1_500_000)}`, /too (large|long)|damaged/],
    [`${app.site}#example=no-such-thing`, /no example called/],
  ] as const) {
    await page.goto(address);
    await expect(app.alert).toContainText(message);
    await expect(app.editor).toContainText('parent(bo, di).');
    await app.alert.getByRole('button', { name: 'Dismiss' }).click();
  }
  await app.ask('parent(ada, X)');
  await expect(app.answer).toHaveText('parent(ada, bo)');
});

test('a damaged link on a first visit still opens a working page', async ({ app }) => {
  await app.open('#v1=not-a-link');
  await expect(app.alert).toContainText('damaged');
});

test('a binary file is refused, and the text is kept', async ({ app }) => {
  await app.open();
  await app.upload('Open', { 'photo.pl': Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 0xff, 1, 2, 0]) });
  await expect(app.alert).toContainText('photo.pl');
  await expect(app.editor).toContainText('implied_by');
});

test('a file that is not Unicode is opened, with a warning that names the encoding', async ({ app }) => {
  await app.open();
  await app.upload('Open', { 'city.pl': Buffer.from("% Cities\ncity('Li\xe8ge').\n", 'latin1') });
  await expect(app.alert).toContainText(/city\.pl, line 2, column 9: .*windows-1252/);
  await expect(app.editor).toContainText('Liège');
});

for (const [state, breakStorage] of Object.entries({
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  },
  disabled: () => {
    const get = () => {
      throw new DOMException('denied', 'SecurityError');
    };
    Object.defineProperty(window, 'localStorage', { get });
  },
})) {
  test(`with storage ${state}, the page says so and keeps the draft in memory`, async ({ app, page }) => {
    await page.addInitScript(breakStorage);
    await app.run(FAMILY, 'parent(ada, X)');
    await expect(app.answer).toHaveText('parent(ada, bo)');
    await expect(app.alert).toContainText('storage is full or turned off');
    await page.goto(`${app.site}#example=queens`);
    await expect(app.editor).toContainText('implied_by');
    await page.goBack();
    await expect(app.editor).toContainText('parent(bo, di).');
  });
}

/** Makes the next slice trap, or never return, in each worker that now holds this part. Every slice reads the clock. */
async function breakWorkers(page: Page, fault: 'trap' | 'hang', part: Part = 'engine'): Promise<void> {
  const sabotage = (how: string) => {
    Date.now = performance.now = () => {
      while (how === 'hang');
      throw new WebAssembly.RuntimeError('unreachable');
    };
  };
  await Promise.all(workersOf(page, part).map((worker) => worker.evaluate(sabotage, fault)));
}

test('a crashed worker is reported and replaced, and its answers are found again', async ({ app, page }) => {
  await app.run(RUNAWAY, 'item(X)');
  await app.press('All answers');
  await expect(app.progress).toContainText('Searching: 2 answers');
  await app.checked();
  await breakWorkers(page, 'trap');
  await expect(app.progress).toContainText('The engine crashed');
  await app.press('Next answer');
  await expect(app.answer).toHaveText('item(second)');
  await expect(app.editor).toContainText('repeat, fail');
  await app.ask('once(item(X))');
  await expect(app.answer).toHaveText('once(item(first))');
});

test('Stop ends a slice that does not return, and keeps the answers', async ({ app, page }) => {
  await app.run(RUNAWAY, 'item(X)');
  await app.press('All answers');
  await expect(app.progress).toContainText('Searching: 2 answers');
  await app.checked();
  await breakWorkers(page, 'hang');
  const replaced = page.waitForEvent('worker');
  await app.press('Stop');
  await expect(app.progress).toContainText('2 answers, stopped');
  await replaced;
  await app.press('Next answer');
  await expect(app.answer).toHaveText('item(second)');
  await app.checked();
});

test('a checker that crashes, or that Stop has to end, gives no verdict and is replaced', async ({
  app,
  page,
}) => {
  await app.run('item(first). item(second).', 'item(X)');
  await expect(app.count).toHaveText('All 2 answers, checked');
  await breakWorkers(page, 'trap', 'checker');
  await app.press('Next answer');
  await expect(app.verdict).toContainText(/^No verdict The checker crashed/);
  await app.press('Previous answer');
  await app.checked();
  await breakWorkers(page, 'hang', 'checker');
  await app.ask('item(second)');
  await expect(app.tree).toContainText('item(second)');
  await app.press('Stop');
  await expect(app.verdict).toContainText(/^No verdict Stopped/);
  await app.ask('item(first)');
  await app.checked();
});

test('endless recursion reaches the memory limit, and the next run works', async ({ app, page }) => {
  await app.open();
  await app.press('Limits');
  await page.getByRole('spinbutton', { name: /^Memory/ }).fill('16');
  await app.press('Done');
  await app.write('deep(N) :- deep(s(N)), fail.\nflat.');
  await app.ask('deep(0)');
  await expect(app.progress).toContainText(/limit reached.*memory/);
  await app.ask('flat');
  await app.checked();
  await app.write('fact(p)\na = [1]\nfor i in range(18):\n    a = [*a, *a]\n');
  await app.choose('Rules');
  await app.ask('p');
  await expect(page.getByRole('main')).toContainText(
    'Loading the program reached the memory limit of 16 MiB',
  );
});

test('a link to a runaway program ends at a limit', async ({ app, elsewhere }) => {
  await app.run('spin :- spin.', 'spin');
  await expect(app.page.getByRole('radio', { name: 'Prolog' })).toBeChecked();
  await app.press('Stop');
  await elsewhere.page.goto(await app.share());
  await expect(elsewhere.progress).toContainText(/limit reached.*tighter limits/);
});

test('programs, atoms and output are shown as text, never as markup', async ({ app, page }) => {
  const markup = '<b id="injected">bold</b>';
  await app.run(`p('${markup}').\nq(X) :- p(X), write(X).`, 'q(X)');
  await expect(app.answer).toContainText(markup);
  await expect(app.region('What the program wrote')).toHaveText(markup);
  await app.showTab('Proof');
  await app.press('First step');
  await expect(app.step).toContainText(markup);
  await expect(page.locator('#injected')).toHaveCount(0);
});

test('the security policy forbids inline scripts', async ({ elsewhere }) => {
  await elsewhere.open();
  const title = await elsewhere.page.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
    return document.title;
  });
  expect(title).toContain('Hornbook');
});
