// Cells that were copied in a spreadsheet become a table beside the program.
import { EditorView } from '@codemirror/view';
import { batch } from '@preact/signals';
import { showAs } from '../state/data-file.ts';
import { notify } from '../state/notices.ts';
import { embedded } from '../state/preferences.ts';
import { dialog } from '../state/screen.ts';
import { addFile, allFiles, drop, offerUndo, seatOf, shownFile } from '../state/tabs.ts';
import { fileOnView, opening, showFile, withPlainBreaks } from '../state/workspace.ts';
import { isCells } from '../text/cells.ts';
import { freeName, isDataName } from '../text/file-names.ts';

export function addTable(text: string): string {
  const name = freeName('table.tsv', allFiles.value);
  addFile({ name, text });
  return name;
}

function takeCells(text: string, editor: EditorView | null): void {
  const seat = seatOf(fileOnView.value);
  const before = seat.text.value;
  const name = addTable(text);
  const news = `The cells are now the table ${name}. Rename it to name its facts.`;
  if (!editor) return void notify('info', news);
  const { from, to } = editor.state.selection.main;
  offerUndo(
    news,
    () =>
      batch(() => {
        const [now, cells] = [seat.text.value, withPlainBreaks(text)];
        if (allFiles.value.some((file) => file.name === name && file.text === text)) drop([name]);
        showFile(seat.name.value);
        // After an edit, what was selected is no longer known.
        seat.write(now === before ? now.slice(0, from) + cells + now.slice(to) : `${now}\n${cells}`);
      }),
    'Paste as text instead',
  );
}

function onPaste(event: ClipboardEvent): void {
  const { target, clipboardData: clipboard } = event;
  if (embedded || dialog.value || opening.value === 0 || !clipboard || !(target instanceof Element)) return;
  const editor = target.closest<HTMLElement>('.file-body .cm-content');
  if (!editor && target.closest('input, textarea, [contenteditable]')) return;
  const { name, text: held } = shownFile.value;
  if (editor && isDataName(name)) {
    // After the editor has taken it.
    if (held.trim() === '') setTimeout(() => showAs(name, 'table'));
    return;
  }
  const text = clipboard.getData('text/plain');
  if (!isCells(text, clipboard.getData('text/html'))) return;
  event.preventDefault();
  event.stopPropagation();
  takeCells(text, editor && EditorView.findFromDOM(editor));
}

/** It listens before the editor does. */
export const listenForCells = (): void => addEventListener('paste', onPaste, { capture: true });
