// One goal in the transcript: its output and its answers in the order that they came, and how it ended.
import type { Problem } from 'hornbook/playground';
import { selected } from '../state/answer.ts';
import { live, viewed } from '../state/dialogue.ts';
import { lastOf, type Piece } from '../state/output.ts';
import { findAll, moreOf } from '../state/run.ts';
import { MOST_LISTED, type Restart, type Turn } from '../state/turn.ts';
import { viewTurn } from '../state/viewing.ts';
import { capitalised, counted, placeName } from '../text/format.ts';
import { Code, Prose } from '../ui/Code.tsx';
import { remainsOf } from './BestSoFar.tsx';
import { useFocusHandover } from './focus.ts';

/** The Output tab has more. */
const SHOWN_CHARACTERS = 4000;

/** What a course has its students type first. */
const LOADS_A_PROGRAM = /^\s*(?:make\s*\.?\s*$|\[[^\]]*\]\s*\.?\s*$|(?:re)?consult\()/;
const ALREADY_LOADED =
  'The program in the editor needs no loading: each goal uses it as it stands. For another file, press Open.';

const RESTARTS: Record<Restart, string> = {
  edited: 'The program changed, so the database was reset.',
  unasked: 'With no goal, the program runs afresh.',
  ended: 'The last run had ended for good, so the database was reset.',
  lost: 'The engine was lost, so the database was reset.',
};

const UNASKED = 'That was while it started, so the goal was not asked. Take out the halt to ask one.';

function Written({ pieces }: { pieces: Piece[] }) {
  if (pieces.length === 0) return null;
  return (
    <pre>
      {pieces.map(({ stream, text }) => (
        <span class={`stream-${stream}`}>{text}</span>
      ))}
    </pre>
  );
}

function Fault({ problem: { place, message } }: { problem: Problem }) {
  return (
    <p class="turn-fault">
      {place && `${placeName(place)}: `}
      <Prose text={capitalised(message)} />
    </p>
  );
}

function Ending({ turn }: { turn: Turn }) {
  const status = turn.status.value;
  switch (status.kind) {
    case 'refused':
      return (
        <>
          {status.problems
            .filter(({ severity }) => severity === 'error')
            .slice(0, 1)
            .map((problem) => (
              <Fault problem={problem} />
            ))}
        </>
      );
    case 'error':
      return (
        <>
          <Fault problem={status.problem} />
          {LOADS_A_PROGRAM.test(turn.request.goal) && <p class="turn-note">{ALREADY_LOADED}</p>}
        </>
      );
    case 'lost':
    case 'contradiction':
      return <p class="turn-fault">{status.message}</p>;
    case 'halted':
      return (
        <p class="turn-note">
          {status.message} {!turn.takesGoals && turn.request.goal.trim() && UNASKED}
        </p>
      );
    case 'limit':
      return <p class="turn-note">{status.message}</p>;
    case 'stopped':
      return <p class="turn-note">Stopped.</p>;
    case 'skipped':
      return <p class="turn-note">Not run yet.</p>;
    case 'finished':
      if (turn.found > 0 || !turn.work.value.asks) return null;
      return (
        <button type="button" class="turn-answer turn-false" onClick={() => viewTurn(turn)}>
          <code>false</code>
        </button>
      );
    default:
      return null;
  }
}

function hasMore(turn: Turn): boolean {
  const [listed, asked, { kind }] = [turn.listed.value.length, turn.asked.value, turn.status.value];
  // The buttons stay while the answer that they asked for is sought, and so does the keyboard.
  const canSearch = kind === 'paused' || kind === 'stopped' || (kind === 'working' && asked > 1);
  return listed > 0 && listed < MOST_LISTED && ((canSearch && turn === live.value) || turn.found > asked);
}

function More({ turn }: { turn: Turn }) {
  return (
    <p ref={useFocusHandover<HTMLParagraphElement>()} class="turn-more">
      <button type="button" class="link" title="Or run ; as a goal" onClick={() => moreOf(turn)}>
        More
      </button>
      <button type="button" class="link" onClick={() => findAll(turn)}>
        The rest
      </button>
    </p>
  );
}

/** `unfinished` characters at the end of the output are shown elsewhere, as the prompt of the input. */
export function TurnView({ turn, unfinished }: { turn: Turn; unfinished: number }) {
  const { goal, notation } = turn.request;
  const [listed, restart] = [turn.listed.value, turn.restart.value];
  const { pieces, dropped } = lastOf(turn.output.value, SHOWN_CHARACTERS);
  const last = pieces.at(-1);
  if (last && unfinished > 0) last.text = last.text.slice(0, -unfinished);
  // What the search did while it looked ahead waits until the user asks for more.
  const isCaughtUp = turn.found === 0 || turn.asked.value > turn.found;
  const unlisted = listed.length < MOST_LISTED ? 0 : turn.found - listed.length;
  const [kept, remains] = [turn.kept.value, remainsOf(turn)];
  const isViewed = turn === viewed.value;
  return (
    <li class="turn" data-viewed={isViewed ? '' : undefined}>
      {restart && <p class="turn-restart">{RESTARTS[restart]}</p>}
      <p class="turn-goal">
        <span class="muted">?- </span>
        {goal.trim() ? <Code text={goal} notation={notation} /> : <i>the program’s own queries</i>}
      </p>
      {dropped > 0 && <p class="turn-note">… {counted(dropped, 'earlier character')}</p>}
      {listed.map((text, answer) => (
        <>
          <Written pieces={pieces.filter(({ after }) => after === answer)} />
          <button
            type="button"
            class="turn-answer"
            aria-current={isViewed && selected.value === answer}
            onClick={() => viewTurn(turn, { answer })}
          >
            <Code text={text} notation={notation} />
          </button>
          {kept?.answer === answer && (
            <p class="turn-note">
              <b class="caveat">{kept.caveat.headline}.</b> {kept.caveat.detail}
            </p>
          )}
        </>
      ))}
      {unlisted > 0 && <p class="turn-note">… and {counted(unlisted, 'more answer')}</p>}
      {turn.asked.value > listed.length && (
        <Written pieces={pieces.filter(({ after }) => after >= listed.length)} />
      )}
      {(isCaughtUp || turn.asked.value === turn.found) && <Ending turn={turn} />}
      {remains && <p class="turn-note">{remains}</p>}
      {hasMore(turn) && <More turn={turn} />}
    </li>
  );
}
