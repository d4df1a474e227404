// The verdict on one answer, in the light of the complete check that covers it.
import type { CountCheck, Judgement, ObligationRow } from 'hornbook/playground';
import { counted, figure } from '../text/format.ts';

const PLAIN_RUN = 'A plain run of the program gives this answer.';

const keyOf = ({ kind, key }: ObligationRow) => `${kind} ${key}`;

function stillOpen({ obligations }: Judgement, check: CountCheck): ObligationRow[] {
  if (check.settlesAll) return [];
  const settled = new Set(check.settled.map(keyOf));
  return obligations.filter(
    (row) => !(row.kind === 'commit' ? check.settlesCommits : settled.has(keyOf(row))),
  );
}

function settle(own: Judgement, check: CountCheck): Partial<Judgement> {
  const obligations = stillOpen(own, check);
  const trusted = check.settlesAll ? 0 : own.trusted - (own.obligations.length - obligations.length);
  if (trusted === own.trusted) return {};
  const steps = counted(own.steps, 'step');
  const settled = `The checker’s own run settled ${figure(own.trusted - trusted)}`;
  return trusted === 0
    ? {
        verdict: 'checked',
        summary: `${steps}, none taken on trust.`,
        meaning: `${PLAIN_RUN} ${settled} of the steps.`,
        trusted,
        obligations,
      }
    : {
        summary: `${steps}, with ${counted(trusted, 'obligation')} taken on trust.`,
        meaning: `${own.meaning} ${settled} more.`,
        trusted,
        obligations,
      };
}

export function revised(own: Judgement, check: CountCheck): Judgement {
  if (own.verdict === 'failed') return own;
  // A condition that could not be tested to its end is not shown as met.
  const tested = check.conditions.filter(({ id }) => id !== 'C10' || check.standing !== 'open');
  const conditions = [...own.conditions, ...tested];
  // The verdict's own words go on to say what is not known of the other answers.
  const meaning = own.verdict === 'checked' && check.standing === 'confirmed' ? PLAIN_RUN : own.meaning;
  if (check.standing !== 'failed') return { ...own, meaning, ...settle(own, check), conditions };
  return {
    ...own,
    verdict: 'failed',
    summary: 'The answers fail when they are checked together.',
    meaning: 'The engine and the checker disagree, which is a fault in Hornbook and not in your program.',
    conditions,
    failures: check.failures,
  };
}
