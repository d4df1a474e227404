import type { Moment } from 'hornbook/playground';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { SearchTree } from '../pictures/SearchTree.tsx';
import {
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

export function MomentCard({ now: { index, port, goal, sentence, bindings, answers } }: { now: Moment }) {
  return (
    <Scroller label="Current moment" class="side-card">
      <div aria-live={playing.value ? 'off' : 'polite'}>
        <h3 class="eyebrow">
          Event {figure(index + 1)} <span class={`step-label port-${port}`}>{port}</span>{' '}
          <span class="spring" />
          {counted(answers, 'answer')}
        </h3>
        <p class="step-goal">
          <Term text={goal} />
        </p>
        <p class="sentence">
          <Prose text={sentence} />
        </p>
      </div>
      <Bindings bindings={bindings} domains />
    </Scroller>
  );
}

export function SearchPanel({ children }: { children?: ComponentChildren }) {
  useEffect(() => {
    openReplay();
    return pauseReplay;
  }, []);
  const now = moment.value;
  if (!now) {
    return (
      <Empty title={failure.value ?? 'Watch the search'}>
        <p>A proof leaves out the dead ends. This tab replays them, for the last goal that you ran.</p>
        {request.value && failure.value && <Button label="Start again" onClick={restartReplay} />}
      </Empty>
    );
  }
  return (
    <div class="panel">
      <Controls now={now} />
      {children}
      <SearchTree nodes={nodes.value} current={now.node} />
    </div>
  );
}
