// Taking medians, and printing them as Markdown tables.

import { readdirSync, readFileSync } from 'node:fs';
import { inProject } from './process.mjs';

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** The median of each measurement. They take turns, so that a busy moment falls on all alike. */
export function medians(runs, measurements) {
  const rounds = Array.from({ length: runs }, () => measurements.map((measure) => measure?.() ?? Number.NaN));
  return measurements.map((_, column) => median(rounds.map((round) => round[column])));
}

export const figure = (value) =>
  Number.isFinite(value) ? (value >= 100 ? value.toFixed(0) : value.toPrecision(3)) : '-';

export function printTable(header, rows) {
  const lines = [header, ...rows].map((row) =>
    row.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)),
  );
  const widths = header.map((_, column) => Math.max(4, ...lines.map((line) => line[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width, column) => (column ? `${'-'.repeat(width - 1)}:` : '-'.repeat(width))),
  );
  for (const line of lines) {
    const cells = line.map((cell, column) =>
      column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]),
    );
    console.log(`| ${cells.join(' | ')} |`);
  }
  console.log();
}

/** Rows of a name and two times: prints them with their ratios, second over first. */
export function printRatios(header, rows) {
  const ratios = rows.map(([, first, second]) => second / first);
  const mean = rows.length > 1 ? [['geometric mean', '', '', geometricMean(ratios)]] : [];
  printTable(header, [...rows.map((row, place) => [...row, ratios[place]]), ...mean]);
}

/** The programs of a folder. Each defines `run/1`, and gives its result in a first line `% expect: ...`. */
export function readPrograms(folder, only) {
  const names = readdirSync(inProject('bench', folder)).map((file) => file.replace(/\.pl$/, ''));
  return names
    .filter((name) => only?.includes(name) ?? true)
    .map((name) => {
      const text = readFileSync(inProject('bench', folder, `${name}.pl`), 'utf8');
      return { name, text, expected: /^% expect: (.*)/.exec(text)[1] };
    });
}

/** A time counts only if the result is right. */
export function confirm(engine, program, result) {
  if (result?.replaceAll(' ', '') !== `run(${program.expected.replaceAll(' ', '')})`) {
    throw new Error(`${engine} gave ${result} on ${program.name}, not run(${program.expected})`);
  }
}
