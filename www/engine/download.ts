// Fetches and compiles a module for all the workers that run it: its starter on a first visit, and the whole later.
import { signal } from '@preact/signals';
import { beginsWithStarters } from '../starter/choice.ts';
import type { ModuleFiles } from '../starter/files.ts';
import type { Delivery } from './protocol.ts';

/** The site lacks a module of this page's version, as it does after an update. */
export const isVersionGone = signal(false);

async function compile(file: string): Promise<WebAssembly.Module> {
  const response = await fetch(file);
  if (response.status === 404) isVersionGone.value = true;
  // Streaming needs the right media type, which some static hosts do not send.
  return response.headers.get('Content-Type') === 'application/wasm'
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

export class Download {
  /** The whole module, whenever it has been fetched. */
  readonly arrival: Promise<WebAssembly.Module>;
  private arrive!: (module: WebAssembly.Module) => void;
  private readonly compiled = new Map<string, Promise<WebAssembly.Module>>();
  private offersStarter = beginsWithStarters();

  /** Nothing is fetched until `earlier` has come or failed. */
  constructor(
    private readonly files: ModuleFiles,
    private readonly earlier?: Promise<unknown>,
  ) {
    this.arrival = new Promise((resolve) => {
      this.arrive = resolve;
    });
  }

  /** What a new worker begins with. */
  async first(): Promise<Delivery> {
    if (this.offersStarter) return { module: await this.compile(this.files.starter), isStarter: true };
    return { module: await this.whole(), isStarter: false };
  }

  async whole(): Promise<WebAssembly.Module> {
    const module = await this.compile(this.files.whole);
    this.offersStarter = false;
    this.arrive(module);
    return module;
  }

  /** For a worker that cannot go on with the starter. One that replaced it would come no further. */
  demand(): Promise<WebAssembly.Module> {
    this.offersStarter = false;
    return this.whole();
  }

  /** A file that fails is fetched again when it is next asked for. */
  private compile(file: string): Promise<WebAssembly.Module> {
    const module = this.compiled.get(file) ?? Promise.allSettled([this.earlier]).then(() => compile(file));
    this.compiled.set(file, module);
    module.catch(() => this.compiled.delete(file));
    return module;
  }
}
