// Keeps one whole version of the site, so that the page and its engine always match, offline too.
// A new version is fetched in the background, and takes over when the page asks or its last tab closes.

/** Both are filled in by the build. */
declare const SITE_FILES: string[];
declare const SITE_VERSION: string;

// The DOM and worker type libraries cannot be loaded together, so the little used here is declared.
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const scope = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const root = scope.registration.scope;
// Other copies of the site may share this origin under other paths.
const prefix = `hornbook ${root} `;
const cacheName = prefix + SITE_VERSION;

async function store(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(SITE_FILES.map((file) => new Request(new URL(file, root), { cache: 'no-cache' })));
}

async function dropOlderVersions(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const stored = await caches.match(origin + pathname.replace(/\/index\.html$/, '/'), {
    cacheName,
    ignoreVary: true,
  });
  return stored ?? fetch(request);
}

scope.addEventListener('install', (event) => event.waitUntil(store()));
scope.addEventListener('activate', (event) => event.waitUntil(dropOlderVersions()));
scope.addEventListener('message', (event) => event.waitUntil(scope.skipWaiting()));
scope.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(answer(event.request));
});

export {};
