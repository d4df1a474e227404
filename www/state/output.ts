import { signal } from '@preact/signals';
import type { Written } from 'hornbook/playground';

/** Only the end of a flood is kept, so that drawing it stays quick. */
const KEPT_CHARACTERS = 60_000;
const KEPT_PIECES = 500;

export const output = signal({ pieces: [] as Written[], dropped: 0 });

export function clearOutput(): void {
  output.value = { pieces: [], dropped: 0 };
}

export function appendOutput(written: Written[]): void {
  if (written.length === 0) return;
  const pieces: Written[] = [];
  let { dropped } = output.value;
  let room = KEPT_CHARACTERS;
  for (const { stream, text } of [...output.value.pieces, ...written].reverse()) {
    const kept = pieces.length < KEPT_PIECES ? text.slice(Math.max(0, text.length - room)) : '';
    room -= kept.length;
    dropped += text.length - kept.length;
    const later = pieces.at(-1);
    if (later?.stream === stream) later.text = kept + later.text;
    else if (kept) pieces.push({ stream, text: kept });
  }
  output.value = { pieces: pieces.reverse(), dropped };
}
