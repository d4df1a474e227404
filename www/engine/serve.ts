// Answers one call at a time. The page asks for each slice of a long job, so to stop it just stops asking.

import { messageOf } from '../text/format.ts';
import { type Glue, Instance } from './instance.ts';
import { TextReceiver } from './large-files.ts';
import {
  type Call,
  type Delivery,
  exchange,
  NEEDS_WHOLE,
  type Reply,
  type Resident,
  ROOT,
} from './protocol.ts';

const residents = new Map<number, object>();
const texts = new TextReceiver();
let lastHandle = ROOT;
let instance: Instance | undefined;
let queue: Promise<unknown> = Promise.resolve();

let arrive: (module: WebAssembly.Module) => void;
const whole = new Promise<WebAssembly.Module>((resolve) => {
  arrive = resolve;
});

function askForWhole(): Promise<WebAssembly.Module> {
  postMessage(NEEDS_WHOLE);
  return whole;
}

async function take({ module, isStarter }: Delivery, glue: Glue, open: () => object): Promise<void> {
  if (instance) return instance.moveTo(module);
  instance = new Instance(glue, module, isStarter ? askForWhole : undefined);
  residents.set(ROOT, await instance.perform(open));
}

function keep(resident: object) {
  residents.set(++lastHandle, resident);
  return { handle: lastHandle };
}

async function perform({ handle, member, args }: Call): Promise<unknown> {
  const target = residents.get(handle);
  if (!instance || !target) throw new Error('This result is no longer in memory.');
  if (member === 'free') {
    residents.delete(handle);
    return instance.free(target as Resident);
  }
  const found: unknown = Reflect.get(target, member);
  if (typeof found !== 'function') return found;
  return exchange(await instance.perform(() => found.apply(target, args)), 'free', keep);
}

/** A trap, or a stack overflow or failed allocation, which Firefox calls an InternalError. */
const isFatal = (error: unknown) =>
  !residents.has(ROOT) || !(error instanceof Error) || /^(Runtime|Range|Internal)Error$/.test(error.name);

async function answer(call: Call): Promise<Reply> {
  try {
    return { id: call.id, value: await perform(call) };
  } catch (error) {
    return { id: call.id, error: messageOf(error), fatal: isFatal(error) };
  }
}

/** `open` gives the object that takes the first calls. */
export function serve(glue: Glue, open: () => object): void {
  addEventListener('message', ({ data }: MessageEvent<Call | Delivery>) => {
    if ('module' in data) {
      // A call may be waiting for it.
      if (!data.isStarter) arrive(data.module);
      // With no playground, the next call reports that the worker is lost.
      queue = queue.then(() => take(data, glue, open)).catch(() => residents.clear());
    } else {
      const call = { ...data, args: texts.unpack(data.args) };
      queue = queue.then(async () => postMessage(await answer(call))).catch(reportError);
    }
  });
}
