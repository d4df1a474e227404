// What the stage says when it has neither a picture nor answers of its own heading to show.
import type { Judgement } from 'hornbook/playground';
import { viewed } from '../state/dialogue.ts';
import { relocated } from '../state/relocate.ts';
import { askedNothing, kept, output, request, status, watched } from '../state/request.ts';
import { claimant, inquiring } from '../state/stage.ts';
import { whyNot } from '../state/why-not.ts';
import { counted } from '../text/format.ts';
import { Empty } from '../ui/Empty.tsx';
import { Scroller } from '../ui/Scroller.tsx';
import { remainsOf, Standing } from './BestSoFar.tsx';
import { Problems } from './Problems.tsx';
import { Term } from './Term.tsx';

function Claims({ judged: { claims, claimed } }: { judged: Judgement }) {
  if (claimed === 0) return <Empty title="The document makes no claim" />;
  return (
    <Scroller label="Claims" class="claims">
      <h3 class="eyebrow">{counted(claimed, 'claim')}</h3>
      <ul>
        {claims.map((claim) => (
          <li>
            <Term text={claim} />
          </li>
        ))}
        {claimed > claims.length && <li class="muted">and {counted(claimed - claims.length, 'other')}</li>}
      </ul>
    </Scroller>
  );
}

function Remains({ text, values }: { text: string; values: string | undefined }) {
  return (
    <Scroller label="The best so far" class="remains">
      <Empty title="No answer was found before the search ended">
        <p>{text}</p>
        {values && (
          <p>
            The labeled variables were <Term text={values} />
          </p>
        )}
      </Empty>
    </Scroller>
  );
}

function inquiryOutcome(): string {
  const outcome = whyNot.result.value?.outcome;
  if (outcome === undefined) return whyNot.working ? 'Explaining…' : 'No explanation';
  return outcome === 'holds' ? 'It holds' : outcome === 'fails' ? 'It does not hold' : 'No answer was found';
}

export function NoAnswer() {
  if (claimant.value) return <Claims judged={claimant.value} />;
  if (inquiring.value) return <Empty title={inquiryOutcome()} />;
  const state = status.value;
  if (state.kind === 'refused') {
    const errors = state.problems.filter(({ severity }) => severity === 'error');
    return <Problems label="Errors" problems={relocated(errors, request.value)} />;
  }
  if (watched.value) return <Standing standing={watched.value} />;
  if (state.kind === 'working') return <Empty title="Searching…" />;
  if (state.kind === 'reading') return <Empty title="The program is waiting for your input" />;
  if (state.kind === 'idle' || state.kind === 'skipped') {
    return (
      <Empty title="Nothing asked yet">
        <p>Write a program and a goal, then press Run.</p>
      </Empty>
    );
  }
  const remains = remainsOf(viewed.value);
  if (remains) return <Remains text={remains} values={kept.value?.values} />;
  if (askedNothing.value) {
    const hasWritten = output.value.pieces.length > 0;
    return (
      <Empty title={hasWritten ? 'The program has run' : 'The program is loaded'}>
        <p>
          {hasWritten && 'What it wrote is under Output. '}It has no queries of its own: type a goal to ask
          one.
        </p>
      </Empty>
    );
  }
  return (
    <Empty
      title={state.kind === 'finished' ? 'There is no answer' : 'No answer was found before the search ended'}
    />
  );
}
