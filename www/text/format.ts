import type { Place } from 'hornbook/playground';

/** A whole number with its thousands marked. Setting up `Intl` for this would delay the first screen. */
export const figure = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, noun: string): string =>
  `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

export function duration(milliseconds: number): string {
  return milliseconds < 1000
    ? `${Math.max(1, Math.round(milliseconds))} ms`
    : `${(milliseconds / 1000).toFixed(1)} s`;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function placeName({ in: text, file, line, column }: Place): string {
  if (text === 'goal') return `Goal, column ${column}`;
  return `${text === 'file' ? `${file}, line` : 'Line'} ${line}, column ${column}`;
}

/** A predicate, as in `is/2: …` or `'a b'/1`, or a term, as in `f(x)`, `no_fuel` or `oops was thrown`. */
const BEGINS_WITH_A_TERM = /^(?:\S+\/\d|[^\s`]*[(_]|.* was thrown and not caught$)/;

/** A message that begins with the user's own words stays as it is: a capital would make a variable of them. */
export const capitalised = (text: string): string =>
  BEGINS_WITH_A_TERM.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
