import type { Judgement } from 'hornbook/playground';
import { useRef, useState } from 'preact/hooks';
import { checker } from '../engine/connection.ts';
import { selected, unproved } from '../state/answer.ts';
import { stacked } from '../state/arrangement.ts';
import { audit } from '../state/audit.ts';
import { checked } from '../state/check.ts';
import {
  editedSince,
  explanation,
  inquiring,
  judgingDocument,
  showingRun,
  shownVerdict,
} from '../state/stage.ts';
import { whyNot } from '../state/why-not.ts';
import { counted } from '../text/format.ts';
import { Prose } from '../ui/Code.tsx';
import { Icon, type IconName } from '../ui/Icon.tsx';
import { Scroller } from '../ui/Scroller.tsx';
import { Conditions } from './Conditions.tsx';
import { CountNote } from './CountCheck.tsx';
import { Findings } from './Findings.tsx';
import { Term } from './Term.tsx';

type Tone = 'good' | 'caution' | 'bad' | 'neutral';

const LOOKS: Record<Judgement['verdict'], [Tone, IconName, string]> = {
  checked: ['good', 'check', 'Checked'],
  checked_with_obligations: ['caution', 'check', 'Checked with obligations'],
  failed: ['bad', 'close', 'Failed'],
};

function headline(verdict: Judgement | undefined): [Tone, IconName, string, string] {
  const subject = judgingDocument.value ? 'The document below: ' : '';
  // The checker finds no fault in it, but a green seal would seem to confirm the answer beside it.
  if (verdict?.claimed === 0 && verdict.verdict !== 'failed')
    return ['caution', 'info', 'Nothing to check', subject + verdict.summary];
  if (verdict?.caveat)
    return ['caution', 'info', 'A solution, from an unfinished search', subject + verdict.summary];
  if (verdict) return [...LOOKS[verdict.verdict], subject + verdict.summary];
  if (judgingDocument.value) {
    if (checked.working) return ['neutral', 'dot', checker.loading ?? 'Checking…', ''];
    return [
      'neutral',
      'info',
      'No verdict yet',
      checked.failure.value ?? 'Press Check to judge the document below.',
    ];
  }
  const none = showingRun.value && audit.value?.found.answers === 0 ? audit.value.result : undefined;
  if (none?.standing === 'confirmed')
    return ['good', 'check', 'Checked: no answer', 'The reason given is an explanation, not a proof.'];
  if (none?.standing === 'failed')
    return ['bad', 'close', 'Failed', 'The checker does not agree that there is no answer.'];
  if (explanation.value)
    return ['neutral', 'info', 'An explanation', 'It is not a proof, and the checker has not seen it.'];
  if (inquiring.value) return ['neutral', 'info', 'No verdict', whyNot.failure.value ?? ''];
  if (unproved.value) return ['neutral', 'info', 'No verdict', unproved.value];
  if (selected.value !== undefined) return ['neutral', 'dot', checker.loading ?? 'Checking…', ''];
  return [
    'neutral',
    'dot',
    'No verdict',
    'Each answer comes with a proof, which a separate checker judges here.',
  ];
}

/** A verdict on a document says what that claims, and for which goal. */
function Subject({
  judged: {
    claims: [first],
    claimed,
  },
}: {
  judged: Judgement;
}) {
  const goal = checked.request.value?.goal;
  if (first === undefined) return null;
  return (
    <p class="verdict-note">
      It claims <Term text={first} />
      {claimed > 1 && ` and ${counted(claimed - 1, 'other answer')}`}, for{' '}
      {goal ? <Term text={goal} /> : 'the program’s own queries'}.
    </p>
  );
}

export function VerdictCard() {
  const verdict = explanation.value && !judgingDocument.value ? undefined : shownVerdict.value;
  const [ownTone, icon, word, summary] = headline(verdict);
  const tone = editedSince.value ? 'neutral' : ownTone;
  const last = useRef<Judgement>(undefined);
  last.current = verdict ?? last.current;
  const expected = judgingDocument.value || (selected.value !== undefined && showingRun.value);
  const aboutRun = showingRun.value && !judgingDocument.value;
  const failures = (verdict ?? (aboutRun ? audit.value?.result : undefined))?.failures ?? [];
  const outline = verdict ?? (expected ? last.current : undefined);
  // Stacked, what went well is folded away, so that the picture is not far below.
  const [unfolded, setUnfolded] = useState(false);
  const folded = stacked.value && !unfolded;
  return (
    <Scroller label="What the checker found" class={folded ? 'verdict verdict-folded' : 'verdict'}>
      <div role="status" aria-label="Verdict">
        <div class={`verdict-head tone-${tone}`}>
          <span class="seal">
            <Icon name={icon} />
          </span>
          <p>
            <strong>{word}</strong> <span>{summary}</span>
          </p>
          {stacked.value && outline && (
            <button
              type="button"
              class="disclosure"
              aria-expanded={unfolded}
              onClick={() => setUnfolded(!unfolded)}
            >
              Conditions <Icon name="down" />
            </button>
          )}
        </div>
        {editedSince.value && (
          <p class="verdict-note">This is about the program as it was before your edit. Run it again.</p>
        )}
        {judgingDocument.value && verdict && <Subject judged={verdict} />}
        <Findings failures={failures} verdict={verdict} />
        {aboutRun && <CountNote />}
        {outline && <Conditions conditions={outline.conditions} pending={!verdict} />}
      </div>
      {verdict && <p class="verdict-meaning">{verdict.meaning}</p>}
      {!verdict && explanation.value && (
        <p class="why-not-summary">
          <Prose text={explanation.value.summary} />
        </p>
      )}
    </Scroller>
  );
}
