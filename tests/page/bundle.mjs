// Imports a module of the page, which is TypeScript, into Node.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { folders } from '../../www/folders.mjs';

export async function bundled(path) {
  const absWorkingDir = fileURLToPath(new URL('../..', import.meta.url));
  const options = { absWorkingDir, entryPoints: [path], bundle: true, format: 'esm', write: false };
  const { outputFiles } = await build({ ...options, plugins: [folders] });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}
