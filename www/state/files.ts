// Files out: the workspace, proofs, and what a program has written.
import type { OpenedFile } from 'hornbook/playground';
import { pack } from '../archive/archive.ts';
import { stem } from '../text/file-names.ts';
import { live } from './dialogue.ts';
import { reportError } from './notices.ts';
import { allFiles } from './tabs.ts';
import { mainName } from './workspace.ts';

/** For a download that goes with the main file. */
export const fileName = (extension: 'proof' | 'report' | 'answers.csv' | 'zip'): string =>
  `${stem(mainName.value)}.${extension}`;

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

export const saveFile = ({ name, text }: OpenedFile): void => download(name, text);

/** One file as itself, and several as a zip with the main file first. */
export async function saveProgram(): Promise<void> {
  const [main, other] = allFiles.value;
  if (main && !other) return saveFile(main);
  try {
    download(fileName('zip'), await pack(allFiles.value));
  } catch (error) {
    reportError(error);
  }
}
