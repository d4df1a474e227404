import type { OpenedFile } from 'hornbook/playground';
import { useState } from 'preact/hooks';
import { closeDialog } from '../state/screen.ts';
import { copy, sharedLink } from '../state/share.ts';
import { counted } from '../text/format.ts';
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

function SharedFiles({ files }: { files: OpenedFile[] }) {
  return (
    <div class="shared-files">
      <p>Anyone with the link can read the program and {counted(files.length, 'more file')}:</p>
      <ul aria-label="Files in the link">
        {files.map(({ name, text }) => (
          <li>
            <code>{name}</code> <span class="muted">{counted(text.length, 'character')}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function ShareDialog() {
  if (!sharedLink.value) return null;
  const {
    url,
    state: { files },
  } = sharedLink.value;
  const source = url.replace('#', '?embed#');
  const snippet = `<iframe src="${source}" title="Hornbook" width="100%" height="620" loading="lazy"></iframe>`;
  return (
    <Dialog title="Link and embed" size="small" onClose={closeDialog}>
      <div class="dialog-body">
        <p class="muted">
          The link itself holds the program, its goals and all that is on screen. Nothing is uploaded.
        </p>
        {files.length > 0 && <SharedFiles files={files} />}
        <Copyable label="Link" text={url} />
        <Copyable label="For a web page" text={snippet} />
      </div>
    </Dialog>
  );
}
