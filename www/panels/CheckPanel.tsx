import { computed } from '@preact/signals';
import type { Problem } from 'hornbook/playground';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { TextEditor } from '../editor/TextEditor.tsx';
import {
  checked,
  checkProofText,
  editProofText,
  ownText,
  proofOpening,
  proofText,
  resetProofText,
} from '../state/check.ts';
import { download, fileName } from '../state/files.ts';
import { chooseFiles } from '../state/opening-files.ts';
import { proof } from '../state/proof.ts';
import { shownVerdict } from '../state/stage.ts';
import { Button } from '../ui/Button.tsx';

const failures = computed(() =>
  (checked.result.value?.failures ?? []).map(
    ({ condition, detail, place }): Problem => ({
      severity: 'error',
      message: `${condition}: ${detail}`,
      help: undefined,
      place,
      fix: undefined,
    }),
  ),
);
const firstFailure = computed(() => failures.value.find(({ place }) => place)?.place);

function Tools() {
  const report = shownVerdict.value?.report;
  const empty = proofText.value === '';
  return (
    <div class="toolbar">
      <Button
        look="primary"
        icon="check"
        label="Check"
        hint="Ctrl or ⌘ + Enter"
        disabled={empty}
        onClick={checkProofText}
      />
      <Button look="quiet" label="Undo my changes" disabled={!ownText.value} onClick={resetProofText} />
      <span class="spring muted hint">{!ownText.value && 'Change a value, or paste a proof.'}</span>
      <Button look="quiet" icon="open" label="Load a proof" onClick={() => chooseFiles('proof')} />
      <Button
        look="quiet"
        icon="download"
        label="Proof"
        hint="Download the proof"
        disabled={empty}
        onClick={() => download(fileName('proof'), proofText.value)}
      />
      <Button
        look="quiet"
        icon="download"
        label="Report"
        hint="Download the report"
        disabled={!report}
        onClick={() => download(fileName('report'), report ?? '')}
      />
    </div>
  );
}

export function CheckPanel({ children }: { children?: ComponentChildren }) {
  useEffect(() => {
    if (!ownText.value) void resetProofText();
  }, [proof.value]);
  return (
    <div class="panel check">
      <Tools />
      {children}
      <TextEditor
        label="Proof document"
        holds={(place) => place.in === 'proof'}
        text={proofText}
        opening={proofOpening}
        onEdit={editProofText}
        problems={failures}
        lit={firstFailure}
      />
    </div>
  );
}
