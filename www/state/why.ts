// "Why?": the reasons for the chosen answer. They follow the choice, and the run stays on the stage.
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { AnswerRow, RunRequest } from 'hornbook/playground';
import { tokenise } from '../text/tokens.ts';
import { answer, selected } from './answer.ts';
import { live } from './dialogue.ts';
import { request } from './request.ts';
import { tab } from './screen.ts';
import {
  askWhyNot,
  begin,
  blamed,
  expected,
  explain,
  followsAnswer,
  isAfresh,
  prepare,
  showsNearMisses,
  whyNot,
} from './why-not.ts';

const LEFT_OPEN =
  'This answer leaves a variable open, so it cannot be asked about alone. Its proof shows why it holds.';
const NOT_FOUND_AGAIN = 'Asked about alone, this answer was not found again. Its proof shows why it holds.';
const STOPPED_SHORT =
  'This answer is the best that a search had found when it ended early. Its proof shows that it meets the constraints.';

/** The answer that the reasons on view are for. */
let explainedRow: AnswerRow | undefined;
/** They were found after goals had changed the database, which may have been otherwise for the answer. */
export const isAfterChanges = signal(false);

const hasChanges = computed(() => (live.value?.changes.value?.predicates.length ?? 0) > 0);

/** Any other, asked as a goal, could lead to a different answer. */
const isClosed = ({ text, residue }: AnswerRow, { notation }: RunRequest): boolean =>
  residue.length === 0 && !tokenise(notation, text).some(([kind]) => kind === 'variable');

/** Only the first answer of a goal can be explained as it ran. The others are asked as goals of their own. */
function explainAnswer(asked: RunRequest, row: AnswerRow, chosen?: number): void {
  const alone = { ...asked, goal: row.text };
  const isFirst = selected.value === 0 && asked.goal.trim() !== '';
  const ways = isClosed(row, asked) && !(isFirst && hasChanges.value) ? [alone] : [];
  if (isFirst) ways.push(asked);
  batch(() => {
    prepare({ node: chosen });
    explainedRow = row;
    followsAnswer.value = true;
    isAfterChanges.value = hasChanges.value && !isFirst;
    whyNot.ask(alone, async (wait) => {
      // Reasons can be saved as a checked yes, which would pass for more than is known.
      if (row.caveat) throw new Error(STOPPED_SHORT);
      for (const way of ways) {
        // A long answer is cut short, and may then not read.
        const begun = await wait(begin(way));
        const found = begun.ok && (await explain(wait, way, begun.value, chosen));
        if (found && found.outcome === 'holds') return found;
        blamed.value = undefined;
      }
      throw new Error(ways.length > 0 ? NOT_FOUND_AGAIN : LEFT_OPEN);
    });
  });
}

/** The line to choose once the answer is there. */
let awaitedNode: number | undefined;

/** Asks for the reasons of the chosen answer, now or as soon as it is found. */
export function askWhy(node?: number): void {
  [explainedRow, awaitedNode] = [undefined, node];
  followsAnswer.value = true;
  follow();
}

function follow(): void {
  const [asked, row] = [request.value, answer.value];
  if (!followsAnswer.value || tab.value !== 'why-not' || !asked || !row || row === explainedRow) return;
  const node = awaitedNode;
  awaitedNode = undefined;
  untracked(() => explainAnswer(asked, row, node));
}

effect(follow);

export function toggleNearMisses(): void {
  const [asked, typed] = [whyNot.request.value, expected.value];
  showsNearMisses.value = !showsNearMisses.value;
  if (followsAnswer.value) askWhy();
  else if (asked) askWhyNot(asked, { afresh: isAfresh.value });
  expected.value = typed;
}
