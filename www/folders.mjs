// An esbuild plugin that offers the texts in a folder of the project as the module `folder:NAME`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

export const folders = {
  name: 'folders',
  setup(bundler) {
    bundler.onResolve({ filter: /^folder:/ }, ({ path }) => ({ path, namespace: 'folder' }));
    bundler.onLoad({ filter: /.*/, namespace: 'folder' }, ({ path }) => {
      const folder = join(root, path.slice('folder:'.length));
      const files = readdirSync(folder).filter((file) => /\.(md|pl|py|csv)$/.test(file));
      const texts = files.sort().map((file) => [file, readFileSync(join(folder, file), 'utf8')]);
      return { contents: JSON.stringify(Object.fromEntries(texts)), loader: 'json' };
    });
  },
};
