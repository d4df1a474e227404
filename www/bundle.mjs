// Imports a module of the page, which is TypeScript, into Node.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { folders } from './folders.mjs';

/**
 * For a bundle in which an instance may give way to another. The glue would free, in the new one, an object that
 * only the old one had made.
 */
export const NO_FINALIZERS = { FinalizationRegistry: 'undefined' };

export async function bundled(path, define = {}) {
  const absWorkingDir = fileURLToPath(new URL('..', import.meta.url));
  const options = { absWorkingDir, entryPoints: [path], bundle: true, format: 'esm', write: false, define };
  const { outputFiles } = await build({ ...options, plugins: [folders] });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}
