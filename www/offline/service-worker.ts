// Keeps one whole version of the site, so that the page and its engine always match, offline too.
// A new version is fetched in the background, and takes over when the page asks or its last tab closes.
// Tabs that are open by then keep the files of their own version, and so do the workers that they start.

/** Both are filled in by the build. */
declare const SITE_FILES: string[];
declare const SITE_VERSION: string;

// The DOM and worker type libraries cannot be loaded together, so the little used here is declared.
interface WorkerEvent extends Event {
  request: Request;
  clientId: string;
  resultingClientId: string;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const scope = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { type: 'all'; includeUncontrolled: true }): Promise<{ id: string; url: string }[]>;
  };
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

/** It is stored, since the browser ends this worker whenever it is idle. */
interface Ledger {
  /** The cache of the version that took over last. */
  active?: string;
  /** By the id of a tab or worker, the cache of the older version that it runs. */
  older: Record<string, string>;
}

const ledgerCache = `hornbook-tabs ${root}`;
let ledger: Promise<Ledger> | undefined;

function readLedger(): Promise<Ledger> {
  ledger ??= caches.match(root, { cacheName: ledgerCache }).then((stored) => stored?.json() ?? { older: {} });
  return ledger;
}

async function writeLedger(): Promise<void> {
  await (await caches.open(ledgerCache)).put(root, Response.json(await readLedger()));
}

async function clientIds(): Promise<string[]> {
  const all = await scope.clients.matchAll({ type: 'all', includeUncontrolled: true });
  return all.filter(({ url }) => url.startsWith(root)).map(({ id }) => id);
}

const versions = async () => (await caches.keys()).filter((name) => name.startsWith(prefix));

async function dropUnusedVersions(): Promise<void> {
  const { older } = await readLedger();
  const used = new Set((await clientIds()).map((id) => older[id]));
  const stale = (await versions()).filter((name) => name !== cacheName && !used.has(name));
  // One of them is then the next version.
  if (stale.length === 0 || scope.registration.installing || scope.registration.waiting) return;
  for (const [id, name] of Object.entries(older)) if (stale.includes(name)) delete older[id];
  await Promise.all([writeLedger(), ...stale.map((name) => caches.delete(name))]);
}

async function takeOver(): Promise<void> {
  // The version before may have written it since this one was started.
  ledger = undefined;
  const own = await readLedger();
  // Version 0.1.0 kept no ledger, and no cache older than its own.
  const before = own.active ?? (await versions())[0];
  if (before && before !== cacheName) for (const id of await clientIds()) own.older[id] ??= before;
  own.active = cacheName;
  await writeLedger();
  await dropUnusedVersions();
  await scope.clients.claim();
}

async function answer({ request, clientId, resultingClientId }: WorkerEvent): Promise<Response> {
  const { older } = await readLedger();
  const version = request.mode === 'navigate' ? undefined : older[clientId];
  if (version && resultingClientId) {
    older[resultingClientId] = version;
    await writeLedger().catch(() => undefined);
  }
  const { origin, pathname } = new URL(request.url);
  const stored = await caches.match(origin + pathname.replace(/\/index\.html$/, '/'), {
    cacheName: version ?? cacheName,
    ignoreVary: true,
  });
  return stored ?? fetch(request);
}

scope.addEventListener('install', (event) => event.waitUntil(store()));
scope.addEventListener('activate', (event) => event.waitUntil(takeOver()));
scope.addEventListener('message', (event) => event.waitUntil(scope.skipWaiting()));
scope.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(answer(event));
  if (event.request.mode === 'navigate') event.waitUntil(dropUnusedVersions());
});

export {};
