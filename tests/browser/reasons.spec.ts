import { createHash } from 'node:crypto';
import { expect, test } from './playground.ts';

const POLICY = `claim(c1, 900).
claim('<b>c2</b>', 41).
approved('<b>c2</b>', eve).
approved(c1, ann).
% At most 500 <script>alert(1)</script>
violation(C) :- claim(C, A), A > 500.
pay(C) :- claim(C, _), \\+ violation(C), approved(C, eve).
`;

test('the reason for a yes and for a no can be read, and saved with its verdict', async ({
  app,
  page,
  context,
}) => {
  await app.run(POLICY, 'pay(C)');
  await app.press('Why?');
  const reasons = app.region('Explanation');
  await expect(reasons).toContainText('41 > 500 is false');

  const yes = await app.download('Save reason');
  expect(yes.name).toMatch(/-reason\.html$/);
  const saved = await context.newPage();
  await saved.setContent(yes.text);
  await expect(saved.locator('h1')).toHaveText("Yes: pay('<b>c2</b>')");
  await expect(saved.locator('.verdict')).toContainText('It took nothing on trust');
  await expect(saved.locator('main')).toContainText('At most 500 <script>alert(1)</script>');
  await expect(saved.locator('table')).toContainText(createHash('sha256').update(POLICY).digest('hex'));
  await expect(saved.locator('script, b')).toHaveCount(0);
  await saved.close();

  await page.getByRole('textbox', { name: 'Why not' }).fill('pay(c1)');
  await app.press('Explain');
  await expect(reasons).toContainText('approved(c1, ann)');
  await page.getByRole('checkbox', { name: 'Near misses' }).uncheck();
  await expect(reasons).toContainText('900 > 500 holds');
  await expect(reasons).not.toContainText('approved(c1, ann)');
  const no = await app.download('Save reason');
  expect(no.text).toContain('Checked: there is no answer');
  expect(no.text).not.toContain('approved(c1, ann)');
});
