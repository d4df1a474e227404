// Zip files. The work is done in a worker, which is fetched when it is first needed and ends with its one job.
import type { OpenedFile } from 'hornbook/playground';

export type Bytes = Uint8Array<ArrayBuffer>;

export interface RawFile {
  name: string;
  bytes: Bytes;
}

export type Task = { pack: OpenedFile[] } | { unpack: RawFile };

function perform<Result>(task: Task): Promise<Result> {
  const worker = new Worker('archive.js', { type: 'module' });
  return new Promise<Result>((resolve, reject) => {
    worker.onmessage = ({ data }) => ('error' in data ? reject(new Error(data.error)) : resolve(data.value));
    worker.onerror = () =>
      reject(
        new Error('The part of the page for zip files did not load. Files can still be saved one by one.'),
      );
    worker.postMessage(task);
  }).finally(() => worker.terminate());
}

export const pack = (files: OpenedFile[]): Promise<Bytes> => perform({ pack: files });

/** In the order of the zip, and without their folders. */
export const unpack = (zip: RawFile): Promise<RawFile[]> => perform({ unpack: zip });
