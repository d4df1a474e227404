import { expect, test } from './playground.ts';

test('Tab indents for a writer, and never traps the keyboard', async ({ app, page }) => {
  await app.open();
  await page.getByRole('button', { name: /^Examples and drafts/ }).click();
  await app.press('New program');
  await expect(app.editor).toBeFocused();
  await app.goal.fill('kept');
  await app.editor.click();
  await page.keyboard.type('1');
  await page.keyboard.press('Tab');
  await page.keyboard.type('2');
  await expect.poll(() => app.editor.textContent()).toMatch(/^1 {3}2$/);
  await expect(app.goal).toHaveValue('kept');

  await expect(app.region('Problems')).toBeVisible();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(app.editor).not.toBeFocused();
  await page.keyboard.press('Shift+Tab');
  await expect(app.editor).toBeFocused();
  await page.keyboard.press('Tab');
  await expect(app.editor).not.toBeFocused();
});

test('the focus outlives the control that had it, and arrows step after a click', async ({ app, page }) => {
  await app.open();
  await app.choose('Terms');
  await app.choose('Board');
  await page.keyboard.press('ArrowRight');
  await expect(app.step).toContainText('Step 1');
  await expect(app.board).toBeVisible();
  await app.showTab('Proof');
  await page.keyboard.press('ArrowRight');
  await expect(app.step).toContainText('Step 2');

  await app.step.getByRole('button', { name: /^is_int/ }).press('Enter');
  await expect(app.step).toContainText('Step 3');
  await expect(app.step).toBeFocused();

  await app.button('Embed').press('Enter');
  await expect(page.getByRole('textbox', { name: 'For a web page' })).toHaveValue(/^<iframe .*\?embed#/);
  await page.keyboard.press('Escape');
  await expect(app.button('Embed')).toBeFocused();

  await app.write('number_up_to(N, X) :- between(1, N, X).');
  await app.ask('number_up_to(3000, X)');
  await app.button('All answers').press('Enter');
  await expect(app.progress).toContainText('3,000 answers');
  await expect(app.goal).toBeFocused();
});

test('Help scrolls by keyboard, follows its links, and closes on Back', async ({ app, page }) => {
  const help = page.getByRole('dialog', { name: 'Help' });
  const text = help.getByRole('region');
  await page.goto('about:blank');
  await app.open();
  await app.press('Next step');
  await app.press('Help');
  await expect(text).toBeFocused();
  await page.keyboard.press('PageDown');
  await expect.poll(() => text.evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(100);

  await text.locator('.link').first().press('Enter');
  await expect(text.locator(':scope:focus, :focus')).toHaveCount(1);
  await help.getByRole('navigation').getByRole('button', { name: 'Predicates' }).click();
  await expect(text).toContainText('otherwise');
  await expect(text).not.toContainText('<br>');

  await page.goBack();
  await expect(help).toBeHidden();
  await expect(app.step).toContainText('Step 1');
  await expect(app.button('Help')).toBeFocused();

  // Closed by its button, it leaves nothing behind for Back to stop at.
  await app.press('Help');
  await app.press('Close');
  await expect.poll(() => page.evaluate(() => history.state?.dialog)).toBeUndefined();
  await page.goBack();
  await expect(page).toHaveURL('about:blank');
});
