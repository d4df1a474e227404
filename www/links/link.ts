// Shared links: `v1=` and the state as JSON, in a zlib stream, in URL-safe base64.
//
// Every link ever made must keep opening. A field may be added if it has a default; none may be renamed or
// change its meaning. The checksum of the zlib stream is what detects damage.
import { type LinkState, readState } from './state.ts';

/** Firefox refuses a longer address. */
export const MAX_LINK_BYTES = 2 ** 20;
export const MAX_CONTENT_BYTES = 8 * 2 ** 20;

const DAMAGED = 'This link is damaged: part of it is missing or changed. Ask for it to be sent again.';
const TOO_NEW = 'This link was made by a newer version of Hornbook. Reload the page to update it.';
const TOO_LARGE = 'This is too large for a link, which may be 1 MiB long and hold 8 MiB. Share it as a file.';

async function pack(text: string): Promise<string> {
  const json = new Blob([text]);
  if (json.size > MAX_CONTENT_BYTES) throw new Error(TOO_LARGE);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** The fragment, without `#`. Rejects with a plain message if it is too large. */
export async function encodeLink(state: LinkState): Promise<string> {
  // Markdown cuts a last `_` off an address. A space after the JSON changes the checksum, and so the ending.
  for (let json = JSON.stringify(state); ; json += ' ') {
    const link = `v1=${await pack(json)}`;
    if (link.length > MAX_LINK_BYTES) throw new Error(TOO_LARGE);
    if (!/[-_]$/.test(link)) return link;
  }
}

/** With or without `#`. Rejects with a plain message if it is damaged, too large or too new. */
export async function decodeLink(address: string): Promise<LinkState> {
  const fragment = address.replace(/^#/, '');
  if (fragment.length > MAX_LINK_BYTES) throw new Error(TOO_LARGE);
  if (Number(/^v(\d{1,9})=/.exec(fragment)?.[1]) > 1) throw new Error(TOO_NEW);
  // Mail and chat programs often take what follows for part of the address: a full stop, a bracket, `%3E` for `>`.
  const payload = /^v1=([\w-]+)/.exec(fragment)?.[1] ?? '';
  const unpack = (packed: string) => inflate(atob(packed.replaceAll('-', '+').replaceAll('_', '/')));
  let state: LinkState | undefined;
  try {
    // Links of 0.1.0 could end in `_`, as the last of four characters. The checksum tells if that is what is missing.
    const json = await unpack(payload).catch((error) =>
      payload.length % 4 === 3 ? unpack(`${payload}_`) : Promise.reject(error),
    );
    state = json === undefined ? undefined : readState(JSON.parse(json));
  } catch {
    throw new Error(DAMAGED);
  }
  if (!state) throw new Error(TOO_LARGE);
  return state;
}

/** `undefined` as soon as the text proves too large. */
async function inflate(binary: string): Promise<string | undefined> {
  // In small pieces, since a browser inflates each one whole, to as much as a thousand times its size.
  const pieces = binary.match(/.{1,4096}/gs) ?? [];
  const packed = new ReadableStream<BufferSource>({
    pull(controller) {
      const piece = pieces.shift();
      if (piece) controller.enqueue(Uint8Array.from(piece, (byte) => byte.charCodeAt(0)));
      else controller.close();
    },
  });
  const reader = packed.pipeThrough(new DecompressionStream('deflate')).getReader();
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let [text, bytes] = ['', 0];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    bytes += next.value.length;
    if (bytes > MAX_CONTENT_BYTES) return reader.cancel().then(() => undefined);
    text += decoder.decode(next.value, { stream: true });
  }
  return text + decoder.decode();
}
