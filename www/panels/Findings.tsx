// What the checker could not confirm: failures, with what follows from them folded away, and obligations.
import type { FailureRow, Judgement, ObligationRow, Place } from 'hornbook/playground';
import { cited } from '../state/cited.ts';
import { goToStep } from '../state/proof.ts';
import { goTo } from '../state/screen.ts';
import { judgingDocument } from '../state/stage.ts';
import { counted } from '../text/format.ts';
import { Prose } from '../ui/Code.tsx';
import { RowTerm, Term } from './Term.tsx';

function Subject({ goal, show }: { goal: string; show: (() => void) | undefined }) {
  if (!goal) return null;
  if (!show) return <Term text={goal} />;
  return (
    <button type="button" class="term-link" onClick={show}>
      <RowTerm text={goal} />
    </button>
  );
}

/** A step of a document that was checked by hand is not a step of the tree. */
function wayTo(step: number | undefined, place: Place | undefined): (() => void) | undefined {
  if (judgingDocument.value) return place && (() => goTo(place));
  if (step === undefined) return undefined;
  return () => {
    cited.value = undefined;
    goToStep(step);
  };
}

function Failures({ label, failures }: { label: string; failures: FailureRow[] }) {
  return (
    <ul class="findings tone-bad" aria-label={label}>
      {failures.map(({ condition, detail, goal, step, place }) => (
        <li>
          <b>{condition}</b> <Prose text={detail} /> <Subject goal={goal} show={wayTo(step, place)} />
        </li>
      ))}
    </ul>
  );
}

function Obligation({ row }: { row: ObligationRow }) {
  const go = wayTo(row.step, row.place);
  const show = () => {
    go?.();
    cited.value = row;
  };
  return (
    <li>
      <b>{row.kind}</b> <Prose text={row.sentence} /> <Subject goal={row.goal} show={go && show} />
    </li>
  );
}

export function Findings({ failures, verdict }: { failures: FailureRow[]; verdict: Judgement | undefined }) {
  // The lists can be long, so they are not read out with the verdict.
  return (
    <div aria-live="off">
      {failures.length > 0 && <Failures label="Failures" failures={failures} />}
      {verdict && verdict.stranded > 0 && (
        <details class="consequences">
          <summary>As a result, no claim reaches {counted(verdict.stranded, 'step')}</summary>
          <Failures label="Steps that no claim reaches" failures={verdict.consequences} />
        </details>
      )}
      {verdict && verdict.obligations.length > 0 && (
        <ul class="findings tone-caution" aria-label="Obligations">
          {verdict.obligations.map((row) => (
            <Obligation row={row} />
          ))}
        </ul>
      )}
    </div>
  );
}
