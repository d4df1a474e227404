// The files of the workspace, as their tabs show them: adding, editing, renaming and removing.
import { batch, computed, effect, signal } from '@preact/signals';
import type { OpenedFile, Place } from 'hornbook/playground';
import type { EditorMemory } from '../editor/TextEditor.tsx';
import { freeName, isProgramName, notationOfName } from '../text/file-names.ts';
import { notify } from './notices.ts';
import {
  edit,
  fileOnView,
  files,
  forEditing,
  mainName,
  notation,
  opening,
  program,
  showFile,
  withPlainBreaks,
} from './workspace.ts';

/** The main file comes first. */
export const allFiles = computed<OpenedFile[]>(() => [
  { name: mainName.value, text: program.value },
  ...files.value,
]);

export const shownFile = computed<OpenedFile>(
  () =>
    files.value.find(({ name }) => name === fileOnView.value) ?? {
      name: mainName.value,
      text: program.value,
    },
);

let seatCount = 0;

/** A file's place in the editor. It lasts through a change of name, and holds the file's undo history. */
export class Seat {
  readonly id = ++seatCount;
  readonly memory: EditorMemory = {};
  /** Undefined for the main file, whose name may change as it is typed. */
  readonly name = signal<string | undefined>(undefined);
  private last = '';
  /** That of a removed file stays as it was. */
  readonly text = computed(() => {
    const name = this.name.value;
    const text = name === undefined ? program.value : files.value.find((file) => file.name === name)?.text;
    this.last = text ?? this.last;
    return this.last;
  });

  holds = (place: Place): boolean => isIn(place, this.name.value);

  write = (text: string): void => {
    const name = this.name.peek();
    if (name === undefined) edit({ program: text });
    else edit({ files: files.peek().map((file) => (file.name === name ? { name, text } : file)) });
  };
}

/** `name` is undefined for the main file. */
export function isIn(place: Place, name: string | undefined): boolean {
  return name === undefined ? place.in === 'program' : place.in === 'file' && place.file === name;
}

let seats: Seat[] = [];

export function seatOf(name: string | undefined): Seat {
  const found = seats.find((seat) => seat.name.peek() === name);
  if (found) return found;
  const seat = new Seat();
  seat.name.value = name;
  seats.push(seat);
  return seat;
}

function reseat(seat: Seat, name: string | undefined): void {
  seats = seats.filter((other) => other === seat || other.name.peek() !== name);
  seat.name.value = name;
}

const MOST_DISCARDED = 10;

/** The latest files that were removed or replaced. An offer to undo is soon gone, so these are offered too. */
export const discarded = signal<OpenedFile[]>([]);

function discard(gone: OpenedFile[]): void {
  discarded.value = [...gone.filter(({ text }) => text !== ''), ...discarded.value].slice(0, MOST_DISCARDED);
}

function reclaim(back: OpenedFile[]): void {
  discarded.value = discarded.value.filter((file) => !back.includes(file));
}

effect(() => {
  void opening.value;
  discarded.value = [];
  seats = seats.filter((seat) => seat.name.peek() === undefined);
});

/** An offer to undo means nothing once another document is open. */
export function offerUndo(text: string, undo: () => void, label = 'Undo'): void {
  const opened = opening.value;
  const withdraw = notify('info', text, { label, run: undo });
  effect(function (this: { dispose(): void }) {
    if (opening.value === opened) return;
    withdraw();
    this.dispose();
  });
}

/** Each takes the place of the file of its name, if there is one. */
function put(given: OpenedFile[]): void {
  const byName = new Map(given.map((file) => [file.name, forEditing(file)]));
  const main = byName.get(mainName.value);
  const isNew = ({ name }: OpenedFile) => !allFiles.value.some((file) => file.name === name);
  edit({
    program: main && withPlainBreaks(main.text),
    files: [
      ...files.value.map((file) => byName.get(file.name) ?? file),
      ...[...byName.values()].filter(isNew),
    ],
  });
}

