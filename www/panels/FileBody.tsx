// What is under the tabs: the file on view.
import { EditorView } from '@codemirror/view';
import type { ReadonlySignal } from '@preact/signals';
import type { Problem } from 'hornbook/playground';
import { useEffect } from 'preact/hooks';
import { assistance } from '../editor/assistance.ts';
import { TextEditor } from '../editor/TextEditor.tsx';
import { litPlace } from '../state/stage.ts';
import { seatOf } from '../state/tabs.ts';
import { fileOnView, opening, showFileOf } from '../state/workspace.ts';
import { isDataName } from '../text/file-names.ts';
import { DataFile } from './DataFile.tsx';

interface Props {
  problems: ReadonlySignal<Problem[] | undefined>;
}

const FOR_PROGRAMS = [assistance, EditorView.lineWrapping];

function FileEditor({ problems }: Props) {
  const name = fileOnView.value;
  const seat = seatOf(name);
  const isData = name !== undefined && isDataName(name);
  return (
    <TextEditor
      key={`${seat.id} ${name}`}
      label={name === undefined ? 'Program' : `Text of ${name}`}
      holds={seat.holds}
      text={seat.text}
      memory={seat.memory}
      opening={opening}
      onEdit={seat.write}
      problems={problems}
      lit={litPlace}
      isPlain={isData}
      extensions={isData ? [] : FOR_PROGRAMS}
    />
  );
}

/** Turns to the file of the lit clause, but not away from someone's typing, nor from the file that a link names. */
function followLitClause(): () => void {
  let actedIn: number | undefined;
  const listening = new AbortController();
  const noteAction = () => {
    actedIn = opening.peek();
  };
  for (const type of ['pointerdown', 'keydown', 'input'])
    addEventListener(type, noteAction, { capture: true, signal: listening.signal });
  const stop = litPlace.subscribe((place) => {
    const isTyping = document.activeElement?.closest('.file-body [contenteditable]');
    if (place && actedIn === opening.peek() && !isTyping) showFileOf(place);
  });
  return () => {
    listening.abort();
    stop();
  };
}

export function FileBody({ problems }: Props) {
  useEffect(followLitClause, []);
  const name = fileOnView.value;
  const editor = <FileEditor problems={problems} />;
  return (
    <div id="file-body" class="file-body" role="tabpanel" aria-label="File on view">
      {name !== undefined && isDataName(name) ? (
        <DataFile key={name} name={name}>
          {editor}
        </DataFile>
      ) : (
        editor
      )}
    </div>
  );
}
