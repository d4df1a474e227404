// Adds a file to a WebAssembly module, as a custom section.
// Usage: node scripts/embed.mjs MODULE SECTION FILE
import { appendFileSync, readFileSync } from 'node:fs';
import { sized } from './leb128.mjs';

const CUSTOM_SECTION = 0;

const [module, section, file] = process.argv.slice(2);
const content = Buffer.concat([sized(Buffer.from(section)), readFileSync(file)]);
appendFileSync(module, Buffer.concat([Buffer.from([CUSTOM_SECTION]), sized(content)]));
