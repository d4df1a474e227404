// What the page asks of its workers when it opens an example. A starter holds the code that this runs.
import {
  ENGINE_GLUE,
  PlaygroundHandle,
  type ProofHandle,
  type RunRequest,
  type Started,
} from 'hornbook/playground';
import { CheckerHandle, restart as restartChecker } from '../../pkg/src/page-checker.ts';
import type { Example } from '../gallery/example.ts';
import { examples } from '../gallery/examples.ts';
import { MOST_MEMORY_MB } from '../links/read.ts';
import { STARTER_EXAMPLES } from './choice.ts';
import type { ModuleName } from './files.ts';

const VIEW = { kind: 'auto', transposed: false } as const;
const MOST_ANSWERS = 1000;
const ROWS = 40;

type Modules = Record<ModuleName, WebAssembly.Module>;
type Memories = [ModuleName, WebAssembly.Memory][];

function started<T>(result: Started<T>): T {
  if (!result.ok) throw new Error(`an example does not start: ${JSON.stringify(result.problems)}`);
  return result.value;
}

/** A visitor may well do this before the whole modules have come. */
function stepThrough(proof: ProofHandle): void {
  proof.neighbour(-1, 1);
  for (let step = 0; step < proof.steps(); step += 1) {
    for (const direction of [1, -1] as const) proof.neighbour(step, direction);
    proof.reveal(proof.detail(step)?.entry ?? 0);
    proof.expansion();
    proof.rows(0, proof.rowCount());
  }
  for (const isExpanded of [true, false]) {
    for (const { entry, step } of proof.rows(0, ROWS)) {
      proof.reveal(proof.detailAt(entry)?.entry ?? 0);
      proof.setExpanded(step, isExpanded);
    }
    proof.setAllExpanded(isExpanded);
    proof.expansion();
  }
  proof.answersGoal();
}

/** One visit. Its seed decides what differs from one to the next: addresses, and where the slices end. */
class Visit {
  readonly memories: Memories = [];
  private readonly request: RunRequest;

  constructor(
    private readonly modules: Modules,
    { name, program, notation, files, goal }: Example,
    private seed: number,
  ) {
    const main = `${name}.${notation === 'rules' ? 'py' : 'pl'}`;
    this.request = { main, program, notation, files, goal, limits: { memoryMb: MOST_MEMORY_MB } };
  }

  private below(bound: number): number {
    this.seed = (Math.imul(this.seed, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((this.seed / 2 ** 32) * bound);
  }

  private ms = () => (this.below(4) === 0 ? Number.POSITIVE_INFINITY : 0);

  private finish<T>(slice: (ms: number) => T | undefined): T {
    for (;;) {
      const result = slice(this.ms());
      if (result !== undefined) return result;
    }
  }

  private start(name: ModuleName, restart: typeof restartChecker | typeof ENGINE_GLUE.restart): void {
    const { memory, __wbindgen_malloc: allocate } = restart(this.modules[name]);
    this.memories.push([name, memory]);
    allocate(1 + this.below(100_000), 1);
  }

  /** The handles of the one before can no longer be used. */
  private worker(): PlaygroundHandle {
    this.start('engine', ENGINE_GLUE.restart);
    ENGINE_GLUE.setIsStarter(true);
    return new PlaygroundHandle();
  }

  read(): void {
    const { goal, limits: _, ...workspace } = this.request;
    const reader = this.worker();
    for (let time = 0; time < 2; time += 1) reader.diagnose(workspace, goal);
  }

  run(): void {
    const run = started(this.worker().run(this.request));
    let progress = run.reach(1, 0, this.ms());
    while (progress.answers === 0 && !progress.ending) progress = run.reach(1, 0, this.ms());
    const lookAhead = () => {
      if (!progress.ending) progress = run.lookAhead(MOST_ANSWERS, this.ms());
      for (const count of [0, 1, ROWS]) run.answers(0, count);
    };
    run.equations(1);
    run.views(0);
    run.picture(0, VIEW);
    if (this.below(2) === 0) lookAhead();
    const proof = this.finish((ms) => run.prove(0, ms));
    do lookAhead();
    while (!progress.ending && progress.answers < MOST_ANSWERS);

    proof.setFolded({ arithmetic: false, library: false });
    for (const count of [0, 1, proof.rowCount()]) proof.rows(0, count);
    proof.picture(VIEW);
    stepThrough(proof);
    this.start('checker', restartChecker);
    const checker = new CheckerHandle();
    const judge = checker.judge(this.request, proof.context(), proof.document(), run.answers(0, 1)[0]);
    this.finish((ms) => judge.advance(ms));

    const found = this.finish((ms) => run.found(ms));
    const within = { ...this.request, limits: { ...this.request.limits, rerunSteps: undefined } };
    const recount = started(this.worker().recount(within, found));
    const count = checker.count(
      within,
      found.answers,
      this.finish((ms) => recount.advance(ms)),
    );
    this.finish((ms) => count.advance(ms));
  }
}

/** Visits each of the starters' examples, and gives the memories of the instances. */
export function rehearse(modules: Modules, seed: number): Memories {
  const chosen = examples.filter(({ name }) => STARTER_EXAMPLES.includes(name));
  return chosen.flatMap((example) => {
    const visit = new Visit(modules, example, Math.imul(seed, 0x9e3779b1));
    visit.read();
    visit.run();
    return visit.memories;
  });
}
