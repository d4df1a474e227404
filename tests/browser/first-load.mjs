// What a first visit fetches before its verdict is on screen. The server counts, so workers and the service worker count too.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { serve } from '../../www/serve.mjs';

export const MOST_FIRST_BYTES = 1_200_000;

const SIGNAL = 'verdict-is-drawn';

/** Runs in the page. */
function signalVerdict(signal) {
  const look = () => {
    const isShown = document.querySelector('[aria-label="Verdict"]')?.textContent.startsWith('Checked');
    if (isShown) setTimeout(() => fetch(signal));
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

/** Each request, as its file and that file's gzipped size. */
export async function firstLoad(browser, directory, address = '') {
  const files = [];
  const site = await serve(directory, 0, '/', (file) => files.push(file));
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'allow',
  });
  try {
    await context.addInitScript(signalVerdict, SIGNAL);
    const page = await context.newPage();
    await Promise.all([
      page.waitForResponse(site.url + SIGNAL, { timeout: 120_000 }),
      page.goto(site.url + address),
    ]);
  } finally {
    await context.close();
    site.close();
  }
  const gzipped = (file) => gzipSync(readFileSync(join(directory, file)), { level: 9 }).length;
  return files.slice(0, files.indexOf(SIGNAL)).map((file) => [file, gzipped(file)]);
}
