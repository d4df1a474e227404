// The proof tree and its player.
import { batch, computed, effect, signal } from '@preact/signals';
import type { ProofHandle, ProofRow, StepDetail } from 'hornbook/playground';
import { type Await, Slot } from '../engine/job.ts';
import type { Remote } from '../engine/protocol.ts';
import type { Bookmark } from '../links/state.ts';
import { tab } from './screen.ts';

const PLAY_INTERVAL_MS = 650;

type Tree = Remote<ProofHandle>;

export const proof = new Slot<ProofHandle>();
export const stepCount = signal(0);
/** A new object whenever the rows change. */
export const layout = signal({ rows: 0 });
/** Undefined until a step is chosen: the board then shows the whole answer. */
export const current = signal<{ row: number; detail: StepDetail } | undefined>(undefined);
export const folded = signal({ arithmetic: false, library: false });
export const playing = signal(false);
export const found = signal<{ text: string; steps: number[] }>({ text: '', steps: [] });

let queue: Promise<unknown> = Promise.resolve();

/** Moves are made in order, each from where the last one ended, however fast the keys come. A move by hand pauses Play. */
function enqueue(move: (tree: Tree) => Promise<void>, by: 'user' | 'player' = 'user'): void {
  const tree = proof.value;
  if (by === 'user') playing.value = false;
  queue = queue.then(() => (tree && tree === proof.value ? move(tree) : undefined)).catch(() => undefined);
}

/** A step where it first appears, or one place in the tree: a step that is used twice has two. */
type Target = { step: number } | { entry: number };

const expansion = signal<number[] | undefined>(undefined);

export const bookmark = computed<Bookmark>(() => {
  const detail = current.value?.detail;
  return {
    step: detail?.step,
    entry: detail?.repeat ? detail.entry : undefined,
    expansion: expansion.value,
    find: found.value.text || undefined,
  };
});

async function show(tree: Tree, target: Target | undefined): Promise<void> {
  const detail =
    target && (await ('step' in target ? tree.detail(target.step) : tree.detailAt(target.entry)));
  const [row, rows, lengths] = await Promise.all([
    detail ? tree.reveal(detail.entry) : 0,
    tree.rowCount(),
    tree.expansion(),
  ]);
  if (tree !== proof.value) return;
  batch(() => {
    layout.value = { rows };
    expansion.value = [...lengths];
    current.value = detail && { row, detail };
  });
}

const currentEntry = (): Target | undefined => current.value && { entry: current.value.detail.entry };
const reached = () => current.value?.detail.reached;

/** The step to go on from. Back from a repeat, the first step met is the one that has been reached. */
function departure(direction: 1 | -1): number | undefined {
  const detail = current.value?.detail;
  return detail && detail.reached + Number(detail.repeat && direction < 0);
}

export function closeProof(): void {
  proof.set(undefined);
  current.value = expansion.value = undefined;
  playing.value = false;
  found.value = { text: '', steps: [] };
}

export async function openProof(wait: Await, tree: Tree, at: Bookmark): Promise<void> {
  const ready = Promise.all([
    tree.setFolded(folded.value),
    at.expansion && tree.setExpansion(Uint32Array.from(at.expansion)),
    tree.steps(),
    tree.rowCount(),
    at.find ? tree.search(at.find) : [],
  ]);
  const [, , steps, rows, matches] = await wait(ready).catch((error) => {
    tree.free().catch(() => undefined);
    throw error;
  });
  batch(() => {
    closeProof();
    proof.set(tree);
    stepCount.value = steps;
    layout.value = { rows };
    expansion.value = at.expansion;
    found.value = { text: at.find ?? '', steps: [...matches] };
  });
  if (at.entry !== undefined) await wait(show(tree, { entry: at.entry }));
  // The program may have been edited since, and its proof with it.
  if (at.step !== undefined && at.step !== current.value?.detail.step)
    await wait(show(tree, { step: Math.min(at.step, steps - 1) }));
}

let sliderTarget: number | undefined;

