// Files in. Nothing is uploaded: they are read in the browser. Only their names decide what becomes of them,
// and where those leave a doubt, the user is asked.
import { signal } from '@preact/signals';
import type { OpenedFile } from 'hornbook/playground';
import { type RawFile, unpack } from '../archive/archive.ts';
import { refuseExcess } from '../archive/limits.ts';
import { reader } from '../engine/connection.ts';
import { isDataName, isProgramName, notationOfName } from '../text/file-names.ts';
import { checkProofText, loadProofText } from './check.ts';
import { type DraftEntry, draftHolding, listDrafts, mainNameOf } from './drafts.ts';
import { openDocument, openDraft } from './navigation.ts';
import { notify, reportError } from './notices.ts';
import { closeDialog, tab } from './screen.ts';
import { allFiles, joinFiles } from './tabs.ts';
import { type Document, draftId, forEditing, program, save, withPlainBreaks } from './workspace.ts';

/** `program` is for Open and for dropping, and `beside` for adding to the workspace. */
type Purpose = 'program' | 'beside' | 'proof';

export interface Arrival {
  files: OpenedFile[];
  /** Those that could be the main file. */
  programs: OpenedFile[];
  /** Another draft, whose main file has the name of one of them. */
  namesake: DraftEntry | undefined;
}

/** Files that wait for the user to say where they go. */
export const arrival = signal<Arrival | undefined>(undefined);

async function readRaw(file: File): Promise<RawFile[]> {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} could not be read.`);
  });
  const raw = { name: file.name, bytes: new Uint8Array(buffer) };
  return /\.zip$/i.test(file.name) ? unpack(raw) : [raw];
}

async function decode({ name, bytes }: RawFile): Promise<OpenedFile> {
  const { text, warning } = await reader.playground.readFile(name, bytes);
  if (warning) notify('problem', warning);
  return forEditing({ name, text });
}

async function read(chosen: File[]): Promise<OpenedFile[]> {
  refuseExcess(chosen);
  const raw: RawFile[] = [];
  for (const file of chosen) {
    raw.push(...(await readRaw(file)));
    refuseExcess(raw.map(({ name, bytes }) => ({ name, size: bytes.length })));
  }
  const twin = raw.find(({ name }, index) => raw.findIndex((other) => other.name === name) < index);
  if (twin) throw new Error(`Two of these files are called ${twin.name}, and there are no folders here.`);
  return Promise.all(raw.map(decode));
}

async function documentOf(main: OpenedFile, opened: OpenedFile[]): Promise<Document> {
  return {
    title: main.name,
    main: main.name,
    program: withPlainBreaks(main.text),
    notation: notationOfName(main.name) ?? (await reader.playground.recognise(main.name, main.text)),
    files: opened.filter((file) => file !== main),
    goal: '',
  };
}

export async function openAsProgram(main: OpenedFile, opened: OpenedFile[]): Promise<void> {
  await openDocument(await documentOf(main, opened));
}

export async function openIntoDraft(draft: DraftEntry, opened: OpenedFile[]): Promise<void> {
  await openDraft(draft);
  if (draftId.value === draft.id) joinFiles(opened);
}

async function place(opened: OpenedFile[]): Promise<void> {
  const programs = opened.filter(({ name }) => !isDataName(name));
  const isHere = ({ name, text }: OpenedFile) =>
    allFiles.value.some((file) => file.name === name && file.text === text);
  if (programs.length === 0 || opened.every(isHere)) return joinFiles(opened);
  save();
  const namesakes = listDrafts().filter((draft) => programs.some(({ name }) => name === mainNameOf(draft)));
  for (const main of programs.filter(({ name }) => namesakes.some((draft) => name === mainNameOf(draft)))) {
    if (await draftHolding(await documentOf(main, opened))) return openAsProgram(main, opened);
  }
  const namesake = namesakes.find(({ id }) => id !== draftId.value);
  const hasWork = draftId.value !== undefined && (program.value.trim() !== '' || allFiles.value.length > 1);
  const [only, other] = programs;
  if (only && !other && isProgramName(only.name) && !hasWork && !namesake) return openAsProgram(only, opened);
  closeDialog();
  arrival.value = { files: opened, programs, namesake };
}

export async function openFiles(chosen: File[], purpose: Purpose): Promise<void> {
  try {
    const opened = await read(chosen);
    const [first] = opened;
    if (!first) return;
    if (purpose === 'program') return await place(opened);
    if (purpose === 'beside') return joinFiles(opened);
    tab.value = 'check';
    loadProofText(first.text, true);
    checkProofText();
  } catch (error) {
    reportError(error);
  }
}

export function chooseFiles(purpose: Purpose): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: purpose !== 'proof',
  });
  input.onchange = () => openFiles([...(input.files ?? [])], purpose);
  input.click();
}
