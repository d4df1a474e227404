import { anyLoading, runner } from '../engine/connection.ts';
import { isCurrent } from '../state/dialogue.ts';
import {
  askedNothing,
  cutShort,
  kept,
  mayHaveMore,
  request,
  runaway,
  status,
  watched,
  work,
} from '../state/request.ts';
import { canGoOn, goOn } from '../state/resume.ts';
import { findAll } from '../state/run.ts';
import { openDialog } from '../state/screen.ts';
import type { Status } from '../state/turn.ts';
import { counted, duration } from '../text/format.ts';
import { Button } from '../ui/Button.tsx';
import { briefly, StandingAnnouncer } from './BestSoFar.tsx';
import { useFocusHandover } from './focus.ts';

function outcome(state: Status, answers: number): string {
  const found = answers === 0 ? 'No answers' : counted(answers, 'answer');
  switch (state.kind) {
    case 'idle':
      return 'Ready';
    case 'working':
      if (runner.loading) return runner.loading;
      if (watched.value) return briefly(watched.value);
      return request.value ? `Searching: ${counted(answers, 'answer')} so far` : 'Starting the engine';
    case 'paused':
      return `${found} so far`;
    case 'reading':
      return 'Waiting for input';
    case 'left':
      return `${found}, left for a later goal`;
    case 'skipped':
      return 'Not run yet';
    case 'stopped':
      return `${found}, stopped`;
    case 'kept':
      return kept.value?.answer === undefined ? `${found}, stopped` : `${found}, stopped at the best so far`;
    case 'finished':
      if (askedNothing.value) return 'Nothing was asked';
      return answers === 0 ? found : `${found}, no more answers`;
    case 'limit':
      return `${found}, limit reached`;
    case 'error':
      return answers === 0 ? 'Ended by an error' : `${found}, then an error`;
    case 'contradiction':
      return `${found}, ending in a contradiction`;
    case 'halted':
      return `${found}, halted`;
    case 'refused':
      return 'Not run: mend the error first';
    case 'lost':
      return state.message;
  }
}

function AllAnswers() {
  return (
    <span ref={useFocusHandover<HTMLSpanElement>()}>
      <Button look="quiet" label="All answers" onClick={() => findAll()} />
    </span>
  );
}

function GoOn() {
  return (
    <span ref={useFocusHandover<HTMLSpanElement>()}>
      <Button
        icon="play"
        label="Go on"
        hint="Run the goals as far as they had come, and open the same answer and step"
        onClick={() => goOn()}
      />
    </span>
  );
}

function remedy(): string {
  const line = runaway.value?.place?.line;
  const blame = runaway.value && `The recursion${line ? ` on line ${line}` : ''} may never end.`;
  const guard = cutShort.value && 'Links and restored drafts open under tighter limits: Go on lifts them.';
  return [blame, guard].filter(Boolean).join(' ') || 'Raise it under Limits.';
}

export function RunStatus() {
  const state = status.value;
  const { answers, inferences, choices, ms } = work.value;
  const effort = [counted(inferences, 'inference'), choices > 0 && counted(choices, 'choice'), duration(ms)];
  const said = outcome(state, answers);
  const loading = anyLoading();
  return (
    <div class="run-status" data-status={state.kind}>
      <p role="status" aria-label="Progress" aria-busy={state.kind === 'working'}>
        <span class="outcome">{said}</span>
        {loading && loading !== said && <span> · {loading}</span>}
        {ms > 0 && <span class="muted effort"> · {effort.filter(Boolean).join(' · ')}</span>}
        {request.value && !isCurrent(request.value) && <span class="muted"> · edited since</span>}
        {state.kind === 'limit' && (
          <span class="remedy">
            {state.message} {remedy()}
          </span>
        )}
      </p>
      <StandingAnnouncer />
      {canGoOn.value && <GoOn />}
      {mayHaveMore.value && (state.kind === 'paused' || state.kind === 'stopped') && <AllAnswers />}
      <Button look="quiet" icon="sliders" label="Limits" onClick={() => openDialog('limits')} />
    </div>
  );
}
