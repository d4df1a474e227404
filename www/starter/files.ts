// Where the site has its WebAssembly modules.

export type ModuleName = 'engine' | 'checker';

export interface ModuleFiles {
  starter: string;
  whole: string;
}

/** The build fills it in. Each name holds a hash, so a starter never meets the whole module of another version. */
declare const MODULE_FILES: Record<ModuleName, ModuleFiles>;
export const MODULES = MODULE_FILES;
