import type { WhyNotNode, WhyNotView } from 'hornbook/playground';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { runner } from '../engine/connection.ts';
import { runGoal } from '../state/prompt.ts';
import { currentRequest } from '../state/request.ts';
import { tab } from '../state/screen.ts';
import { isAfterChanges, toggleNearMisses } from '../state/why.ts';
import {
  askWhyNot,
  blamed,
  CAUSES,
  expected,
  followsAnswer,
  saveReason,
  saving,
  showsNearMisses,
  whyNot,
} from '../state/why-not.ts';
import { Button } from '../ui/Button.tsx';
import { Prose } from '../ui/Code.tsx';
import { Empty } from '../ui/Empty.tsx';
import { Icon, type IconName } from '../ui/Icon.tsx';
import { Scroller } from '../ui/Scroller.tsx';
import { TermInput } from '../ui/TermInput.tsx';
import { Term } from './Term.tsx';

const INDENTED_LEVELS = 16;
const ICONS: Partial<Record<WhyNotNode['kind'], IconName>> = {
  goal: 'close',
  holds: 'check',
  fact: 'check',
  rule: 'check',
  absent: 'check',
  collection: 'check',
  near: 'search',
  note: 'info',
};

function Reason({
  node: { depth, kind, goal, sentence, place },
  index,
  indent,
  isYes,
}: {
  node: WhyNotNode;
  index: number;
  indent: number;
  isYes: boolean;
}) {
  const isChosen = blamed.value?.node === index;
  // Most heads that do not match are only the other case of a recursion.
  const isCause = !isYes && CAUSES.has(kind) && (kind !== 'head' || isChosen);
  const icon = isCause || (isYes && CAUSES.has(kind)) ? 'close' : (ICONS[kind] ?? 'dot');
  const blame = () => {
    blamed.value = { node: index, place };
  };
  return (
    <li style={{ '--indent': depth * indent }}>
      <button
        type="button"
        class={`reason reason-${isCause ? 'cause' : icon === 'check' ? 'holds' : kind}`}
        aria-current={isChosen}
        onClick={blame}
      >
        <Icon name={icon} />
        <span>
          {goal && <Term text={goal} />} <Prose text={sentence} />
        </span>{' '}
        {place && place.in !== 'goal' && (
          <span class="step-label">
            {place.in === 'file' && `${place.file}, `}line {place.line}
          </span>
        )}
      </button>
    </li>
  );
}

function Reasons({ result: { outcome, nodes } }: { result: WhyNotView }) {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    const frame = list.current?.parentElement;
    const cause = frame?.querySelector<HTMLElement>('[aria-current="true"]');
    if (frame && cause) frame.scrollTop = cause.offsetTop - frame.clientHeight * 0.7;
  }, [nodes]);
  const indent =
    INDENTED_LEVELS / nodes.reduce((deepest, { depth }) => Math.max(deepest, depth), INDENTED_LEVELS);
  return (
    <Scroller label="Explanation" class="reasons">
      {followsAnswer.value && (
        <p class="reasons-note">
          <b>Why this answer holds.</b> An explanation, which the checker has not seen.
          {isAfterChanges.value && ' It is of the database as the goals have left it.'}
        </p>
      )}
      <ul ref={list}>
        {nodes.map((node, index) => (
          <Reason node={node} index={index} indent={indent} isYes={outcome === 'holds'} />
        ))}
      </ul>
    </Scroller>
  );
}

function showProof(): void {
  if (followsAnswer.value) tab.value = 'proof';
  else runGoal(whyNot.request.value?.goal);
}

function Actions({ outcome }: { outcome: WhyNotView['outcome'] | undefined }) {
  return (
    <div class="toolbar reason-tools">
      <div class="folds">
        <label title="Facts that almost fit, where one is missing">
          <input type="checkbox" checked={showsNearMisses.value} onChange={toggleNearMisses} />
          Near misses
        </label>
      </div>
      {(outcome === 'holds' || followsAnswer.value) && (
        <Button look="quiet" label="Show its proof" onClick={showProof} />
      )}
      {outcome && (
        <Button
          look="quiet"
          icon="download"
          label={saving.active ? 'Checking…' : 'Save reason'}
          hint="One printable HTML file: the goal, its verdict, these reasons and the inputs’ SHA-256"
          disabled={saving.active}
          onClick={saveReason}
        />
      )}
    </div>
  );
}

function Waiting() {
  if (whyNot.working) return <Empty title={runner.loading ?? 'Looking for the reasons…'} />;
  if (followsAnswer.value) {
    return (
      <Empty title="No reasons to show">
        <p>{whyNot.failure.value}</p>
      </Empty>
    );
  }
  return (
    <Empty title={whyNot.failure.value ?? 'Expected an answer that did not come?'}>
      <p>
        Write it above to see each rule that was tried, and what stood in its way. If it holds, you see why.
      </p>
    </Empty>
  );
}

export function WhyNotPanel() {
  const ask = () => askWhyNot({ ...currentRequest(), goal: expected.value });
  const type = (text: string) => {
    expected.value = text;
  };
  return (
    <div class="panel">
      <div class="toolbar">
        <TermInput
          label="Why not"
          placeholder="the answer that you expected"
          value={expected.value}
          onInput={type}
          onEnter={ask}
        />
        <Button label="Explain" onClick={ask} />
      </div>
      {whyNot.result.value ? <Reasons result={whyNot.result.value} /> : <Waiting />}
      <Actions outcome={whyNot.result.value?.outcome} />
    </div>
  );
}
