// Files in and out. Nothing is uploaded: they are read in the browser.
import type { Notation, OpenedFile } from 'hornbook/playground';
import { reader } from '../engine/connection.ts';
import { loads, quotes, stem } from '../text/mentions.ts';
import { checkProofText, loadProofText } from './check.ts';
import { live } from './dialogue.ts';
import { openDocument } from './navigation.ts';
import { notify, reportError } from './notices.ts';
import { tab } from './screen.ts';
import { edit, files, notation, program, title } from './workspace.ts';

const LARGEST_MB = 64;

type ReadFile = OpenedFile & { notation: Notation };

async function read(file: File): Promise<ReadFile> {
  const { name, size } = file;
  if (size > LARGEST_MB * 2 ** 20)
    throw new Error(`${name} is too large to open: the limit is ${LARGEST_MB} MB.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${name} could not be read.`);
  });
  const { text, warning } = await reader.playground.readFile(name, new Uint8Array(bytes));
  if (warning) notify('problem', warning);
  return { name, text, notation: await reader.playground.recognise(name, text) };
}

/** Whether it is a table, or a text has its name in quotes and it is no program. */
function isData(texts: string[], name: string): boolean {
  if (/\.[ct]sv$/i.test(name)) return true;
  return !/\.(?:plt?|pro|py)$/i.test(name) && texts.some((text) => quotes(text, name));
}

function openPrograms(opened: ReadFile[]): void {
  const open = [program.value, ...[...files.value, ...opened].map(({ text }) => text)];
  const loadedBy = (texts: string[], { name }: OpenedFile) => texts.some((text) => loads(text, name));
  const main = opened.find((file) => !loadedBy(open, file) && !isData(open, file.name));
  const beside = opened.filter((file) => file !== main).map(({ name, text }) => ({ name, text }));
  if (main) {
    openDocument({ title: main.name, program: main.text, notation: main.notation, files: beside, goal: '' });
  } else {
    edit({
      files: [...files.value.filter(({ name }) => !opened.some((file) => file.name === name)), ...beside],
    });
    notify('info', `The program can now load ${opened.map(({ name }) => name).join(', ')}.`);
  }
}

/** A program replaces the editor's text, as a new draft. Files that a program loads are kept beside it. */
export async function openFiles(chosen: File[], as: 'program' | 'proof'): Promise<void> {
  try {
    const opened = await Promise.all(chosen.map(read));
    const [first] = opened;
    if (!first) return;
    if (as === 'program') return openPrograms(opened);
    tab.value = 'check';
    loadProofText(first.text, true);
    checkProofText();
  } catch (error) {
    reportError(error);
  }
}

export function chooseFiles(as: 'program' | 'proof'): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: as === 'program' });
  input.onchange = () => openFiles([...(input.files ?? [])], as);
  input.click();
}

export function fileName(part?: 'proof' | 'report'): string {
  const base =
    stem(title.value)
      .replace(/[^\p{L}\p{N}_-]+/gu, '-')
      .toLowerCase() || 'program';
  return `${base}.${part ?? (notation.value === 'rules' ? 'py' : 'pl')}`;
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file that the program has written, as it stands after the latest goal. */
export async function downloadWritten(name: string): Promise<void> {
  try {
    const bytes = await live.value?.run.value?.file(name);
    if (!bytes) throw new Error(`${name} is no longer there.`);
    download(name.replace(/^.*[/\\]/, ''), new Uint8Array(bytes));
  } catch (error) {
    reportError(error);
  }
}

export const saveProgram = (): void => download(fileName(), program.value);