/** Adds a file to the workspace, or replaces the one of its name, and shows it. */
export function addFile(file: OpenedFile): void {
  batch(() => {
    put([file]);
    showFile(file.name);
  });
}

const NAMED_FILES = 5;

export function named(listed: { name: string }[]): string {
  return listed.length > NAMED_FILES ? `${listed.length} files` : listed.map(({ name }) => name).join(', ');
}

/** A file does nothing until the program loads it, which a newcomer cannot know. */
export function howToLoad(name: string): string {
  if (!isProgramName(name) || notation.value === 'rules') return '';
  return ` The main file can load it with :- include('${name.replaceAll("'", "\\'")}').`;
}

/** Adds files that were opened, says what that did, and offers to undo it. */
export function joinFiles(given: OpenedFile[]): void {
  const old = (name: string) => allFiles.value.find((file) => file.name === name);
  const added = given.filter(({ name }) => !old(name));
  const replaced = given.flatMap(({ name, text }) => {
    const file = old(name);
    return file && withPlainBreaks(file.text) !== withPlainBreaks(text) ? file : [];
  });
  const [first, second] = given;
  batch(() => {
    if (added.length + replaced.length > 0) put(given);
    discard(replaced);
    if (first && !second) showFile(first.name);
  });
  if (added.length + replaced.length === 0) {
    notify('info', `This program has ${named(given)} already.`);
    return;
  }
  const done = [
    added.length > 0 && `Added ${named(added)} to this program.`,
    replaced.length > 0 && `Replaced ${named(replaced)}.`,
  ];
  offerUndo(done.filter(Boolean).join(' '), () =>
    batch(() => {
      const isEditedSince = (file: OpenedFile) =>
        given.some(
          ({ name, text }) => name === file.name && withPlainBreaks(text) !== withPlainBreaks(file.text),
        );
      reclaim(replaced);
      discard(allFiles.value.filter(isEditedSince));
      put(replaced);
      drop(added.map(({ name }) => name));
    }),
  );
}

export function drop(names: string[]): void {
  batch(() => {
    edit({ files: files.value.filter(({ name }) => !names.includes(name)) });
    showFile(fileOnView.value);
  });
}

/** The main file cannot be removed. */
export function removeFile(name: string): void {
  const index = files.value.findIndex((file) => file.name === name);
  const file = files.value[index];
  if (!file) return;
  drop([name]);
  discard([file]);
  offerUndo(`Removed ${name}.`, () => bringBack(file, index));
}

/** It replaces nothing: if its name is taken, it gets another. */
export function bringBack(file: OpenedFile, index = files.value.length): void {
  const isBack = files.value.some(({ name, text }) => name === file.name && text === file.text);
  const name = isBack ? file.name : freeName(file.name, allFiles.value);
  batch(() => {
    reclaim([file]);
    if (!isBack) edit({ files: files.value.toSpliced(index, 0, { ...file, name }) });
    showFile(name);
  });
}

export function renameFile(from: string, to: string): void {
  if (from === mainName.value) {
    edit({ main: to });
    return;
  }
  batch(() => {
    reseat(seatOf(from), to);
    if (fileOnView.value === from) fileOnView.value = to;
    edit({
      files: files.value.map((file) => (file.name === from ? forEditing({ ...file, name: to }) : file)),
    });
  });
}

/** The file that was the main one stays, under its name. */
export function makeMain(name: string): void {
  const [former] = allFiles.value;
  const file = files.value.find((other) => other.name === name);
  if (!former || !file) return;
  const [formerSeat, seat] = [seatOf(undefined), seatOf(name)];
  batch(() => {
    reseat(formerSeat, former.name);
    reseat(seat, undefined);
    edit({
      main: name,
      program: withPlainBreaks(file.text),
      notation: notationOfName(name),
      files: [former, ...files.value.filter((other) => other !== file)],
    });
    showFile(undefined);
  });
}
