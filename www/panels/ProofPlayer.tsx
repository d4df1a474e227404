import {
  current,
  expandAll,
  findSteps,
  folded,
  found,
  goToStep,
  playing,
  stepAmong,
  stepBy,
  stepCount,
  toggleFold,
  togglePlay,
} from '../state/proof.ts';
import { placingSteps } from '../state/stage.ts';
import { counted, figure } from '../text/format.ts';
import { Button } from '../ui/Button.tsx';
import { SearchField } from '../ui/SearchField.tsx';

const MOST_TICKS = 32;
const FOLDS = ['arithmetic', 'library'] as const;

function Slider({ position, total }: { position: number; total: number }) {
  const ticks = placingSteps.value.length <= MOST_TICKS ? placingSteps.value : [];
  const slide = (event: Event) => {
    const { valueAsNumber } = event.currentTarget as HTMLInputElement;
    goToStep(valueAsNumber > 0 ? valueAsNumber - 1 : undefined);
  };
  return (
    <div class="slider" style={{ '--part': position / total }}>
      {ticks.map((step) => (
        <span class="tick" style={{ '--part': (step + 1) / total }} />
      ))}
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={position > 0 ? `Step ${position} of ${total}` : 'The whole answer'}
        min={0}
        max={total}
        value={position}
        onInput={slide}
      />
    </div>
  );
}

export function ProofPlayer() {
  const total = stepCount.value;
  const position = (current.value?.detail.reached ?? -1) + 1;
  return (
    <div class="toolbar player">
      <Button look="icon" icon="first" label="First step" onClick={() => goToStep(0)} />
      <Button
        look="icon"
        icon="left"
        label="Previous step"
        hint="Previous step (←)"
        disabled={position === 0}
        onClick={() => stepBy(-1)}
      />
      <Button
        icon={playing.value ? 'pause' : 'play'}
        label={playing.value ? 'Pause' : 'Play'}
        onClick={togglePlay}
      />
      <Button
        look="icon"
        icon="right"
        label="Next step"
        hint="Next step (→)"
        disabled={position === total}
        onClick={() => stepBy(1)}
      />
      <Button look="icon" icon="last" label="Last step" onClick={() => goToStep(total - 1)} />
      <Slider position={position} total={total} />
      <span class="position">
        {position > 0 ? `step ${figure(position)} of ${figure(total)}` : counted(total, 'step')}
      </span>
    </div>
  );
}

export function ProofTools() {
  const { text, steps } = found.value;
  const at = steps.indexOf(current.value?.detail.step ?? -1) + 1;
  return (
    <div class="toolbar proof-tools">
      <SearchField
        label="Find a step"
        value={text}
        onInput={findSteps}
        onEnter={(direction) => stepAmong(steps, direction)}
      >
        <span class="muted" role="status">
          {text && (at > 0 ? `${at} of ${figure(steps.length)}` : `${figure(steps.length)} found`)}
        </span>
      </SearchField>
      <fieldset class="folds">
        <legend>Fold</legend>
        {FOLDS.map((kind) => (
          <label>
            <input type="checkbox" checked={folded.value[kind]} onChange={() => toggleFold(kind)} />
            {kind}
          </label>
        ))}
      </fieldset>
      <Button look="icon" icon="expand" label="Expand all" onClick={() => expandAll(true)} />
      <Button look="icon" icon="collapse" label="Collapse all" onClick={() => expandAll(false)} />
    </div>
  );
}
