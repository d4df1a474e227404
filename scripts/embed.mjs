// Adds a file to a WebAssembly module, as a custom section.
// Usage: node scripts/embed.mjs MODULE SECTION FILE
import { appendFileSync, readFileSync } from 'node:fs';

const CUSTOM_SECTION = 0;

/** The bytes, after their length in LEB128. */
function sized(bytes) {
  const length = [];
  let rest = bytes.length;
  for (; rest >= 128; rest >>>= 7) length.push((rest & 127) | 128);
  return Buffer.concat([Buffer.from([...length, rest]), bytes]);
}

const [module, section, file] = process.argv.slice(2);
const content = Buffer.concat([sized(Buffer.from(section)), readFileSync(file)]);
appendFileSync(module, Buffer.concat([Buffer.from([CUSTOM_SECTION]), sized(content)]));
