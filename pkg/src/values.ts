// Exact decimals and dates, between their usual text and the terms that a data file gives for them.

import type { Term } from './types.js';

const MAX_PLACES = 10_000;

/** The exact value of a text such as `'16.10'`. The number 16.1 is a float, and only close to that. */
export function decimal(text: string): Term {
  const [, whole, fraction = ''] = (typeof text === 'string' && /^([-+]?\d+)(?:\.(\d+))?$/.exec(text)) || [];
  if (whole === undefined) throw new TypeError("decimal takes a string such as '-16.10'");
  if (fraction.length > MAX_PLACES) throw new RangeError(`a decimal may have ${MAX_PLACES} places at most`);
  let [numerator, denominator] = [BigInt(whole + fraction), 10n ** BigInt(fraction.length)];
  for (const factor of [2n, 5n]) {
    while (numerator % factor === 0n && denominator % factor === 0n) {
      numerator /= factor;
      denominator /= factor;
    }
  }
  if (denominator === 1n) return integer(numerator);
  return { type: 'rational', numerator: integer(numerator), denominator: integer(denominator) };
}

/**
 * An integer or a rational as a decimal. With `places` it has that many, and a half is rounded away from zero.
 * Without, it is exact, and a number such as 1/3 is a `RangeError`.
 */
export function decimalText(term: Term, places?: number): string {
  const [numerator, denominator] = fractionOf(term);
  if (places !== undefined && !(Number.isInteger(places) && places >= 0 && places <= MAX_PLACES))
    throw new RangeError(`places must be an integer from 0 to ${MAX_PLACES}`);
  const count = places ?? placesOf(denominator);
  const scaled = (numerator < 0n ? -numerator : numerator) * 10n ** BigInt(count);
  const rounded = (2n * scaled + denominator) / (2n * denominator);
  const digits = String(rounded).padStart(count + 1, '0');
  const sign = numerator < 0n && rounded > 0n ? '-' : '';
  return count === 0 ? sign + digits : `${sign}${digits.slice(0, -count)}.${digits.slice(-count)}`;
}

/** The term `date(Year, Month, Day)` for a text such as `'2026-01-31'`. */
export function date(text: string): Term {
  if (typeof text !== 'string' || !/^\d{4}-\d\d-\d\d$/.test(text))
    throw new TypeError("date takes a string such as '2026-01-31'");
  if (new Date(text).toJSON()?.slice(0, 10) !== text) throw new RangeError(`there is no day ${text}`);
  return { type: 'compound', name: 'date', args: text.split('-').map(Number) };
}

/** The inverse of `date`. */
export function dateText(term: Term): string {
  const isDate = typeof term === 'object' && term && 'args' in term && term.name === 'date';
  if (!isDate || term.args.length !== 3 || !term.args.every(Number.isInteger))
    throw new TypeError('dateText takes a term date(Year, Month, Day)');
  const text = term.args.map((field, place) => String(field).padStart(place === 0 ? 4 : 2, '0')).join('-');
  date(text);
  return text;
}

function integer(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

function fractionOf(term: Term): [bigint, bigint] {
  if (typeof term === 'bigint' || Number.isSafeInteger(term)) return [BigInt(term as number | bigint), 1n];
  if (typeof term === 'object' && term && 'numerator' in term && term.denominator > 0)
    return [BigInt(term.numerator), BigInt(term.denominator)];
  throw new TypeError('decimalText takes an integer or a rational');
}

function placesOf(denominator: bigint): number {
  let [rest, places] = [denominator, 0];
  for (; rest > 1n; places++) {
    const factor = [10n, 5n, 2n].find((it) => rest % it === 0n);
    if (!factor) throw new RangeError('this number is no finite decimal: say how many places to round it to');
    rest /= factor;
  }
  return places;
}
