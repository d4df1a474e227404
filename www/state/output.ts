// What a goal wrote and what was typed for it, in order.
import type { Spoken } from 'hornbook/playground';

/** Only the end of a flood is kept, so that drawing it stays quick. */
const KEPT = { characters: 60_000, pieces: 500 };

export interface Piece extends Omit<Spoken, 'stream'> {
  stream: Spoken['stream'] | 'stdin';
}

export interface Output {
  pieces: Piece[];
  /** The characters before them. */
  dropped: number;
}

export const NO_OUTPUT: Output = { pieces: [], dropped: 0 };

export function lastOf({ pieces: all, dropped }: Output, characters: number): Output {
  const pieces: Piece[] = [];
  let room = characters;
  for (const { stream, text, after } of all.toReversed()) {
    const kept = pieces.length < KEPT.pieces ? text.slice(Math.max(0, text.length - room)) : '';
    room -= kept.length;
    dropped += text.length - kept.length;
    const later = pieces.at(-1);
    if (later?.stream === stream && later.after === after) later.text = kept + later.text;
    else if (kept) pieces.push({ stream, text: kept, after });
  }
  return { pieces: pieces.reverse(), dropped };
}

export function extended(output: Output, more: Piece[]): Output {
  return more.length === 0
    ? output
    : lastOf({ ...output, pieces: [...output.pieces, ...more] }, KEPT.characters);
}
