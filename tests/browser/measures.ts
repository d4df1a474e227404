// What a glance at the page would show to be wrong, measured.
import type { Locator, Page } from '@playwright/test';

/** Waits for the page to settle after a change of size, which it hears of a frame later. */
export async function resize(page: Page, width: number, height: number): Promise<void> {
  await page.setViewportSize({ width, height });
  await page.evaluate(async () => {
    for (let frames = 0; frames < 3; frames += 1) await new Promise(requestAnimationFrame);
  });
}

/** Parts that cover each other or leave their pane, and panes that scroll sideways. */
export function layoutFaults(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const PARTS = 'button, input, select, textarea, h1, h2, .cm-editor, .board, .scroller, .count-badge';
    const PANES = '.header, .source, .stage, .answer, .tabs, dialog';
    /** Their lines are not to be broken. */
    const WIDE = '.cm-scroller, .output, .search-tree, [role="grid"], .file-tabs *, input';
    const root = document.querySelector('dialog') ?? document.body;
    const name = (element: Element) =>
      `${element.localName}.${element.classList[0]} “${element.textContent?.trim().slice(0, 24)}”`;

    function inSight(element: Element) {
      let { left, top, right, bottom } = element.getBoundingClientRect();
      for (let frame = element.parentElement; frame && frame !== root; frame = frame.parentElement) {
        if (getComputedStyle(frame).overflowY === 'visible') continue;
        const box = frame.getBoundingClientRect();
        [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
        [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
      }
      return { element, left, top, right, bottom };
    }

    const faults: string[] = [];
    for (const element of [document.documentElement, ...root.querySelectorAll('*')]) {
      const scrolls = element === document.documentElement || getComputedStyle(element).overflowX === 'auto';
      if (scrolls && !element.matches(WIDE) && element.scrollWidth > element.clientWidth + 1)
        faults.push(`${name(element)} scrolls sideways`);
    }
    const parts = [...root.querySelectorAll(PARTS)]
      .filter((element) => element.checkVisibility() && !element.closest('.notices, .draft, .eyebrow'))
      .map(inSight)
      .filter(({ left, top, right, bottom }) => right - left > 1 && bottom - top > 1);
    for (const [index, part] of parts.entries()) {
      const pane = part.element.closest(PANES)?.getBoundingClientRect();
      if (pane && Math.max(pane.left - part.left, part.right - pane.right, part.bottom - pane.bottom) > 1)
        faults.push(`${name(part.element)} leaves its pane`);
      for (const other of parts.slice(index + 1)) {
        const across = Math.min(part.right, other.right) - Math.max(part.left, other.left);
        const down = Math.min(part.bottom, other.bottom) - Math.max(part.top, other.top);
        if (across > 2 && down > 2 && !part.element.contains(other.element))
          faults.push(`${name(other.element)} covers ${name(part.element)}`);
      }
    }
    return faults.map((fault) => `${innerWidth} by ${innerHeight}: ${fault}`);
  });
}

export async function boxOf(part: Locator) {
  const box = await part.boundingBox();
  if (!box) throw new Error(`${part} is not drawn`);
  return box;
}

/** The height of what lies between two parts. */
export async function gap(one: Locator, other: Locator): Promise<number> {
  const [a, b] = [await boxOf(one), await boxOf(other)];
  return Math.max(a.y - b.y - b.height, b.y - a.y - a.height, 0);
}
