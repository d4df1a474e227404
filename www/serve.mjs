// Serves a built site on loopback. Usage: node www/serve.mjs DIRECTORY [PORT] [PATH]
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
};

/**
 * Port 0 takes any free one. `base` is the path at which the site appears. `before` is awaited with the name of each
 * file that is asked for, and may refuse it by throwing.
 */
export function serve(directory, port = 0, base = '/', before = () => {}) {
  const root = resolve(directory);
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(request.url.split('?')[0]).replace(/\/$/, '/index.html');
      const file = join(root, path.slice(base.length));
      if (!path.startsWith(base) || !file.startsWith(root + sep)) throw new Error('outside the site');
      await before(path.slice(base.length));
      const body = await readFile(file);
      const type = TYPES[extname(file)] ?? 'application/octet-stream';
      response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-cache' }).end(body);
    } catch {
      response.writeHead(404).end('Not found');
    }
  });
  const close = () => server.close().closeAllConnections();
  return new Promise((listening, failed) => {
    server.once('error', failed);
    server.listen(port, '127.0.0.1', () =>
      listening({ url: `http://127.0.0.1:${server.address().port}${base}`, close }),
    );
  });
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) {
  const [directory = 'dist', port = '8080', base] = process.argv.slice(2);
  const { url } = await serve(directory, Number(port), base).catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    return serve(directory, 0, base);
  });
  console.log(`Hornbook is at ${url}`);
}
