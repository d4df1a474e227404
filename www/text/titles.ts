// What a program is called until its author names it.

export const UNTITLED = 'Untitled';

const LONGEST = 48;
/** The program may be very long, and this is asked at each key. */
const READ = 2000;

const STATEMENT = /^(?:fact|implied_by|implies|query|contradiction)\((?=[a-z]\w*\()/;

export function firstLines(program: string, count: number): string[] {
  const lines = program.slice(0, READ).split('\n');
  return lines.filter((line) => line.trim() !== '').slice(0, count);
}

/** The comment that heads the program, or else the name of its first predicate. */
export function suggestedTitle(program: string): string {
  const lines = firstLines(program, 40);
  const comment = /^(?:%+|#+|\/\*+) *(?!view:|goal:)([\p{L}\p{N}].*)/u.exec(lines[0] ?? '')?.[1];
  const names = lines.flatMap(
    (line) => /^(?!facts_from\()\p{Ll}[\p{L}\p{N}_]*/u.exec(line.replace(STATEMENT, '')) ?? [],
  );
  const title = comment?.replace(/[\s.:*/]{1,9}$/, '') ?? names[0] ?? UNTITLED;
  const letters = [...title];
  return letters.length > LONGEST ? `${letters.slice(0, LONGEST).join('').trimEnd()}…` : title;
}
