// Starts the WebAssembly modules, once for each thread.

import instantiate from '../generated/hornbook.js';
import { initSync as instantiateChecker } from '../generated/hornbook-checker.js';

export type WasmSource = URL | string | Response | BufferSource | WebAssembly.Module;

export interface InitOptions {
  /**
   * `hornbook-checker_bg.wasm`, for a host that takes compiled modules but forbids compiling. Any other
   * compiles the copy inside `hornbook_bg.wasm`, at the first check.
   */
  checker?: WasmSource;
}

/** The custom section of the engine's module that holds the checker's. */
const CHECKER_SECTION = 'hornbook-checker';

let started: Promise<void> | undefined;
let modules: { engine: WebAssembly.Module; checker?: WebAssembly.Module } | undefined;
let hasCheckerStarted = false;

/**
 * Starts the engine. `load` does this itself; call it first only to say where `hornbook_bg.wasm` is,
 * when it is not beside the script.
 */
export function init(source?: WasmSource, options: InitOptions = {}): Promise<void> {
  started ??= start(source ?? new URL('./hornbook_bg.wasm', import.meta.url), options).catch(
    (error: unknown) => {
      started = undefined;
      throw error;
    },
  );
  return started;
}

async function start(source: WasmSource, options: InitOptions): Promise<void> {
  const [engine, checker] = await Promise.all([
    compile(source),
    options.checker === undefined ? undefined : compile(options.checker),
  ]);
  await instantiate({ module_or_path: engine });
  modules = { engine, checker };
}

async function compile(given: WasmSource): Promise<WebAssembly.Module> {
  let source = await (typeof given === 'string' && /^file:/i.test(given) ? new URL(given) : given);
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof URL && source.protocol === 'file:') {
    // Node does not fetch files. Asking for its module this way leaves bundlers nothing to resolve.
    const files = globalThis.process?.getBuiltinModule?.('node:fs');
    if (files) return new WebAssembly.Module(files.readFileSync(source));
  }
  if (typeof source === 'string' || source instanceof URL) source = await fetch(source);
  if (!('arrayBuffer' in source)) return WebAssembly.compile(source as BufferSource);
  if (!source.ok)
    throw new Error(`${source.url} could not be fetched: ${source.status} ${source.statusText}`);
  // Streaming needs the right media type, which some static hosts do not send.
  return source.headers.get('Content-Type') === 'application/wasm' && 'compileStreaming' in WebAssembly
    ? WebAssembly.compileStreaming(source)
    : WebAssembly.compile(await source.arrayBuffer());
}

/**
 * Starts the checker, in an instance of its own, unless it has started.
 * @internal
 */
export function startChecker(): void {
  if (hasCheckerStarted || !modules) return;
  instantiateChecker({ module: modules.checker ?? checkerInside(modules.engine) });
  hasCheckerStarted = true;
}

function checkerInside(engine: WebAssembly.Module): WebAssembly.Module {
  try {
    const [bytes] = WebAssembly.Module.customSections(engine, CHECKER_SECTION);
    if (!bytes) throw new Error(`the engine's module has lost its section ${CHECKER_SECTION}`);
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    const remedy = 'give hornbook/hornbook-checker_bg.wasm to the first call of init, as { checker }';
    throw new Error(`the checker could not be compiled here: ${remedy}`, { cause });
  }
}
