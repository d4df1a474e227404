// Makes the starter of each module in www/generated: the module without the code that a first visit does not run.
import { readFileSync, writeFileSync } from 'node:fs';
import { bundled, NO_FINALIZERS } from '../bundle.mjs';
import { Stretches } from './stretches.mjs';

/** Visits differ a little, so they are rehearsed until this many in a row have found no new code. */
const QUIET_ROUNDS = 100;

const generated = (file) => new URL(`../generated/${file}`, import.meta.url);
const read = (name) => new Stretches(readFileSync(generated(`${name}.wasm`)));

const { rehearse } = await bundled('www/starter/rehearsal.ts', NO_FINALIZERS);
const stretches = { engine: read('engine'), checker: read('checker') };
const marking = Object.fromEntries(
  Object.entries(stretches).map(([name, own]) => [name, new WebAssembly.Module(own.marking())]),
);

// The same modules must give the same starters.
let ticks = 0;
Date.now = () => 1e12 + ticks++;
performance.now = () => ticks++;
Math.random = () => 0.5;

// The engine would take an exception for a refusal, and go on.
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct() {
    console.error('error: a starter must not compile code, which would stay bound to its instance');
    process.exit(1);
  },
});

for (let seed = 0, lastFind = 0; seed <= lastFind + QUIET_ROUNDS; seed += 1) {
  for (const [name, memory] of rehearse(marking, seed)) {
    if (stretches[name].takeMarks(memory)) lastFind = seed;
  }
}
for (const [name, own] of Object.entries(stretches))
  writeFileSync(generated(`${name}-starter.wasm`), own.cut());
