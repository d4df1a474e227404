import type { Notation, OpenedFile } from 'hornbook/playground';

const EXTENSIONS: Record<Notation, string> = { rules: 'py', prolog: 'pl' };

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

const LONGEST_NAME = 200;

export const isProgramName = (name: string): boolean => /\.(?:plt?|pro|prolog|py)$/i.test(name);
export const isDataName = (name: string): boolean => /\.(?:[ct]sv|json|jsonl|ndjson)$/i.test(name);

/** What is wrong with a name for a file, if anything. */
export function faultOfName(name: string, taken: OpenedFile[]): string | undefined {
  if (/^\.*$/.test(name)) return 'Give the file a name.';
  if (/[/\\]/.test(name)) return 'A name cannot hold / or \\: there are no folders here.';
  // A browser would save the file under another name.
  if (/[<>:"|?*\p{Cc}]|^\.|\.$/u.test(name))
    return 'A name cannot hold < > : " | ? or *, nor begin or end with a dot.';
  if (name.length > LONGEST_NAME) return `A name may have ${LONGEST_NAME} characters.`;
  return taken.some((file) => file.name === name) ? `There is a file called ${name} already.` : undefined;
}

export function notationOfName(name: string): Notation | undefined {
  if (!isProgramName(name)) return undefined;
  return /\.py$/i.test(name) ? 'rules' : 'prolog';
}
