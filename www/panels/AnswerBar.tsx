import { answer, selectAnswer, selected } from '../state/answer.ts';
import { checked } from '../state/check.ts';
import { complete, found, mayHaveMore, request } from '../state/request.ts';
import { nextAnswer } from '../state/run.ts';
import { tab } from '../state/screen.ts';
import { claimant, explanation, inquiring, replayed, showingRun } from '../state/stage.ts';
import { askWhy } from '../state/why.ts';
import { followsAnswer, whyNot } from '../state/why-not.ts';
import { figure } from '../text/format.ts';
import { Button } from '../ui/Button.tsx';
import { Scroller } from '../ui/Scroller.tsx';
import { withResidue } from './AnswerList.tsx';
import { CountBadge } from './CountCheck.tsx';
import { Term } from './Term.tsx';

function Pager() {
  const index = selected.value ?? -1;
  const total = found.value;
  if (total === 0 || !showingRun.value) return null;
  return (
    <div class="pager">
      <Button
        look="icon"
        icon="left"
        label="Previous answer"
        disabled={index <= 0}
        onClick={() => selectAnswer(index - 1)}
      />
      <span role="status" aria-label="Answer shown">
        <b>{figure(index + 1)}</b> of {figure(total)}
        {!complete.value && '+'}
      </span>
      <Button
        look="icon"
        icon="right"
        label="Next answer"
        disabled={index + 1 >= total && !mayHaveMore.value}
        onClick={nextAnswer}
      />
    </div>
  );
}

function WhyButton() {
  if (!answer.value || !showingRun.value || explanation.value) return null;
  const isOpen = tab.value === 'why-not' && followsAnswer.value;
  const toggle = () => {
    tab.value = isOpen ? 'proof' : 'why-not';
    if (!isOpen) askWhy();
  };
  return (
    <Button
      label="Why?"
      hint="The reasons for this answer, in the program’s own words"
      pressed={isOpen}
      onClick={toggle}
    />
  );
}

function heading(): [kind: string, term: string] {
  if (replayed.value) return ['Searching', request.value?.goal ?? ''];
  if (claimant.value) return ['Document for', checked.request.value?.goal ?? ''];
  if (inquiring.value || explanation.value)
    return [explanation.value?.outcome === 'holds' ? 'Why' : 'Why not', whyNot.request.value?.goal ?? ''];
  return answer.value
    ? ['Answer', withResidue(answer.value)]
    : [request.value ? 'Asked' : 'Answer', request.value?.goal ?? ''];
}

export function AnswerBar() {
  const [kind, term] = heading();
  return (
    <div class="answer-bar">
      <h2 class="eyebrow">{kind}</h2>
      <Scroller label="Current answer" class="answer-text">
        {term || !request.value ? <Term text={term} /> : <span class="muted">the program’s own queries</span>}
      </Scroller>
      <WhyButton />
      <CountBadge />
      <Pager />
    </div>
  );
}
