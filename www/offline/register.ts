import { signal } from '@preact/signals';

/** A newer version has arrived. This tab goes on with its own until it reloads. */
export const isUpdateReady = signal(false);

let registration: ServiceWorkerRegistration | undefined;

export function takeUpdate(): void {
  const waiting = registration?.waiting;
  // With none waiting, another tab has let the new version take over already.
  if (!waiting) {
    location.reload();
    return;
  }
  waiting.addEventListener('statechange', () => waiting.state === 'activating' || location.reload());
  waiting.postMessage('take over');
}

/** Stores the site for offline use, and offers a newer version once it has arrived. */
export async function keepOffline(): Promise<void> {
  try {
    const { serviceWorker } = navigator;
    let isControlled = serviceWorker.controller !== null;
    serviceWorker.addEventListener('controllerchange', () => {
      if (isControlled) isUpdateReady.value = true;
      isControlled = true;
    });
    registration = await serviceWorker.register('sw.js');
    const offer = () => {
      if (registration?.waiting && isControlled) isUpdateReady.value = true;
    };
    const watch = () => registration?.installing?.addEventListener('statechange', offer);
    registration.addEventListener('updatefound', watch);
    watch();
    offer();
  } catch {
    // Private windows and plain HTTP have no service workers. The page still works online.
  }
}
