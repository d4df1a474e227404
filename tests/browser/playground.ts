import { readFile } from 'node:fs/promises';
import { test as base, expect, type Page } from '@playwright/test';
import { serve } from '../../www/serve.mjs';

export const SITE_DIRECTORY = process.env.SITE ?? 'dist';

/** The page, by the roles and names that a user meets. */
export class Playground {
  readonly editor;
  readonly goal;
  readonly board;
  readonly tree;
  readonly verdict;
  readonly progress;
  readonly pager;
  readonly count;
  readonly answer;
  readonly step;
  readonly litLines;
  readonly alert;

  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    this.editor = page.getByRole('textbox', { name: 'Program' });
    this.goal = page.getByRole('textbox', { name: 'Goal' });
    this.board = page.getByRole('img', { name: /^Chessboard/ });
    this.tree = page.getByRole('tree', { name: 'Proof' });
    this.verdict = page.getByRole('status', { name: 'Verdict' });
    this.progress = page.getByRole('status', { name: 'Progress' });
    this.pager = page.getByRole('status', { name: 'Answer shown' });
    this.count = page.getByRole('status', { name: 'Count checked' });
    this.answer = this.region('Current answer');
    this.step = this.region('Current step');
    this.litLines = this.editor.locator('.lit-line');
    this.alert = page.getByRole('alert');
  }

  region = (name: string) => this.page.getByRole('region', { name, exact: true });
  button = (name: string) => this.page.getByRole('button', { name, exact: true });
  press = (name: string) => this.button(name).click();
  showTab = (name: string) => this.page.getByRole('tab', { name, exact: true }).click();
  choose = (name: string) => this.page.getByRole('radio', { name, exact: true }).click();
  checked = () => expect(this.verdict).toContainText('Checked');

  /** Opens an address, and waits for its verdict. */
  async open(address = ''): Promise<void> {
    await this.page.goto(new URL(address, this.site).href);
    await this.checked();
  }

  async write(program: string): Promise<void> {
    await this.editor.press('ControlOrMeta+a');
    await this.page.keyboard.insertText(program);
  }

  async ask(goal: string): Promise<void> {
    await this.goal.fill(goal);
    await this.press('Run');
  }

  /** Opens the page, and runs a program of the test's own. */
  async run(program: string, goal: string): Promise<void> {
    await this.open();
    await this.write(program);
    await this.ask(goal);
  }

  async share(): Promise<string> {
    await this.press('Share');
    await expect(this.page).toHaveURL(/#v1=/);
    return this.page.url();
  }

  async upload(button: string, files: Record<string, string | Buffer>): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.press(button)]);
    await chooser.setFiles(
      Object.entries(files).map(([name, content]) => ({
        name,
        mimeType: 'text/plain',
        buffer: Buffer.from(content),
      })),
    );
  }

  async download(button: string): Promise<{ name: string; text: string }> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') };
  }

  /** The drawn queens as "row,column", from 1, by row. */
  queens(): Promise<string[]> {
    return this.board.evaluate((board) =>
      [...board.querySelectorAll('.queen')]
        .map((queen) => ['y', 'x'].map((axis) => Number(queen.getAttribute(axis)) + 1).join())
        .sort(),
    );
  }

  /** Waits until the first rows hold queens in these columns, and the others none. */
  async expectQueens(...columns: number[]): Promise<void> {
    await expect.poll(() => this.queens()).toEqual(columns.map((column, row) => `${row + 1},${column}`));
  }
}

/** Every test fails on an uncaught error, a breach of the security policy, or a request to another site. */
export const test = base.extend<{ app: Playground; elsewhere: Playground }, { site: string }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve(SITE_DIRECTORY, 0, '/some/sub-path/');
      await use(server.url);
      server.close();
    },
    { scope: 'worker' },
  ],
  app: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(String(error)));
    page.on(
      'console',
      (message) =>
        /Content.Security.Policy/.test(message.text()) && faults.push(message.text().slice(0, 100)),
    );
    page.on(
      'request',
      (request) => request.url().includes(new URL(site).origin) || faults.push(request.url()),
    );
    await use(new Playground(page, site));
    expect(faults).toEqual([]);
  },
  /** Another browser profile, which shares no storage with the first. */
  elsewhere: async ({ browser, site }, use) => {
    const context = await browser.newContext();
    await use(new Playground(await context.newPage(), site));
    await context.close();
  },
});

export { expect };
