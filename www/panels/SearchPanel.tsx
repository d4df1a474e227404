import type { Moment } from 'hornbook/playground';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { runner } from '../engine/connection.ts';
import { SearchTree } from '../pictures/SearchTree.tsx';
import {
  aimless,
  failure,
  moment,
  nodes,
  openReplay,
  pauseReplay,
  playing,
  playReplay,
  restartReplay,
  SPEEDS,
  speed,
  stepBack,
  stepForward,
  stride,
} from '../state/replay.ts';
import { request } from '../state/request.ts';
import { counted, figure } from '../text/format.ts';
import { Button } from '../ui/Button.tsx';
import { Prose } from '../ui/Code.tsx';
import { Empty } from '../ui/Empty.tsx';
import { Scroller } from '../ui/Scroller.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import { Bindings, Term } from './Term.tsx';

const STRIDES = [
  ['change', 'Moves'],
  ['event', 'Calls'],
] as const;

function Controls({ now }: { now: Moment }) {
  const ended = now.port === 'end';
  const setSpeed = (event: Event) => {
    speed.value = Number((event.currentTarget as HTMLSelectElement).value);
  };
  const setStride = (chosen: typeof stride.value) => {
    stride.value = chosen;
  };
  return (
    <div class="toolbar player">
      <Button look="icon" icon="first" label="Start again" onClick={restartReplay} />
      <Button
        look="icon"
        icon="left"
        label="Step back"
        hint="Step back (←)"
        disabled={!now.canGoBack}
        onClick={stepBack}
      />
      <Button
        icon={playing.value ? 'pause' : 'play'}
        label={playing.value ? 'Pause' : 'Play'}
        disabled={ended}
        onClick={playing.value ? pauseReplay : playReplay}
      />
      <Button
        look="icon"
        icon="right"
        label="Step forward"
        hint="Step forward (→)"
        disabled={ended}
        onClick={stepForward}
      />
      <Button
        look="icon"
        icon="over"
        label="Step over"
        disabled={ended}
        onClick={() => stepForward('over')}
      />
      <Button
        look="icon"
        icon="last"
        label="Skip to an answer"
        disabled={ended}
        onClick={() => stepForward('answer')}
      />
      <span class="spring" />
      <Segmented label="Step by" options={STRIDES} value={stride.value} onChange={setStride} />
      <select class="select" aria-label="Speed" value={speed.value} onChange={setSpeed}>
        {SPEEDS.map((rate) => (
          <option value={rate}>{figure(rate)} a second</option>
        ))}
      </select>
    </div>
  );
}

export function MomentCard({ now }: { now: Moment }) {
  const { index, port, goal, sentence, bindings, unbound, hint, query, queries, answers } = now;
  return (
    <Scroller label="Current moment" class="side-card">
      <div aria-live={playing.value ? 'off' : 'polite'}>
        <h3 class="eyebrow">
          Event {figure(index + 1)} <span class={`step-label port-${port}`}>{port}</span>{' '}
          <span class="spring" />
          {counted(answers, 'answer')}
        </h3>
        {queries > 1 && (
          <p class="moment-note">
            Query {figure(query + 1)} of {figure(queries)}
          </p>
        )}
        <p class="step-goal">
          <Term text={goal} />
        </p>
        <p class="sentence">
          <Prose text={sentence} />
        </p>
      </div>
      <Bindings bindings={bindings} domains />
      {unbound.length > 0 && (
        <p class="moment-note">
          No value yet: <Term text={unbound.join(', ')} />
        </p>
      )}
      {hint && (
        <p class="moment-note">
          <Prose text={hint} />
        </p>
      )}
    </Scroller>
  );
}

export function SearchPanel({ children }: { children?: ComponentChildren }) {
  useEffect(() => {
    openReplay();
    return pauseReplay;
  }, []);
  const now = moment.value;
  if (aimless.value) {
    return (
      <Empty title="There is no search to follow">
        <p>
          No goal was asked, and the program has no query. Type a goal and press Run. Facts that forward rules
          derive need no search: the Proof tab shows where each comes from.
        </p>
      </Empty>
    );
  }
  if (!now) {
    return (
      <Empty title={failure.value ?? runner.loading ?? 'Watch the search'}>
        <p>A proof leaves out the dead ends. This tab replays them, for the last goal that you ran.</p>
        {request.value && failure.value && <Button label="Start again" onClick={restartReplay} />}
      </Empty>
    );
  }
  return (
    <div class="panel">
      <Controls now={now} />
      {children}
      <SearchTree nodes={nodes.value} current={now.node} answers={now.answers} />
    </div>
  );
}
