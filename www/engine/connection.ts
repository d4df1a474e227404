import { signal } from '@preact/signals';
import type { CheckerHandle } from 'hornbook/playground';
import { MODULES } from '../starter/files.ts';
import { Delay } from './delay.ts';
import { Download } from './download.ts';
import { TextSender } from './large-files.ts';
import {
  type Call,
  type Delivery,
  exchange,
  NEEDS_WHOLE,
  type Playground,
  type Remote,
  type Reply,
  ROOT,
} from './protocol.ts';

/** How long a call may go on, once nobody wants it, before its worker is ended. */
const PATIENCE_MS = 1000;

/** The worker is gone, and with it every object that lived there. */
export class EngineLost extends Error {
  constructor(
    readonly reason: 'crashed' | 'interrupted' | 'unavailable',
    name: Part['name'] = 'engine',
  ) {
    super(
      {
        crashed: `The ${name} crashed, perhaps for lack of memory. Your program is kept, and you can run it again.`,
        interrupted: 'Stopped.',
        unavailable: `The ${name} could not be loaded. Check your connection and try again.`,
      }[reason],
    );
  }
}

/** The latest attempt to start the engine failed. */
export const isEngineUnavailable = signal(false);

/** A worker has answered. */
export const hasEngineStarted = signal(false);

/** A WebAssembly module, and the script of the workers that hold it. */
interface Part {
  name: 'engine' | 'checker';
  script: string;
  download: Download;
}

const ENGINE: Part = { name: 'engine', script: 'worker.js', download: new Download(MODULES.engine) };
const CHECKER: Part = {
  name: 'checker',
  script: 'checker.js',
  // There is nothing to check until the engine has come.
  download: new Download(MODULES.checker, ENGINE.download.first()),
};

/** One that does not come is asked for again by the first worker that needs it. */
export async function fetchWholeModules(): Promise<void> {
  const [engine] = await Promise.allSettled([ENGINE.download.whole(), CHECKER.download.whole()]);
  if (engine.status === 'fulfilled') noteAvailability();
}

/** The offer to try again stands for as long as the runs that were lost have not been made again. */
function noteAvailability(): void {
  isEngineUnavailable.value = runner.isUnavailable;
}

interface Waiter {
  resolve(value: unknown): void;
  reject(error: Error): void;
  settled: Promise<unknown>;
}

/** One worker, for as long as it lives. */
class Connection<Root> {
  lost: EngineLost | undefined;
  readonly root = this.remote(ROOT) as Remote<Root>;
  private readonly worker: Worker;
  private readonly waiting = new Map<number, Waiter>();
  private readonly ready: Promise<void>;
  private readonly texts = new TextSender();
  private lastId = 0;
  private hasReplied = false;

  constructor(
    private readonly part: Part,
    private readonly delay: Delay,
  ) {
    this.worker = new Worker(part.script, { type: 'module' });
    this.worker.onmessage = ({ data }) => (data === NEEDS_WHOLE ? this.awaitWhole() : this.receive(data));
    this.worker.onerror = () => this.crash();
    this.ready = part.download.first().then(
      (delivery) => this.deliver(delivery),
      () => this.end('unavailable'),
    );
    // A first, empty call tells a worker that never started from one that crashed.
    void this.call(ROOT, '', []);
  }

  async interrupt(): Promise<void> {
    const last = [...this.waiting.values()].at(-1);
    if (!last || !this.hasReplied) return;
    const timer = setTimeout(() => this.end('interrupted'), PATIENCE_MS);
    await last.settled;
    clearTimeout(timer);
  }

  private deliver(delivery: Delivery): void {
    this.worker.postMessage(delivery);
    if (delivery.isStarter)
      void this.part.download.arrival.then((module) => this.deliver({ module, isStarter: false }));
  }

  private awaitWhole(): void {
    this.delay.during(this.part.download.demand()).catch(() => this.end('unavailable'));
  }

  private remote(handle: number): object {
    const get = (_: object, member: string) =>
      member === 'then' ? undefined : (...args: unknown[]) => this.call(handle, member, args);
    return new Proxy({ free: true }, { get });
  }

  private call(handle: number, member: string, args: unknown[]): Promise<unknown> {
    if (this.lost) return Promise.reject(this.lost);
    const call: Call = { id: ++this.lastId, handle, member, args: this.texts.pack(args) };
    let handlers!: Omit<Waiter, 'settled'>;
    const result = new Promise((resolve, reject) => {
      handlers = { resolve, reject };
    });
    this.waiting.set(call.id, { ...handlers, settled: result.catch(() => undefined) });
    void this.ready.then(() => this.worker.postMessage(call));
    return result;
  }

  private receive(reply: Reply): void {
    if ('error' in reply && reply.fatal) {
      this.crash();
      return;
    }
    if (!this.hasReplied && this.part === ENGINE) noteAvailability();
    this.hasReplied = hasEngineStarted.value = true;
    const waiter = this.waiting.get(reply.id);
    this.waiting.delete(reply.id);
    if ('error' in reply) waiter?.reject(new Error(reply.error));
    else waiter?.resolve(exchange(reply.value, 'handle', (sent) => this.remote(Reflect.get(sent, 'handle'))));
  }

  private crash(): void {
    this.end(this.hasReplied ? 'crashed' : 'unavailable');
  }

  private end(reason: EngineLost['reason']): void {
    if (reason === 'unavailable' && this.part === ENGINE) isEngineUnavailable.value = true;
    this.lost ??= new EngineLost(reason, this.part.name);
    this.worker.terminate();
    for (const waiter of this.waiting.values()) waiter.reject(this.lost);
    this.waiting.clear();
  }
}

/** A worker that is replaced when it is lost. */
class Replaceable<Root> {
  readonly delay = new Delay();
  private connection: Connection<Root> | undefined;

  constructor(
    private readonly part: Part,
    start: 'now' | 'when needed',
  ) {
    if (start === 'now') this.connect();
  }

  get root(): Remote<Root> {
    return this.connect().root;
  }

  connect(): Connection<Root> {
    if (!this.connection || this.connection.lost) this.connection = new Connection(this.part, this.delay);
    return this.connection;
  }

  get isUnavailable(): boolean {
    return this.connection?.lost?.reason === 'unavailable';
  }

  /** What to show while its calls wait for the whole module. */
  get loading(): string | undefined {
    return this.delay.isUnderWay ? `Loading the rest of the ${this.part.name}…` : undefined;
  }

  /** Waits for the calls under way, and ends the worker if they do not return soon. */
  async interrupt(): Promise<void> {
    await this.connection?.interrupt();
  }
}

class Engine extends Replaceable<Playground> {
  constructor(start: 'now' | 'when needed' = 'now') {
    super(ENGINE, start);
  }

  get playground(): Remote<Playground> {
    return this.root;
  }
}

/** Runs programs. */
export const runner = new Engine();
/** Loads programs and links but asks no goal, so editing and sharing work whatever a run does. */
export const reader = new Engine();
/** Proves all the answers of a run together. Writing that proof cannot pause, and must not hold up the runner. */
export const auditor = new Engine('when needed');
/** Runs tests, which may well exhaust its memory. */
export const tester = new Engine('when needed');
/** Gives every verdict. It shares no memory with an engine, and is given only text and plain data. */
export const checker = new Replaceable<CheckerHandle>(CHECKER, 'now');

export const anyLoading = (): string | undefined =>
  [runner, reader, auditor, tester, checker].map(({ loading }) => loading).find(Boolean);

/** Interrupts the workers that a run and its verdicts use. */
export const interruptRun = () => Promise.all([runner.interrupt(), checker.interrupt()]);
