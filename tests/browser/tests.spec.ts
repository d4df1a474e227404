import { expect, type Playground, test } from './playground.ts';

const standing = (app: Playground) => app.page.getByRole('status', { name: 'Tests run' });
const failures = (app: Playground) =>
  app.region('Test results').getByRole('listitem').filter({ hasText: 'failed:' });

test('a failing test is explained and mended', async ({ app, page }) => {
  await app.open('#example=leap-years');
  await app.showTab('Tests');
  await app.press('Run tests');
  await expect(standing(app)).toHaveText('5 passed, 1 failed');
  await expect(failures(app)).toContainText(/every_fourth_century.*Expected29Got28/);

  await failures(app).getByRole('button', { name: /^line/ }).click();
  await expect(app.editor).toBeFocused();
  const lineAtCursor = () => getSelection()?.anchorNode?.parentElement?.closest('.cm-line')?.textContent;
  await expect.poll(() => page.evaluate(lineAtCursor)).toContain('every_fourth_century');

  await app.press('Why not?');
  await expect(page.getByRole('textbox', { name: 'Why not' })).toHaveValue('days(february, 2000, 29)');
  await expect(app.region('Explanation')).toContainText('2000 mod 100');

  await app.showTab('Tests');
  await app.editor.press('ControlOrMeta+Home');
  await page.keyboard.insertText('leap(Year) :- Year mod 400 =:= 0.\n');
  await expect(standing(app)).toContainText('The program has changed');
  await app.press('Run tests');
  await expect(standing(app)).toHaveText('6 passed, 0 failed');
  await expect(failures(app)).toHaveCount(0);
});

test('results come one by one, and Stop keeps them', async ({ app, page }) => {
  await app.open('#example=zebra');
  const tab = page.getByRole('tab', { name: 'Tests' });
  await expect(tab).toHaveCount(0);
  await app.write(':- begin_tests(u).\ntest(first).\ntest(slow) :- sleep(25).\n:- end_tests(u).\n');
  await tab.click();
  await app.press('Run tests');
  await expect(standing(app)).toHaveText('1 passed, 0 failed Running…');
  await app.press('Stop tests');
  await expect(standing(app)).toContainText('1 passed, 0 failed Stopped');
  await expect(app.region('Test results')).toContainText('u:first');

  await app.write(':- begin_tests(u).\ntest(first :- true.\n');
  await app.press('Run tests');
  await expect(standing(app)).toHaveText('The program does not load.');
  await expect(app.region('Problems of the tests')).toContainText('2');

  await app.write('fact.\n');
  await expect(tab).toHaveCount(0);
  await expect(page.getByRole('tab', { name: 'Proof', exact: true })).toHaveAttribute(
    'aria-selected',
    'true',
  );
});
