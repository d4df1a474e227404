import { serve } from '../../www/serve.mjs';
import { SITE_DIRECTORY } from './playground.ts';

export const isStarter = (file: string) => /-starter-\w+\.wasm$/.test(file);
export const isWhole = (file: string) => /^parts\/.*\.wasm$/.test(file) && !isStarter(file);

/** The site on a server that holds back the whole modules, until it is told to send or to refuse them. */
export async function heldSite() {
  const requested: string[] = [];
  let state: 'holding' | 'sending' | 'refusing' = 'holding';
  let decide = () => {};
  const decided = new Promise<void>((resolve) => {
    decide = resolve;
  });
  const server = await serve(SITE_DIRECTORY, 0, '/held/', async (file) => {
    requested.push(file);
    if (!isWhole(file)) return;
    await decided;
    if (state === 'refusing') throw new Error('refused');
  });
  const turnTo = (next: typeof state) => () => {
    state = next;
    decide();
  };
  return { ...server, requested, send: turnTo('sending'), refuse: turnTo('refusing') };
}

export type HeldSite = Awaited<ReturnType<typeof heldSite>>;
