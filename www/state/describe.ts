// Writes down what is on screen. `resume.ts` brings it back.
import { computed } from '@preact/signals';
import type { Workspace } from 'hornbook/playground';
import type { Point, Said, Shown } from '../links/state.ts';
import { isReplaced } from '../text/likeness.ts';
import { selected, wantedBookmark } from './answer.ts';
import { isCurrent, isSameProgram, turns, viewed } from './dialogue.ts';
import { type Destination, journey } from './journey.ts';
import { describeParts, withoutHidden } from './parts.ts';
import { tab, view } from './screen.ts';
import { isStale } from './tests.ts';
import { ownLimits, type Turn } from './turn.ts';
import { awaited } from './viewing.ts';
import { whyNot } from './why-not.ts';
import { fileOnView, goal, limits, program } from './workspace.ts';

/** The goals and the point in them. */
type Results = Point & { dialogue: Said[]; turn?: number };

/** The latest goals that one program was asked. Earlier texts are not described: they may hold what was deleted. */
export const told = computed<Turn[]>(() => {
  const isCutOff = ({ restart }: Turn) => restart.value === 'edited' || restart.value === 'lost';
  const since = turns.value.slice(Math.max(0, turns.value.findLastIndex(isCutOff)));
  const latest = since.findLast((turn) => isCurrent(turn.request)) ?? since.at(-1);
  return since.filter((turn) => latest && isSameProgram(turn.request, latest.request));
});

/** Whether the results on screen are of another text than the editor's, so that no link could show them. */
export const isOutdated = computed(() => {
  const [turn, inquiry] = [viewed.value, whyNot.request.value];
  if (turn && !(told.value.includes(turn) && isCurrent(turn.request))) return true;
  if (tab.value === 'why-not') return inquiry !== undefined && !isCurrent(inquiry);
  return tab.value === 'tests' && isStale.value;
});

/** A goal that has yet to be run, as far as one of its answers. */
export function unasked(text: string, answer = 0): Said {
  const count = answer + 1;
  const own = ownLimits(limits.value);
  return {
    goal: text,
    input: [],
    answers: count,
    listed: count,
    effects: 0,
    until: 'ahead',
    ...own,
    guarded: true,
  };
}

/** What the goals did to another text says nothing of how far they go now, or how long they take. */
export function forEditedProgram<T extends Results>(results: T): T {
  const { dialogue, turn = dialogue.length - 1, answer } = results;
  const anew = (said: Said, place: number): Said => {
    if (said.until === 'stop' && place !== turn) return { ...said, guarded: true };
    const answers = Math.max(said.listed, place === turn ? answer + 1 : 0);
    return { ...said, answers, effects: 0, until: 'ahead', guarded: true };
  };
  return { ...results, dialogue: dialogue.map(anew) };
}

function resultsOnScreen(): Results {
  const dialogue = told.value.map((turn) => turn.said());
  const turn = viewed.value ? told.value.indexOf(viewed.value) : -1;
  if (turn < 0) return { dialogue, answer: 0 };
  const [only, second] = dialogue;
  // A goal that has come to nothing yet is worth trying, within the tighter limits.
  if (only?.until === 'stop' && !second && only.answers + only.effects + only.input.length === 0)
    return { dialogue: [{ ...only, answers: 1, until: 'ahead', guarded: true }], answer: 0 };
  if (selected.value === undefined) return { dialogue, turn, answer: 0, ...awaited.value };
  return { dialogue, turn, answer: selected.value, ...wantedBookmark.value };
}

function resultsFor(ran: Workspace | undefined, results: Results): Results {
  if (!ran || isCurrent(ran)) return results;
  const hasMovedOn = results.dialogue.at(-1)?.goal !== goal.value && isReplaced(ran.program, program.value);
  return hasMovedOn ? { dialogue: [unasked(goal.value)], answer: 0 } : forEditedProgram(results);
}

export function describe(): Destination {
  const { destination, request } = journey.value ?? {};
  const { dialogue, turn, answer, step, entry, expansion, find } = resultsFor(
    request ?? told.value[0]?.request,
    destination ?? resultsOnScreen(),
  );
  const isTabUnchosen = destination && destination.tab === undefined && tab.value === 'proof';
  return {
    goal: goal.value,
    file: fileOnView.value,
    view: view.value,
    tab: isTabUnchosen ? undefined : tab.value,
    dialogue,
    turn,
    answer,
    step,
    entry,
    expansion,
    find,
    parts: describeParts(destination?.parts),
  };
}

/** What was typed where it cannot be seen now is left out: the sender may have forgotten it. */
export function describeForLink(): Destination {
  const shown = withGuard(describe(), false);
  return {
    ...shown,
    find: tab.value === 'proof' ? shown.find : undefined,
    parts: withoutHidden(shown.parts),
  };
}

/** Says of every goal whether it runs under the tighter limits. */
export function withGuard<T extends Shown>(shown: T, guarded: boolean): T {
  const dialogue = shown.dialogue?.map((said) => ({ ...said, guarded: guarded || undefined }));
  return { ...shown, dialogue };
}
