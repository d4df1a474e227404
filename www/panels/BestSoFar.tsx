// How a long optimisation stands, and what was left of it if no answer came.
import type { BestSoFar } from 'hornbook/playground';
import { useEffect, useState } from 'preact/hooks';
import { watched } from '../state/request.ts';
import type { Turn } from '../state/turn.ts';
import { Empty } from '../ui/Empty.tsx';

/** A screen reader is told no more often. */
const ANNOUNCED_EVERY_MS = 10_000;

/** For the status line. */
export function briefly({ objective, objectives, best, bound, isProved }: BestSoFar): string {
  const found = best ? `best so far ${best}` : objective > 1 ? 'no value yet' : 'no solution yet';
  const standing = isProved ? `best possible ${best}` : found + (bound ? `, bound ${bound}` : '');
  return `${objectives > 1 ? `Objective ${objective} of ${objectives}` : 'Searching'}: ${standing}`;
}

function advice({ isProved, canKeep, best }: BestSoFar): string {
  if (isProved) return 'No solution is better. The search is finding the first of those that are as good.';
  if (canKeep) return 'Stop keeps the best solution so far.';
  return best ? 'Stop pauses the search.' : 'Stop has no solution to keep yet.';
}

export function Standing({ standing }: { standing: BestSoFar }) {
  const { maximise, objective, objectives, best, bound } = standing;
  const which = objectives > 1 ? `: objective ${objective} of ${objectives}` : '';
  return (
    <Empty title={`Searching for the ${maximise ? 'greatest' : 'least'} value${which}`}>
      <dl class="standing">
        <div>
          <dt>Best so far</dt>
          <dd>{best ?? 'none yet'}</dd>
        </div>
        <div>
          <dt>{maximise ? 'None is above' : 'None is below'}</dt>
          <dd>{bound ?? 'not known'}</dd>
        </div>
      </dl>
      <p class="standing-advice">{advice(standing)}</p>
    </Empty>
  );
}

/** The status line is silent while it is busy, so this speaks for it now and then. */
export function StandingAnnouncer() {
  const isWatched = watched.value !== undefined;
  const [said, setSaid] = useState('');
  useEffect(() => {
    const say = () => setSaid(watched.peek()?.sentence ?? '');
    say();
    const timer = isWatched ? setInterval(say, ANNOUNCED_EVERY_MS) : undefined;
    return () => clearInterval(timer);
  }, [isWatched]);
  return (
    <span class="visually-hidden" aria-live="polite">
      {said}
    </span>
  );
}

/** What an optimisation had found when its run was ended or paused short of an answer. */
export function remainsOf(turn: Turn | undefined): string | undefined {
  const kept = turn?.kept.value;
  if (kept) return kept.obstacle && `${kept.caveat.detail} ${kept.obstacle}`;
  const isCutOff = ['stopped', 'limit'].includes(turn?.status.value.kind ?? '');
  return isCutOff ? turn?.standing.value?.sentence : undefined;
}
