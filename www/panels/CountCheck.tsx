// What the complete check says of the answers together: a few words beside the count, and more in the verdict.
import { computed } from '@preact/signals';
import { selected } from '../state/answer.ts';
import { audit, auditFailure, auditing, coveringCheck, startAudit } from '../state/audit.ts';
import { found, kept } from '../state/request.ts';
import { showingRun } from '../state/stage.ts';
import { Button } from '../ui/Button.tsx';
import { Prose } from '../ui/Code.tsx';
import { Icon, type IconName } from '../ui/Icon.tsx';

interface Words {
  tone: 'good' | 'caution' | 'bad' | 'neutral';
  icon: IconName;
  headline: string;
  detail: string;
  offer?: { label: string; steps?: number };
}

const LOOKS = {
  confirmed: { tone: 'good', icon: 'check' },
  open: { tone: 'caution', icon: 'info' },
  failed: { tone: 'bad', icon: 'close' },
} as const;

const words = computed<Words | undefined>(() => {
  if (kept.value && kept.value.answer !== undefined && kept.value.answer === selected.value)
    return { ...LOOKS.open, ...kept.value.caveat };
  if (auditing.value) {
    const headline = found.value === 0 ? 'Checking that there is none…' : 'Checking the count…';
    return { tone: 'neutral', icon: 'dot', headline, detail: 'The checker is running the program itself.' };
  }
  if (auditFailure.value) {
    const headline = found.value === 0 ? 'No answer, not checked' : 'Count not checked';
    return {
      tone: 'neutral',
      icon: 'info',
      headline,
      detail: auditFailure.value,
      offer: { label: 'Check again' },
    };
  }
  if (!audit.value) return undefined;
  const { standing, headline, detail, largerBudget } = audit.value.result;
  const offer = largerBudget ? { label: 'Try ten times as long', steps: largerBudget } : undefined;
  const optimum = coveringCheck.value?.best.find(({ answer }) => answer === selected.value);
  return optimum
    ? { ...LOOKS.confirmed, headline: 'The best possible', detail: optimum.detail, offer }
    : { ...LOOKS[standing], headline, detail, offer };
});

export function CountBadge() {
  const shown = showingRun.value ? words.value : undefined;
  return (
    <p
      role="status"
      aria-label="Count checked"
      aria-busy={auditing.value}
      class={`count-badge tone-${shown?.tone ?? 'neutral'}`}
      title={shown?.detail.replaceAll('`', '')}
    >
      {shown && <Icon name={shown.icon} />}
      {shown?.headline}
    </p>
  );
}

export function CountNote() {
  if (!words.value) return null;
  const { tone, headline, detail, offer } = words.value;
  return (
    <div class={`count-note tone-${tone}`}>
      <p>
        {tone !== 'good' && !auditing.value && <b>{headline}. </b>}
        <Prose text={detail} />
      </p>
      {offer && <Button label={offer.label} onClick={() => startAudit(offer.steps)} />}
    </div>
  );
}
