import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { expect, test } from './playground.ts';
import { COUNTDOWN } from './programs.ts';

test('the arrow keys walk the proof, and the editor and the board follow', async ({ app, page }) => {
  await app.open();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(app.step).toContainText(/Step 2 rule 1.*Size = 8/);
  await expect(app.litLines.nth(1)).toContainText('queens(Size, Board)');
  await app.expectQueens();
  for (let queen = 0; queen < 3; queen += 1) await page.keyboard.press('Shift+ArrowRight');
  await app.expectQueens(1, 5, 8);
  await expect(app.board).toHaveAccessibleName(/so far at row 1 column 1, row 2 column 5, row 3 column 8\.$/);
  await expect(app.board.locator('.lines-of-attack')).toHaveAttribute('d', /^M7.5 2.5/);
  await page.keyboard.press('ArrowLeft');
  await app.expectQueens(1, 5);
});

test('a queen leads to the step that placed it, and a link leads to that step', async ({
  app,
  elsewhere,
}) => {
  await app.open();
  await app.board.locator('.queen').nth(2).click();
  await app.expectQueens(1, 5, 8);
  await expect(app.tree.getByRole('treeitem', { selected: true })).toBeInViewport();
  await elsewhere.page.setViewportSize({ width: 390, height: 844 });
  await elsewhere.open(await app.share());
  await elsewhere.expectQueens(1, 5, 8);
  await expect(elsewhere.step).toBeInViewport({ ratio: 1 });
  await expect(elsewhere.step).toContainText((await app.step.textContent()) ?? '');
});

test('the slider, Play, search and folding choose steps', async ({ app, page }) => {
  await app.open();
  await page.getByRole('slider', { name: 'Step' }).fill('150');
  await expect(app.step).toContainText('Step 150');
  await app.press('Play');
  await expect(app.step).toContainText('Step 153');

  await page.getByRole('searchbox', { name: 'Find a step' }).fill('ge(8');
  await expect(app.tree.getByRole('treeitem', { selected: true })).toContainText('ge(8, 0)');
  await page.getByRole('checkbox', { name: 'arithmetic' }).check();
  await expect(app.tree).not.toContainText('ge(8, 0)');
});

test('a proof of 100,000 steps draws only the rows in sight', async ({ app }) => {
  await app.run(COUNTDOWN, 'down(33333)');
  await expect(app.verdict).toContainText('100,000 steps');
  await app.press('Last step');
  const last = app.tree.getByRole('treeitem', { selected: true });
  await expect(last).toContainText('down(0)');
  await expect(last).toBeInViewport();
  expect(await app.tree.getByRole('treeitem').count()).toBeLessThan(100);
});

test('a tampered proof fails at its step, and one that does not read fails C3', async ({ app, page }) => {
  await app.open();
  await app.showTab('Check a proof');
  const document = page.getByRole('textbox', { name: 'Proof document' });
  await expect(document).toContainText('clause(1,');
  const { text } = await app.download('Proof');
  const failures = page.getByRole('list', { name: 'Failures' });

  await app.upload('Load a proof', { 'forged.proof': text.replaceAll('ge(8, 0)', 'ge(8, 9)') });
  await expect(app.verdict).toContainText('Failed');
  await expect(failures).toContainText(/C5.*ge\(8, 9\)/);
  await expect(document.locator('.lit-line')).toContainText('step(queens(8,');

  await document.press('ControlOrMeta+a');
  await page.keyboard.insertText('step(((');
  await expect(app.verdict).toContainText('No verdict yet');
  await app.press('Check');
  await expect(failures).toContainText('C3');

  await app.press('Undo my changes');
  await expect(document).toContainText('clause(1,');
  await app.press('Check');
  await app.checked();
});

test('the command line accepts the downloaded proof, and prints the downloaded report', async ({
  app,
  page,
}, info) => {
  await app.open();
  await app.showTab('Check a proof');
  await expect(page.getByRole('textbox', { name: 'Proof document' })).toContainText('clause(1,');
  const [program, proof] = [info.outputPath('queens.py'), info.outputPath('queens.proof')];
  writeFileSync(program, (await app.download('Save')).text);
  writeFileSync(proof, (await app.download('Proof')).text);
  const binary = process.env.HORNBOOK ?? 'target/release/hornbook';
  const { stdout, error } = spawnSync(binary, [
    program,
    '-g',
    await app.goal.inputValue(),
    '--check-proof',
    proof,
  ]);
  expect(error).toBeUndefined();
  expect(String(stdout)).toContain("verdict('checked')");
  expect((await app.download('Report')).text).toBe(String(stdout));
});
