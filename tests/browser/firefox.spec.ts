import { launch } from 'puppeteer-core';
import { firefoxPath } from './browsers.mjs';
import { expect, test } from './playground.ts';

test('Firefox solves, draws, checks and steps through queens', async ({ site }) => {
  const browser = await launch({ browser: 'firefox', executablePath: firefoxPath(), timeout: 120_000 });
  try {
    const page = await browser.newPage();
    const text = (label: string) => () =>
      page.evaluate((name) => document.querySelector(`[aria-label="${name}"]`)?.textContent, label);
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(site, { timeout: 120_000 });
    await expect.poll(text('Verdict')).toMatch(/^Checked.*153 steps/);
    expect(await page.$$('.queen')).toHaveLength(8);
    expect(await page.$eval('.cm-scroller', (editor) => getComputedStyle(editor).display)).toBe('flex');
    await page.keyboard.press('ArrowRight');
    await expect.poll(text('Current step')).toContain('Step 1');
  } finally {
    await browser.close();
  }
});
