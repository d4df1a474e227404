import { useSignalEffect } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { anyJobActive } from '../engine/job.ts';
import { recallGoal } from '../state/history.ts';
import { runGoal } from '../state/prompt.ts';
import { stop } from '../state/run.ts';
import { jump } from '../state/screen.ts';
import { goal, setGoal } from '../state/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { TermInput } from '../ui/TermInput.tsx';
import { selectGoal } from './focus.ts';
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
  const runAndSelect = () => {
    runGoal();
    selectGoal();
  };
  return (
    <div ref={bar} class="goal-bar" tabIndex={-1}>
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
