// A proof of the page says in its first lines which goal it answers. They are comments, so the checker ignores them.
import type { Notation } from 'hornbook/playground';

const OWN_QUERIES = '(the program’s own queries)';
const GOAL_LINES = /^(?:[%#] Goal:.*\n)+/;

export function withGoal(document: string, goal: string, notation: Notation): string {
  const lines = (goal.trim() || OWN_QUERIES).split(/\r\n|[\n\r\u2028\u2029]/);
  return lines.map((line) => `${notation === 'rules' ? '#' : '%'} Goal: ${line}\n`).join('') + document;
}

/** Empty for the program's own queries, and undefined if the document does not say. */
export function goalNamedIn(document: string): string | undefined {
  const goal = GOAL_LINES.exec(document.trimStart())?.[0]
    .replace(/^. Goal: ?/gm, '')
    .trim();
  return goal === OWN_QUERIES ? '' : goal;
}
