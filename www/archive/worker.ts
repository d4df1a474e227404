import { strToU8, type UnzipFileInfo, unzipSync, zipSync } from 'fflate';
import type { OpenedFile } from 'hornbook/playground';
import { messageOf } from '../text/format.ts';
import type { Bytes, RawFile, Task } from './archive.ts';
import { refuseExcess } from './limits.ts';

/** Folders, and the hidden files that systems leave in them. */
const NO_FILE = /[/\\]$|(?:^|[/\\])(?:\.[^./\\]|__MACOSX)/;

const pack = (files: OpenedFile[]) =>
  zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)])), { level: 3 });

function unpack({ name, bytes }: RawFile): RawFile[] {
  const read = (filter: (entry: UnzipFileInfo) => boolean) => {
    try {
      return Object.entries(
        unzipSync(bytes, { filter: (entry) => !NO_FILE.test(entry.name) && filter(entry) }),
      );
    } catch {
      throw new Error(`${name} could not be opened: it is damaged, or not a plain zip file.`);
    }
  };
  // The sizes come first, so that nothing too large is inflated.
  const sizes: { name: string; size: number }[] = [];
  read((entry) => {
    sizes.push({ name: entry.name, size: entry.originalSize });
    return false;
  });
  refuseExcess(sizes);
  if (sizes.length === 0) throw new Error(`${name} holds no files.`);
  return read(() => true).map(([path, content]) => ({
    name: path.replace(/^.*[/\\]/, ''),
    bytes: content as Bytes,
  }));
}

addEventListener('message', ({ data }: MessageEvent<Task>) => {
  try {
    postMessage({ value: 'pack' in data ? pack(data.pack) : unpack(data.unpack) });
  } catch (error) {
    postMessage({ error: messageOf(error) });
  }
});
