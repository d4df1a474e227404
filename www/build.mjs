// Bundles the page into a directory that already holds index.html. The modules come from www/generated.
// Usage: node www/build.mjs DIRECTORY [--dev]
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { NO_FINALIZERS } from './bundle.mjs';
import { folders } from './folders.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = resolve(process.argv[2] ?? 'dist');
const dev = process.argv.includes('--dev');

const common = {
  absWorkingDir: root,
  outdir,
  bundle: true,
  minify: !dev,
  format: 'esm',
  target: ['chrome123', 'firefox120', 'safari17.5'],
  logLevel: 'warning',
};

function placeModule(name) {
  const bytes = readFileSync(join(root, `www/generated/${name}.wasm`));
  const file = `parts/${name}-${createHash('sha256').update(bytes).digest('hex').slice(0, 8)}.wasm`;
  writeFileSync(join(outdir, file), bytes);
  return file;
}

const placeBoth = (name) => ({ starter: placeModule(`${name}-starter`), whole: placeModule(name) });

rmSync(join(outdir, 'parts'), { recursive: true, force: true });
mkdirSync(join(outdir, 'parts'));
const modules = { engine: placeBoth('engine'), checker: placeBoth('checker') };
const define = { MODULE_FILES: JSON.stringify(modules) };
copyFileSync(join(root, 'www/icon.svg'), join(outdir, 'icon.svg'));
await Promise.all([
  build({
    ...common,
    entryPoints: { app: 'www/main.tsx' },
    splitting: true,
    chunkNames: 'parts/[name]-[hash]',
    plugins: [folders],
    define,
  }),
  build({
    ...common,
    entryPoints: { app: 'www/styles/index.css' },
    loader: { '.woff2': 'file' },
    assetNames: 'parts/[name]-[hash]',
  }),
  build({
    ...common,
    entryPoints: {
      worker: 'www/engine/worker.ts',
      checker: 'www/engine/checker.ts',
      archive: 'www/archive/worker.ts',
    },
    define: NO_FINALIZERS,
  }),
  build({ ...common, format: 'iife', entryPoints: { start: 'www/start.ts' }, define }),
]);

const files = readdirSync(outdir, { recursive: true })
  .filter((file) => file !== 'sw.js' && !file.endsWith('.ts') && statSync(join(outdir, file)).isFile())
  .map((file) => file.replaceAll('\\', '/'))
  .sort();
const version = createHash('sha256');
for (const file of files) version.update(file).update(readFileSync(join(outdir, file)));
// A page that the service worker serves has no use for the starters.
const stored = files.filter((file) => !Object.values(modules).some(({ starter }) => file === starter));

await build({
  ...common,
  format: 'iife',
  entryPoints: { sw: 'www/offline/service-worker.ts' },
  define: {
    // Some hosts redirect index.html, and a redirect cannot be replayed from the cache.
    SITE_FILES: JSON.stringify(stored.map((file) => (file === 'index.html' ? './' : file))),
    SITE_VERSION: JSON.stringify(version.digest('hex').slice(0, 16)),
  },
});
