// A tab for each file of the workspace, and what can be done to the one on view.
import type { Problem } from 'hornbook/playground';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { addTable } from '../editor/pasted-cells.ts';
import { saveFile } from '../state/files.ts';
import { notify } from '../state/notices.ts';
import { chooseFiles } from '../state/opening-files.ts';
import { embedded } from '../state/preferences.ts';
import {
  addFile,
  allFiles,
  bringBack,
  discarded,
  howToLoad,
  isIn,
  makeMain,
  removeFile,
  renameFile,
  shownFile,
} from '../state/tabs.ts';
import { fileOnView, mainName, notation, opening, showFile } from '../state/workspace.ts';
import { defaultName, faultOfName, isDataName, stem } from '../text/file-names.ts';
import { Icon } from '../ui/Icon.tsx';
import { Menu, type MenuItem } from '../ui/Menu.tsx';
import { NameForm } from '../ui/NameForm.tsx';

type Naming = 'new' | 'rename';

const focusSoon = (selector: string) =>
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true }));

const focusTab = () => focusSoon('.file-tabs [aria-selected="true"]');

function addEmptyTable(): void {
  addTable('');
  focusSoon('.file-body [contenteditable]');
}

function FileNameForm({ naming, onDone }: { naming: Naming; onDone: () => void }) {
  const current = shownFile.value.name;
  const isNew = naming === 'new';
  const initial = isNew ? defaultName(notation.value, allFiles.value, 'more') : current;
  const taken = allFiles.value.filter(({ name }) => isNew || name !== current);
  const cancel = () => {
    onDone();
    focusTab();
  };
  const take = (name: string) => {
    onDone();
    if (isNew) {
      addFile({ name, text: '' });
      if (howToLoad(name)) notify('info', `Added ${name}.${howToLoad(name)}`);
      focusSoon('.file-body [contenteditable]');
    } else {
      if (name !== current) renameFile(current, name);
      focusTab();
    }
  };
  return (
    <NameForm
      label="Name of the file"
      action={isNew ? 'Add' : 'Rename'}
      initial={initial}
      selected={stem(initial).length}
      faultOf={(name) => faultOfName(name, taken)}
      onName={take}
      onCancel={cancel}
    />
  );
}

function TabList({ problems, onRename }: { problems: Problem[]; onRename: () => void }) {
  const list = useRef<HTMLDivElement>(null);
  const names = allFiles.value.map(({ name }) => name);
  const current = shownFile.value.name;
  // Only the row itself scrolls: in one column, the page must stay where it is.
  useLayoutEffect(() => {
    const [row, tab] = [list.current, list.current?.querySelector<HTMLElement>('[aria-selected="true"]')];
    if (!row || !tab) return;
    const least = tab.offsetLeft + tab.offsetWidth - row.clientWidth;
    row.scrollLeft = Math.min(tab.offsetLeft, Math.max(least, row.scrollLeft));
  }, [current]);
  const onKey = (event: KeyboardEvent) => {
    const index = names.indexOf(current);
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (event.key === 'F2') return onRename();
    if (event.key === 'Delete') removeFile(current);
    else if (target === undefined) return;
    else showFile(names.at(target % names.length));
    event.preventDefault();
    focusTab();
  };
  return (
    <div ref={list} role="tablist" aria-label="Files">
      {names.map((name, index) => {
        const hasError = problems.some(
          ({ severity, place }) => severity === 'error' && place && isIn(place, index > 0 ? name : undefined),
        );
        const notes = [index === 0 && 'The main file', hasError && 'It has an error'].filter(Boolean);
        return (
          <button
            key={index === 0 ? '' : name}
            type="button"
            role="tab"
            title={notes.join('. ') || undefined}
            aria-selected={name === current}
            aria-controls="file-body"
            tabIndex={name === current ? 0 : -1}
            onClick={() => showFile(name)}
            onDblClick={onRename}
            onKeyDown={onKey}
          >
            <span class="file-name">{name}</span>
            {index === 0 && names.length > 1 && (
              <span class="tag" aria-hidden="true">
                main
              </span>
            )}
            {hasError && names.length > 1 && <Icon name="alert" />}
          </button>
        );
      })}
    </div>
  );
}

function actionsOnFile(rename: () => void): MenuItem[] {
  const { name } = shownFile.value;
  const isBeside = name !== mainName.value;
  const items: (MenuItem | false)[] = [
    { label: 'Rename', icon: 'pencil', run: rename },
    isBeside &&
      !isDataName(name) && { label: 'Make it the main file', icon: 'play', run: () => makeMain(name) },
    { label: 'Save this file', icon: 'download', run: () => saveFile(shownFile.value) },
    isBeside && { label: 'Remove', icon: 'trash', run: () => removeFile(name) },
  ];
  return items.filter((item) => item !== false);
}

export function FileTabs({ problems }: { problems: Problem[] }) {
  const [naming, setNaming] = useState<Naming>();
  useLayoutEffect(() => setNaming(undefined), [opening.value, fileOnView.value]);
  if (embedded && allFiles.value.length === 1) return null;
  const rename = () => setNaming('rename');
  const additions: MenuItem[] = [
    { label: 'New file', icon: 'plus', run: () => setNaming('new') },
    { label: 'Table to paste cells into', icon: 'copy', run: addEmptyTable },
    { label: 'Add from disk…', icon: 'open', run: () => chooseFiles('beside') },
    ...discarded.value.map(
      (file): MenuItem => ({ label: `Bring back ${file.name}`, icon: 'undo', run: () => bringBack(file) }),
    ),
  ];
  return (
    <div class="file-tabs">
      {naming && <FileNameForm naming={naming} onDone={() => setNaming(undefined)} />}
      {!naming && opening.value > 0 && (
        <>
          <TabList problems={problems} onRename={rename} />
          <Menu label="Add a file" icon="plus" items={additions} />
          <Menu label="This file" icon="more" items={actionsOnFile(rename)} />
        </>
      )}
    </div>
  );
}
