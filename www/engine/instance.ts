// A worker's instance of a module. It may begin as an instance of the starter, and move to the whole module.
//
// The two have the same data at the same addresses, and between calls all of an instance's state is in its memory and
// its table of JavaScript values. So that state is copied before each call. Where the starter lacks code it traps, and
// the call is made again on the whole module, from the copy. So is one that traps for another reason, to trap again.

/** With more memory than this, copying it would take longer than most calls. */
const MOST_COPIED_BYTES = 32 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;

interface Exports {
  memory: WebAssembly.Memory;
  __wbindgen_externrefs: WebAssembly.Table;
}

/** What wasm-bindgen has written for a module. */
export interface Glue {
  /** Points it at a new instance. */
  restart(module: WebAssembly.Module): Exports;
  /** Tells the module that it will give way to another instance, or no longer will. */
  setIsStarter?(isStarter: boolean): void;
}

interface State {
  bytes: Uint8Array;
  values: unknown[];
}

function stateOf({ memory, __wbindgen_externrefs: table }: Exports): State {
  const values = Array.from({ length: table.length }, (_, index) => table.get(index));
  return { bytes: new Uint8Array(memory.buffer), values };
}

function restore({ memory, __wbindgen_externrefs: table }: Exports, { bytes, values }: State): void {
  memory.grow((bytes.length - memory.buffer.byteLength) / PAGE_BYTES);
  new Uint8Array(memory.buffer).set(bytes);
  table.grow(values.length - table.length);
  for (const [index, value] of values.entries()) table.set(index, value);
}

/** Its calls must not overlap. */
export class Instance {
  private starter: Exports | undefined;
  private copy = new Uint8Array();
  private unfreed: { free(): void }[] = [];

  /** `fetchWhole` comes with a starter. */
  constructor(
    private readonly glue: Glue,
    module: WebAssembly.Module,
    private readonly fetchWhole?: () => Promise<WebAssembly.Module>,
  ) {
    const exports = glue.restart(module);
    if (!fetchWhole) return;
    this.starter = exports;
    glue.setIsStarter?.(true);
  }

  /** `call` may be made twice, so it must change nothing outside the instance until it has its result. */
  async perform<T>(call: () => T | Promise<T>): Promise<T> {
    if (!this.starter || !this.fetchWhole) return call();
    const state = stateOf(this.starter);
    if (state.bytes.length <= MOST_COPIED_BYTES) {
      if (this.copy.length !== state.bytes.length) this.copy = new Uint8Array(state.bytes.length);
      this.copy.set(state.bytes);
      state.bytes = this.copy;
      try {
        return await call();
      } catch (error) {
        if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      }
    }
    this.move(await this.fetchWhole(), state);
    return call();
  }

  /** The glue forgets an object before it frees it, so that cannot be done twice. It waits for the whole module. */
  free(object: { free(): void }): void {
    if (this.starter) this.unfreed.push(object);
    else object.free();
  }

  moveTo(whole: WebAssembly.Module): void {
    if (this.starter) this.move(whole, stateOf(this.starter));
  }

  private move(whole: WebAssembly.Module, state: State): void {
    restore(this.glue.restart(whole), state);
    this.glue.setIsStarter?.(false);
    this.starter = undefined;
    this.copy = new Uint8Array();
    for (const object of this.unfreed.splice(0)) object.free();
  }
}
