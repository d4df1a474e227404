// The editor asks about the workspace at each key, and copying a table of many megabytes to the worker as
// often would stall it. So both ends keep the large files of the latest workspace, and only a new one is sent.
import type { OpenedFile } from 'hornbook/playground';

const LARGE_CHARACTERS = 100_000;

/** With no text, it is the file of that name in the workspace before. */
type SentFile = OpenedFile | { name: string };

const hasFiles = (value: unknown): value is { files: SentFile[] } =>
  typeof value === 'object' && value !== null && 'files' in value && Array.isArray(value.files);

const isLarge = (file: SentFile): file is OpenedFile => 'text' in file && file.text.length > LARGE_CHARACTERS;

const largeTexts = (files: SentFile[]) =>
  new Map(files.filter(isLarge).map(({ name, text }) => [name, text]));

export class TextSender {
  private sent = new Map<string, string>();

  pack(args: unknown[]): unknown[] {
    return args.map((value) => {
      if (!hasFiles(value)) return value;
      const files = value.files.map((file) =>
        isLarge(file) && this.sent.get(file.name) === file.text ? { name: file.name } : file,
      );
      this.sent = largeTexts(value.files);
      return { ...value, files };
    });
  }
}

export class TextReceiver {
  private received = new Map<string, string>();

  unpack(args: unknown[]): unknown[] {
    return args.map((value) => {
      if (!hasFiles(value)) return value;
      const files = value.files.map((file) => ({ text: this.received.get(file.name) ?? '', ...file }));
      this.received = largeTexts(files);
      return { ...value, files };
    });
  }
}
