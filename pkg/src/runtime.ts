// Starts the WebAssembly module, once for each thread.

import instantiate from '../generated/hornbook.js';

export type WasmSource = URL | string | Response | BufferSource | WebAssembly.Module;

let started: Promise<void> | undefined;

/**
 * Starts the engine. `load` does this itself; call it first only to say where `hornbook_bg.wasm` is,
 * when it is not beside the script.
 */
export function init(source?: WasmSource): Promise<void> {
  started ??= start(source ?? new URL('./hornbook_bg.wasm', import.meta.url)).catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}

async function start(given: WasmSource): Promise<void> {
  const source = typeof given === 'string' && /^file:/i.test(given) ? new URL(given) : given;
  // Node does not fetch files. Asking for its module this way leaves bundlers nothing to resolve.
  const isFile = source instanceof URL && source.protocol === 'file:';
  const files = isFile ? globalThis.process?.getBuiltinModule?.('node:fs') : undefined;
  if (isFile && files) {
    await instantiate({ module_or_path: new WebAssembly.Module(files.readFileSync(source)) });
  } else {
    await instantiate({ module_or_path: source });
  }
}
