// The text of an opened file. Its module is fetched when the first one is opened.
import start, { decodeFile } from '../generated/hornbook-decoder.js';

export async function readFile(name: string, bytes: Uint8Array): Promise<{ text: string; warning?: string }> {
  await start({ module_or_path: 'hornbook-decoder_bg.wasm' }).catch(() => {
    throw new Error(
      `${name} could not be opened, since a part of the page did not load. Check your connection.`,
    );
  });
  const file = decodeFile(name, bytes);
  const { text, warning } = file;
  file.free();
  return { text, warning };
}
