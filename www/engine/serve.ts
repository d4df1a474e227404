// Answers one call at a time. The page asks for each slice of a long job, so to stop it just stops asking.

import { messageOf } from '../text/format.ts';
import { TextReceiver } from './large-files.ts';
import { type Call, exchange, type Reply, ROOT } from './protocol.ts';

const residents = new Map<number, object>();
const texts = new TextReceiver();
let lastHandle = ROOT;
let opened: Promise<unknown> = Promise.resolve();

function keep(resident: object) {
  residents.set(++lastHandle, resident);
  return { handle: lastHandle };
}

async function perform({ handle, member, args }: Call): Promise<unknown> {
  const target = residents.get(handle);
  if (!target) throw new Error('This result is no longer in memory.');
  if (member === 'free') residents.delete(handle);
  const found: unknown = Reflect.get(target, member);
  return exchange(typeof found === 'function' ? await found.apply(target, args) : found, 'free', keep);
}

/** A trap, or a stack overflow or failed allocation, which Firefox calls an InternalError. */
const isFatal = (error: unknown) =>
  !residents.has(ROOT) || !(error instanceof Error) || /^(Runtime|Range|Internal)Error$/.test(error.name);

async function answer(call: Call): Promise<Reply> {
  try {
    await opened;
    return { id: call.id, value: await perform(call) };
  } catch (error) {
    return { id: call.id, error: messageOf(error), fatal: isFatal(error) };
  }
}

/** `open` starts the module that the page sends, and gives the object that takes the first calls. */
export function serve(open: (module: WebAssembly.Module) => Promise<object>): void {
  addEventListener('message', async ({ data }: MessageEvent<Call | WebAssembly.Module>) => {
    if (data instanceof WebAssembly.Module) opened = open(data).then((root) => residents.set(ROOT, root));
    else postMessage(await answer({ ...data, args: texts.unpack(data.args) }));
  });
}
