// The gallery's search. Case, accents, punctuation and a plural make no difference.
import type { Example } from './example.ts';

/** The runs of letters and digits, in lower case and without accents. */
const wordsOf = (text: string): string[] =>
  text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

const singular = (word: string) => (word.length > 3 ? word.replace(/s$/, '') : word);

/** Without their spaces, so that `mergesort` finds "Merge sort". */
const joined = (names: string[]) => names.map((name) => wordsOf(name).join('')).join(' ');

/** Where to look in an example, from the most telling to the least. */
const fieldsOf = ({ name, title, otherNames, tags, notation, question, explanation }: Example): string[] => [
  joined([name, title]),
  joined([...otherNames, ...tags, notation]),
  wordsOf([question, ...explanation].join(' ')).join(' '),
];

/** The examples that have every word of the query. Those with the words in their names come first. */
export function findExamples(examples: Example[], query: string): Example[] {
  const words = wordsOf(query).map(singular);
  const ranked = examples.flatMap((example) => {
    const fields = fieldsOf(example);
    const places = words.map((word) => fields.findIndex((field) => field.includes(word)));
    return places.includes(-1) ? [] : { example, rank: Math.max(0, ...places) };
  });
  return ranked.sort((first, second) => first.rank - second.rank).map(({ example }) => example);
}
