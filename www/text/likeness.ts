// How a text relates to what it was before an edit.

const linesOf = (text: string) => text.split('\n').flatMap((line) => line.trim() || []);

/** Whether it is another program, and not the same one edited: most of its lines are gone. */
export function isReplaced(before: string, after: string): boolean {
  if (before === after) return false;
  const [old, kept] = [linesOf(before), new Set(linesOf(after))];
  const { head, tail } = untouched(before, after);
  const isMostlyUntouched = 2 * (head + tail) > before.length;
  return !isMostlyUntouched && 2 * old.filter((line) => kept.has(line)).length < old.length;
}

/** How many characters at the start, and how many others at the end, the two have in common. */
export function untouched(before: string, after: string): { head: number; tail: number } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head += 1;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return { head, tail };
}
