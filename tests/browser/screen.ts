// What a user can see on the page, as text, so that two pages can be compared.
import { deflateSync } from 'node:zlib';
import { expect, type Playground } from './playground.ts';

export const linkTo = (state: object): string =>
  `#v1=${deflateSync(JSON.stringify({ notation: 'prolog', ...state })).toString('base64url')}`;

export const openTab = (app: Playground) =>
  app.page.getByRole('tablist', { name: 'Details' }).getByRole('tab', { selected: true });

export async function setLimit(app: Playground, name: RegExp, value: string): Promise<void> {
  await app.press('Limits');
  await app.page.getByRole('spinbutton', { name }).fill(value);
  await app.press('Done');
}

export async function writeProof(app: Playground, text: string): Promise<void> {
  await app.page.getByRole('textbox', { name: 'Proof document' }).press('ControlOrMeta+a');
  await app.page.keyboard.insertText(text);
}

/** Share, for when the address may hold a link already. */
export async function copyLink(app: Playground): Promise<string> {
  await app.page.evaluate(() => navigator.clipboard.writeText(''));
  await app.press('Share');
  const copied = () => app.page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toContain('#v1=');
  return copied();
}

/**
 * It leaves out how long a run took and how much it did, and the goals that earlier texts of the program were asked,
 * which no link may hold.
 */
export function screenOf(app: Playground): Promise<string> {
  return app.page.evaluate(() => {
    const turns = [...document.querySelectorAll('.turn')];
    const cut = turns.findLastIndex((turn) => turn.textContent?.startsWith('The program changed'));
    const ignored = new Set([
      ...turns.slice(0, Math.max(0, cut)),
      ...(turns[cut]?.querySelectorAll('.turn-restart') ?? []),
      ...document.querySelectorAll('.effort, .changes-bar > button, .cm-gutters, .cm-tooltip, .cm-announced'),
    ]);
    const states = [
      'aria-selected',
      'aria-expanded',
      'aria-pressed',
      'aria-current',
      'aria-disabled',
      'data-found',
    ];
    const lines = [document.title];
    function read(node: Node): void {
      if (node instanceof Text && node.data.trim()) lines.push(node.data.trim());
      if (!(node instanceof Element) || ignored.has(node) || !node.checkVisibility()) return;
      const name = node.getAttribute('aria-label') ?? '';
      const marks = states.filter((state) => !['false', null].includes(node.getAttribute(state)));
      marks.push(...[...node.classList].filter((look) => /^(tone-|lit-line)/.test(look)));
      if (node instanceof HTMLInputElement) marks.push(`${node.value} ${node.checked}`);
      if (node instanceof HTMLSelectElement) marks.push(node.value);
      if (name || marks.length > 0) lines.push(`[${name}: ${marks.join(', ')}]`);
      // The colours of a line may come later than its text.
      if (node.matches('.cm-line')) lines.push(node.textContent ?? '');
      else node.childNodes.forEach(read);
    }
    document.querySelectorAll('main').forEach(read);
    return lines.join('\n');
  });
}

/**
 * The screen, once nothing is at work and it has stayed the same for some looks. By default that is long enough for the
 * parser's problems and the check of the count, which each come after a rest.
 */
export async function settledScreen(app: Playground, looks = 5): Promise<string> {
  let [screen, sameFor] = ['', 0];
  const look = async () => {
    const now = await screenOf(app);
    sameFor = now === screen && (await app.button('Stop').isDisabled()) ? sameFor + 1 : 0;
    screen = now;
    return sameFor;
  };
  await expect.poll(look, { intervals: [150] }).toBeGreaterThanOrEqual(looks);
  return screen;
}

export async function expectScreen(app: Playground, screen: string, message?: string): Promise<void> {
  await expect.poll(() => screenOf(app), { message, intervals: [150] }).toBe(screen);
}
