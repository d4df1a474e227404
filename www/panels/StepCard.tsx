import type { StepDetail } from 'hornbook/playground';
import { picture } from '../state/answer.ts';
import { current, goToEntry } from '../state/proof.ts';
import { placingSteps } from '../state/stage.ts';
import { lookOfStep, obligationsOf } from '../state/trust.ts';
import { figure } from '../text/format.ts';
import { Prose } from '../ui/Code.tsx';
import { Scroller } from '../ui/Scroller.tsx';
import { StepClause } from './StepClause.tsx';
import { Bindings, RowTerm, Term } from './Term.tsx';

function Invitation() {
  return (
    <div class="invitation">
      <h3>Why is this answer right?</h3>
      <p>Walk through its proof. Each step lights up the clause that it rests on.</p>
      <dl class="keys">
        <dt>
          <kbd>←</kbd> <kbd>→</kbd>
        </dt>
        <dd>from step to step</dd>
        {placingSteps.value.length > 1 && (
          <>
            <dt>
              <kbd>Shift</kbd> <kbd>→</kbd>
            </dt>
            <dd>
              {picture.value?.chart
                ? 'to the next task placed, or click one in the chart'
                : 'to the next square filled, or click one on the board'}
            </dd>
          </>
        )}
      </dl>
    </div>
  );
}

/** An equation such as "8 ≠ 5 + 1" is not broken across lines. */
function Sentence({ text }: { text: string }) {
  if (text.includes('`')) return <Prose text={text} />;
  const parts = text.split(/((?<!\S)\S+(?: [=≠<>≤≥+−×] \S+)+)/);
  return <>{parts.map((part, index) => (index % 2 ? <span class="equation">{part}</span> : part))}</>;
}

function Step({ detail }: { detail: StepDetail }) {
  const { step, repeat, goal, kind, label, sentence, bindings, uses } = detail;
  return (
    <>
      <div aria-live="polite">
        <h3 class={`eyebrow step-${lookOfStep(step, kind)}`}>
          Step {figure(step + 1)}
          {repeat && ' again'} <span class="step-label">{label}</span>
        </h3>
        <p class="step-goal">
          <Term text={goal} />
        </p>
        <p class="sentence">
          <Sentence text={sentence} />
        </p>
        {kind !== 'obligation' &&
          obligationsOf(step).map((row) => <p class="sentence">Taken on trust: {row.sentence}</p>)}
      </div>
      <Bindings bindings={bindings} />
      <StepClause />
      {uses.length > 0 && (
        <ul class="uses" aria-label="Rests on">
          {uses.map((use) => (
            <li>
              <button
                type="button"
                class="term-link"
                disabled={use.entry === undefined}
                onClick={() => use.entry !== undefined && goToEntry(use.entry)}
              >
                <RowTerm text={use.goal} />
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export function StepCard() {
  return (
    <Scroller label="Current step" class="side-card">
      {current.value ? <Step detail={current.value.detail} /> : <Invitation />}
    </Scroller>
  );
}
