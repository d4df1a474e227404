import type { Notation, OpenedFile } from 'hornbook/playground';

export const EXTENSIONS: Record<Notation, string> = { rules: 'py', prolog: 'pl' };

export const stem = (name: string): string => name.replace(/(?<=.)\.[^.]*$/, '');

/** The name itself if no file has it, and otherwise `name-2.pl` or the like. */
export function freeName(wanted: string, taken: OpenedFile[]): string {
  const names = new Set(taken.map(({ name }) => name));
  const base = stem(wanted);
  let name = wanted;
  for (let number = 2; names.has(name); number += 1) name = `${base}-${number}${wanted.slice(base.length)}`;
  return name;
}

/** For a main file that nobody has named. */
export function defaultName(notation: Notation, beside: OpenedFile[], base = 'program'): string {
  return freeName(`${base}.${EXTENSIONS[notation]}`, beside);
}
