import { notify } from '../state/notices.ts';

/** Stores the site for offline use, and offers a newer version once it has arrived. */
export async function keepOffline(): Promise<void> {
  try {
    const registration = await navigator.serviceWorker.register('sw.js');
    const offer = () => {
      const { waiting } = registration;
      if (!waiting || !navigator.serviceWorker.controller) return;
      const run = () => {
        navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
        waiting.postMessage('take over');
      };
      notify('info', 'A newer version of Hornbook is ready.', { label: 'Reload', run });
    };
    const watch = () => registration.installing?.addEventListener('statechange', offer);
    registration.addEventListener('updatefound', watch);
    watch();
    offer();
  } catch {
    // Private windows and plain HTTP have no service workers. The page still works online.
  }
}
