import { signal } from '@preact/signals';
import { messageOf } from '../text/format.ts';

export interface Notice {
  tone: 'info' | 'problem';
  text: string;
  action: { label: string; run: () => void } | undefined;
}

const SHOWN = 3;
const BRIEF_MS = 6000;
const OFFER_MS = 20_000;

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** Problems stay until dismissed. Gives a function that takes the notice back. */
export function notify(tone: Notice['tone'], text: string, action?: Notice['action']): () => void {
  const notice = { tone, text, action };
  notices.value = [...notices.peek().filter((other) => other.text !== text), notice].slice(-SHOWN);
  if (tone === 'info') setTimeout(() => dismiss(notice), action ? OFFER_MS : BRIEF_MS);
  return () => dismiss(notice);
}

export const reportError = (error: unknown): void => void notify('problem', messageOf(error));
