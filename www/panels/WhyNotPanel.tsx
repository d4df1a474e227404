import type { WhyNotNode, WhyNotView } from 'hornbook/playground';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { runGoal } from '../state/prompt.ts';
import { currentRequest } from '../state/request.ts';
import { askWhyNot, blamed, CAUSES, expected, whyNot } from '../state/why-not.ts';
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
  near: 'search',
  note: 'info',
};

function Reason({
  node: { depth, kind, goal, sentence, place },
  index,
  indent,
}: {
  node: WhyNotNode;
  index: number;
  indent: number;
}) {
  const isChosen = blamed.value?.node === index;
  // Most heads that do not match are only the other case of a recursion.
  const isCause = CAUSES.has(kind) && (kind !== 'head' || isChosen);
  const blame = () => {
    blamed.value = { node: index, place };
  };
  return (
    <li style={{ '--indent': depth * indent }}>
      <button
        type="button"
        class={`reason reason-${isCause ? 'cause' : kind}`}
        aria-current={isChosen}
        onClick={blame}
      >
        <Icon name={isCause ? 'close' : (ICONS[kind] ?? 'dot')} />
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
  if (outcome === 'holds') {
    return (
      <Empty title="This goal holds">
        <Button look="primary" label="Show its proof" onClick={() => runGoal(whyNot.request.value?.goal)} />
      </Empty>
    );
  }
  const indent =
    INDENTED_LEVELS / nodes.reduce((deepest, { depth }) => Math.max(deepest, depth), INDENTED_LEVELS);
  return (
    <Scroller label="Explanation" class="reasons">
      <ul ref={list}>
        {nodes.map((node, index) => (
          <Reason node={node} index={index} indent={indent} />
        ))}
      </ul>
    </Scroller>
  );
}

function Waiting() {
  if (whyNot.working) return <Empty title="Looking for the cause…" />;
  return (
    <Empty title={whyNot.failure.value ?? 'Expected an answer that did not come?'}>
      <p>Write it above to see each clause that was tried, and the goal at which it failed.</p>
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
    </div>
  );
}
