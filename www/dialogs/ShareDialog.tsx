import { useState } from 'preact/hooks';
import { copy, sharedLink } from '../state/navigation.ts';
import { closeDialog } from '../state/screen.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';

function Copyable({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false);
  return (
    <div class="copyable">
      <label>
        <span class="eyebrow">{label}</span>
        <textarea readOnly rows={3} value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Button
        icon={copied ? 'check' : 'copy'}
        label={copied ? 'Copied' : 'Copy'}
        onClick={() => copy(text).then(setCopied)}
      />
    </div>
  );
}

export function ShareDialog() {
  const source = sharedLink.value.replace('#', '?embed#');
  const snippet = `<iframe src="${source}" title="Hornbook" width="100%" height="620" loading="lazy"></iframe>`;
  return (
    <Dialog title="Link and embed" size="small" onClose={closeDialog}>
      <div class="dialog-body">
        <p class="muted">
          The link itself holds the program, the goal, the answer and the step. Nothing is uploaded.
        </p>
        <Copyable label="Link" text={sharedLink.value} />
        <Copyable label="For a web page" text={snippet} />
      </div>
    </Dialog>
  );
}
