// A problem of a run points into the text that ran. Its link follows the edits since, or goes.
import type { Place, Problem, RunRequest } from 'hornbook/playground';
import { untouched } from '../text/likeness.ts';
import { currentRequest } from './request.ts';

function textOf(request: RunRequest, { in: text, file }: Place): string | undefined {
  if (text === 'file') return request.files.find(({ name }) => name === file)?.text;
  return text === 'goal' ? request.goal : request.program;
}

function relocatedPlace(place: Place, ran: RunRequest): Place | undefined {
  const [before, after] = [textOf(ran, place), textOf(currentRequest(), place)];
  if (before === after) return place;
  if (before === undefined || after === undefined) return undefined;
  const { head, tail } = untouched(before, after);
  if (place.to <= head) return place;
  if (place.from < before.length - tail) return undefined;
  const shift = after.length - before.length;
  const lines = after.slice(0, place.from + shift).split('\n');
  const column = [...(lines.at(-1) ?? '')].length + 1;
  return { ...place, from: place.from + shift, to: place.to + shift, line: lines.length, column };
}

export function relocated(problems: Problem[], ran: RunRequest | undefined): Problem[] {
  return problems.map((problem) => ({
    ...problem,
    place: problem.place && ran && relocatedPlace(problem.place, ran),
  }));
}
