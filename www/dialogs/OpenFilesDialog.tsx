// Asks where opened files go, and which is the main one.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { titleOf } from '../state/drafts.ts';
import { reportError } from '../state/notices.ts';
import { type Arrival, arrival, openAsProgram, openIntoDraft } from '../state/opening-files.ts';
import { allFiles, joinFiles, named } from '../state/tabs.ts';
import { draftId, title } from '../state/workspace.ts';
import { isProgramName } from '../text/file-names.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';

type Destination = 'new' | 'here' | 'namesake';

function close(): void {
  arrival.value = undefined;
}

function Choices({ files, programs, namesake }: Arrival) {
  const among = (present: { name: string }[]) =>
    files.filter(({ name }) => present.some((file) => file.name === name));
  const likely = programs.find(({ name }) => isProgramName(name));
  const belongsHere = draftId.value !== undefined && (among(allFiles.value).length > 0 || !likely);
  const [destination, setDestination] = useState<Destination>(
    belongsHere ? 'here' : namesake ? 'namesake' : 'new',
  );
  const [mainName, setMainName] = useState((likely ?? programs[0])?.name);
  const main = programs.find(({ name }) => name === mainName);

  function open(): void {
    close();
    if (destination === 'here') joinFiles(files);
    else if (destination === 'namesake' && namesake) openIntoDraft(namesake, files).catch(reportError);
    else if (main) openAsProgram(main, files).catch(reportError);
  }

  function joining(present: { name: string }[]): string {
    const replaced = among(present);
    return replaced.length > 0 ? `Replaces ${named(replaced)}. Its other files stay.` : 'Its own files stay.';
  }

  const choice = (value: Destination, label: string, detail: ComponentChildren) => (
    <label class="choice">
      <input
        type="radio"
        name="destination"
        checked={destination === value}
        autofocus={destination === value}
        onChange={() => setDestination(value)}
        onKeyDown={(event) => event.key === 'Enter' && open()}
      />
      <span>
        {label} <span class="muted">{detail}</span>
      </span>
    </label>
  );

  return (
    <div class="dialog-body">
      <fieldset class="choices">
        <legend>
          Where should <b>{named(files)}</b> go?
        </legend>
        {choice('new', 'Start a new program', draftId.value && `“${title.value}” stays among your drafts.`)}
        {choice('here', `Add to “${title.value}”`, joining(allFiles.value))}
        {namesake &&
          choice(
            'namesake',
            `Update the draft “${titleOf(namesake)}”`,
            joining([{ name: namesake.main ?? namesake.title }, ...namesake.files]),
          )}
      </fieldset>
      {destination === 'new' && programs.length > 1 && (
        <label class="main-choice">
          <span>
            Main file <span class="muted">It is the one that runs, and it loads the others.</span>
          </span>
          <select
            class="select"
            value={mainName}
            onChange={(event) => setMainName(event.currentTarget.value)}
          >
            {programs.map(({ name }) => (
              <option value={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      <Button
        look="primary"
        label={{ new: 'Start', here: 'Add', namesake: 'Update' }[destination]}
        onClick={open}
      />
    </div>
  );
}

export function OpenFilesDialog() {
  if (!arrival.value) return null;
  return (
    <Dialog title="Open files" size="small" onClose={close}>
      <Choices key={arrival.value} {...arrival.value} />
    </Dialog>
  );
}
