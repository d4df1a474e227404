// Playwright drives only its own build of Firefox, so the installed one is driven by Puppeteer.
import { launch, type Page } from 'puppeteer-core';
import { firefoxPath } from './browsers.mjs';
import { heldSite, isStarter } from './held-site.ts';
import { expect, test } from './playground.ts';

const textOf = (page: Page, label: string) =>
  expect.poll(() =>
    page.evaluate((name) => document.querySelector(`[aria-label="${name}"]`)?.textContent ?? '', label),
  );

const press = (page: Page, name: string) =>
  page.locator(`::-p-xpath(//button[normalize-space()="${name}"])`).click();

async function typeOver(page: Page, selector: string, text: string): Promise<void> {
  await page.focus(selector);
  await page.keyboard.down('Control');
  await page.keyboard.press('a');
  await page.keyboard.up('Control');
  await page.keyboard.type(text);
}

const ask = (page: Page, goal: string) => typeOver(page, '.goal-bar input', `${goal}\n`);

/** The page's file input answers itself, in place of the system's chooser. */
async function openFiles(page: Page, files: Record<string, string>): Promise<void> {
  await page.evaluate((entries) => {
    HTMLInputElement.prototype.click = function (this: HTMLInputElement) {
      const chosen = new DataTransfer();
      for (const [name, text] of entries) chosen.items.add(new File([text], name));
      this.files = chosen.files;
      this.dispatchEvent(new Event('change'));
    };
  }, Object.entries(files));
  await press(page, 'Open');
}

test('Firefox runs, steps, checks, shares, keeps an edit and opens files', async ({ site }) => {
  test.slow();
  const browser = await launch({ browser: 'firefox', executablePath: firefoxPath(), timeout: 120_000 });
  const faults: string[] = [];
  const open = async (page: Page, address: string, width: number) => {
    page.on('pageerror', (error) => faults.push(String(error)));
    page.setDefaultTimeout(120_000);
    await page.setViewport({ width, height: 900 });
    await page.goto(address);
    return page;
  };
  try {
    const page = await open(await browser.newPage(), site, 1440);

    await test.step('run and step', async () => {
      await textOf(page, 'Verdict').toMatch(/^Checked.*153 steps/);
      expect(await page.$$('.queen')).toHaveLength(8);
      expect(await page.$eval('.cm-scroller', (editor) => getComputedStyle(editor).display)).toBe('flex');
      await ask(page, 'queens(6, Board)');
      await textOf(page, 'Count checked').toBe('All 4 answers, checked');
      await press(page, 'Next step');
      await textOf(page, 'Current step').toContain('Step 1');
      await page.keyboard.press('ArrowRight');
      await textOf(page, 'Current step').toContain('Step 2');
    });

    await test.step('share, and open in one column', async () => {
      await press(page, 'Share');
      await expect.poll(() => page.evaluate(() => location.hash)).toMatch(/^#v\d+=/);
      const profile = await browser.createBrowserContext();
      const other = await open(await profile.newPage(), await page.evaluate(() => location.href), 390);
      await textOf(other, 'Current answer').toBe('queens(6, [2, 4, 6, 1, 3, 5])');
      await textOf(other, 'Current step').toContain('Step 2');
      const step = await other.$('[aria-label="Current step"]');
      await expect.poll(() => step?.isIntersectingViewport({ threshold: 0.9 })).toBe(true);
      expect(await other.$eval('html', (root) => root.scrollWidth - root.clientWidth)).toBe(0);
      await profile.close();
      await page.bringToFront();
    });

    await test.step('check a proof', async () => {
      await press(page, 'Check a proof');
      await textOf(page, 'Proof document').toContain('clause(1,');
      await press(page, 'Check');
      await textOf(page, 'Verdict').toMatch(/^Checked.*document/);
      await typeOver(page, '[aria-label="Proof document"]', 'queens(1, [2])');
      await press(page, 'Check');
      await textOf(page, 'Verdict').toMatch(/^Failed/);
      await press(page, 'Proof');
    });

    await test.step('open a second file', async () => {
      await openFiles(page, { 'main.pl': ":- include('facts.pl').\n", 'facts.pl': 'parent(ada, bo).\n' });
      await textOf(page, 'Open files').toContain('facts.pl');
      await page.click('dialog .button-primary');
      await textOf(page, 'Program').toContain('include');
      await ask(page, 'parent(ada, Who)');
      await textOf(page, 'Current answer').toBe('parent(ada, bo)');
      await textOf(page, 'Verdict').toMatch(/^Checked/);
    });

    await test.step('edit and reload', async () => {
      await typeOver(page, '[aria-label="Program"]', 'kept(42).');
      await ask(page, 'kept(N)');
      await textOf(page, 'Current answer').toBe('kept(42)');
      await page.reload();
      await textOf(page, 'Program').toBe('kept(42).');
      await textOf(page, 'Current answer').toBe('kept(42)');
    });
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});

test('Firefox gives a verdict by the starters, moves to the whole modules, and then works offline', async () => {
  test.slow();
  const site = await heldSite();
  const browser = await launch({ browser: 'firefox', executablePath: firefoxPath(), timeout: 120_000 });
  try {
    const page = await browser.newPage();
    await page.goto(site.url);
    await textOf(page, 'Verdict').toMatch(/^Checked.*153 steps/);
    await ask(page, 'is_(X, pow(7, 40))');
    await textOf(page, 'Progress').toContain('Loading the rest of the engine');
    site.send();
    await textOf(page, 'Current answer').toContain('6366805760909027985741435139224001');
    await textOf(page, 'Verdict').toMatch(/^Checked/);
    // The preload is used, and not fetched again.
    const starters = site.requested.filter(isStarter);
    expect(starters).toEqual([...new Set(starters)]);

    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');
    site.close();
    await page.goto(`${site.url}index.html#example=sudoku`);
    await textOf(page, 'Verdict').toMatch(/^Checked/);
  } finally {
    await browser.close();
    site.close();
  }
});