/** Undefined shows the whole answer again. Only the latest of quick requests is carried out. */
export function goToStep(step: number | undefined): void {
  sliderTarget = step;
  tab.value = 'proof';
  enqueue(async (tree) => {
    if (sliderTarget === step) await show(tree, step === undefined ? undefined : { step });
  });
}

export const goToEntry = (entry: number): void => enqueue((tree) => show(tree, { entry }));

async function stepFrom(tree: Tree, direction: 1 | -1): Promise<void> {
  const from = departure(direction);
  if (from === undefined && direction < 0) return;
  const next = await tree.neighbour(from ?? -1, direction);
  if (next === undefined && direction > 0) playing.value = false;
  else await show(tree, next === undefined ? undefined : { step: next });
}

export const stepBy = (direction: 1 | -1): void => enqueue((tree) => stepFrom(tree, direction));

/** Goes to the nearest of some steps in a direction, round the end if there is none. */
export function stepAmong(steps: number[], direction: 1 | -1): void {
  const sorted = steps.toSorted((a, b) => direction * (a - b));
  enqueue(async (tree) => {
    const from = departure(direction);
    const next = sorted.find((step) => from === undefined || direction * (step - from) > 0) ?? sorted[0];
    if (next !== undefined) await show(tree, { step: next });
  });
}

async function showRow(tree: Tree, row: number): Promise<void> {
  const [target] = await tree.rows(row, 1);
  if (target) await show(tree, { entry: target.entry });
}

/** `where` gives the row to select from the selected one, or from -1. */
export function moveRow(where: (row: number) => number): void {
  enqueue((tree) => showRow(tree, where(current.value?.row ?? -1)));
}

async function setExpanded(tree: Tree, target: ProofRow, expanded: boolean): Promise<void> {
  await tree.setExpanded(target.step, expanded);
  await show(tree, { entry: target.entry });
}

export function toggleRow(target: ProofRow): void {
  enqueue((tree) => setExpanded(tree, target, !target.expanded));
}

/** The keys of a tree that act on its selected row. `in` opens it, or else goes on; `out` closes it, or else goes up. */
export function actOnRow(action: 'in' | 'out' | 'toggle'): void {
  enqueue(async (tree) => {
    if (!current.value) return showRow(tree, 0);
    const { row, detail } = current.value;
    const [target] = await tree.rows(row, 1);
    if (!target) return;
    if (action === 'toggle' && target.repeat) return show(tree, { step: target.step });
    const expand = action === 'toggle' ? !target.expanded : action === 'in';
    if (target.expandable && expand !== target.expanded) return setExpanded(tree, target, expand);
    if (action === 'in') return showRow(tree, row + 1);
    if (action === 'out' && detail.parent !== undefined) return show(tree, { entry: detail.parent });
  });
}

export function expandAll(expanded: boolean): void {
  enqueue(async (tree) => {
    await tree.setAllExpanded(expanded);
    await show(tree, expanded ? currentEntry() : undefined);
  });
}

export function toggleFold(kind: 'arithmetic' | 'library'): void {
  folded.value = { ...folded.value, [kind]: !folded.value[kind] };
  enqueue(async (tree) => {
    await tree.setFolded(folded.value);
    await show(tree, currentEntry());
  });
}

export function findSteps(text: string): void {
  found.value = { text, steps: [] };
  enqueue(async (tree) => {
    if (text.trim() === '' || found.value.text !== text) return;
    const steps = [...(await tree.search(text))];
    if (found.value.text !== text) return;
    found.value = { text, steps };
    if (steps[0] !== undefined) await show(tree, { step: steps[0] });
  });
}

export function togglePlay(): void {
  playing.value = !playing.value;
  if (!playing.value) return;
  enqueue(async (tree) => {
    const atEnd = (await tree.neighbour(reached() ?? -1, 1)) === undefined;
    await (atEnd ? show(tree, { step: 0 }) : stepFrom(tree, 1));
  }, 'player');
}

effect(() => {
  if (!playing.value || tab.value !== 'proof') return;
  const timer = setInterval(() => enqueue((tree) => stepFrom(tree, 1), 'player'), PLAY_INTERVAL_MS);
  return () => clearInterval(timer);
});
