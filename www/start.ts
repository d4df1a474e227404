// Sends for the first WebAssembly modules while the page's own script is on its way, and says why if the page cannot
// start. It is a classic script, since a browser refuses modules in just those cases.
import { beginsWithStarters } from './starter/choice.ts';
import { MODULES } from './starter/files.ts';

const { engine, checker } = MODULES;
for (const href of beginsWithStarters() ? [engine.starter, checker.starter] : [engine.whole]) {
  document.head.append(
    Object.assign(document.createElement('link'), { rel: 'preload', as: 'fetch', crossOrigin: '', href }),
  );
}

function reason(): string {
  if (location.protocol === 'file:')
    return 'A browser does not run this page straight from a file. Serve its folder over HTTP, for instance with “python3 -m http.server”, and open the address that this gives.';
  if (self.origin === 'null')
    return 'The frame around it is sandboxed. Its “sandbox” attribute must have both allow-scripts and allow-same-origin.';
  return 'A part of the page did not load, or this browser is too old for it. Check your connection and reload. Your drafts are kept.';
}

function explain(): void {
  const app = document.getElementById('app');
  if (!app || document.body.dataset.started) return;
  const message = Object.assign(document.createElement('main'), { className: 'no-start' });
  message.append(
    Object.assign(document.createElement('h1'), { textContent: 'Hornbook could not start' }),
    Object.assign(document.createElement('p'), { textContent: reason(), role: 'alert' }),
  );
  app.append(message);
}

// By then the page's module has either run or failed.
addEventListener('DOMContentLoaded', explain);
