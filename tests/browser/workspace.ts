// Steps that the tests of files, drafts and start-up share.
import type { Playground } from './playground.ts';

export const fileTabs = ({ page }: Playground) =>
  page.getByRole('tablist', { name: 'Files' }).getByRole('tab');
export const shownTab = ({ page }: Playground) =>
  page.getByRole('tablist', { name: 'Files' }).getByRole('tab', { selected: true });
export const fileText = ({ page }: Playground, name: string) =>
  page.getByRole('textbox', { name: `Text of ${name}` });
export const picker = ({ page }: Playground) => page.getByRole('button', { name: /^Examples and drafts/ });
export const drafts = ({ page }: Playground) =>
  page.getByRole('list', { name: 'Your drafts' }).getByRole('listitem');
export const banners = (app: Playground) => app.region('State of the page');
export const stored = ({ page }: Playground) => page.evaluate(() => Object.values(localStorage).join());

export async function pick(app: Playground, menu: 'This file' | 'Add a file', item: string): Promise<void> {
  await app.press(menu);
  await app.page.getByRole('menuitem', { name: item }).click();
}

/** Opens several files as a new program. */
export async function startWith(
  app: Playground,
  files: Record<string, string | Buffer>,
  main?: string,
): Promise<void> {
  await app.upload('Open', files);
  await app.page.getByRole('radio', { name: /^Start a new program/ }).check();
  if (main) await app.page.getByRole('combobox', { name: /^Main file/ }).selectOption(main);
  await app.press('Start');
}
