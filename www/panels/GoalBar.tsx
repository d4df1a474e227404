import { useSignalEffect } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { anyJobActive } from '../engine/job.ts';
import { live } from '../state/dialogue.ts';
import { recallGoal } from '../state/history.ts';
import { runGoal, stop } from '../state/run.ts';
import { jump } from '../state/screen.ts';
import { goal, setGoal } from '../state/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { TermInput } from '../ui/TermInput.tsx';
import { RunStatus } from './RunStatus.tsx';

export function GoalBar() {
  const bar = useRef<HTMLDivElement>(null);
  useSignalEffect(() => {
    const place = jump.value?.place;
    if (place?.in !== 'goal') return;
    const input = bar.current?.querySelector('input');
    input?.focus();
    input?.setSelectionRange(place.from, place.to);
  });
  // The goal stays for another run, and yet the next one can be typed straight over it.
  const select = () => {
    const input = bar.current?.querySelector('input');
    if (input) input.value = goal.peek();
    input?.focus({ preventScroll: true });
    input?.select();
  };
  const runAndSelect = () => {
    runGoal();
    select();
  };
  // The field for input takes the focus with it when it goes.
  const wasReading = useRef(false);
  useSignalEffect(() => {
    const kind = live.value?.status.value.kind;
    if (kind === 'working') return;
    if (wasReading.current && kind !== 'reading' && document.activeElement === document.body) select();
    wasReading.current = kind === 'reading';
  });
  return (
    <div ref={bar} class="goal-bar">
      <div class="goal-row">
        <TermInput
          label="Goal"
          placeholder="the program’s own queries"
          value={goal.value}
          onInput={setGoal}
          onEnter={runAndSelect}
          onRecall={recallGoal}
        />
        <Button look="primary" icon="play" label="Run" hint="Ctrl or ⌘ + Enter" onClick={runGoal} />
        <Button icon="stop" label="Stop" hint="Ctrl or ⌘ + ." disabled={!anyJobActive.value} onClick={stop} />
      </div>
      <RunStatus />
    </div>
  );
}
