import type { Limits } from 'hornbook/playground';
import { MOST_MEMORY_MB } from '../links/read.ts';
import { closeDialog } from '../state/screen.ts';
import { limits } from '../state/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';

const FIELDS: [name: keyof Limits, label: string, meaning: string][] = [
  ['inferences', 'Inferences', 'Goals called in all.'],
  ['depth', 'Depth', 'Calls within calls.'],
  ['iterations', 'Rounds', 'Rounds of forward rules.'],
  ['memoryMb', 'Memory, in MB', `Up to ${MOST_MEMORY_MB}.`],
  ['rerunSteps', 'Checker’s steps', 'In its own run of the program.'],
];

function setLimit(name: keyof Limits, value: number): void {
  const most = name === 'memoryMb' ? MOST_MEMORY_MB : Number.MAX_SAFE_INTEGER;
  const unset = name === 'memoryMb' ? MOST_MEMORY_MB : undefined;
  limits.value = { ...limits.value, [name]: value >= 1 ? Math.min(most, Math.floor(value)) : unset };
}

export function LimitsDialog() {
  return (
    <Dialog title="Limits" size="small" onClose={closeDialog}>
      <div class="dialog-body">
        <p class="muted">
          A search ends when it reaches one of these. They apply from the next time that you press Run.
        </p>
        {FIELDS.map(([name, label, meaning]) => (
          <label class="limit">
            <span>
              {label} <span class="muted">{meaning}</span>
            </span>
            <input
              type="number"
              min={1}
              placeholder={name === 'rerunSteps' ? 'automatic' : 'no limit'}
              value={limits.value[name] ?? ''}
              onChange={(event) => setLimit(name, event.currentTarget.valueAsNumber)}
            />
          </label>
        ))}
        <Button look="primary" label="Done" onClick={closeDialog} />
      </div>
    </Dialog>
  );
}
