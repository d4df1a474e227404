// The chosen answer: its picture, its proof and the verdict on that.
import { batch, computed, signal } from '@preact/signals';
import type { AnswerRow, Judgement, Picture, PictureKind, ViewChoice } from 'hornbook/playground';
import { checker } from '../engine/connection.ts';
import { type Await, finish, Job, SLICE_MS } from '../engine/job.ts';
import type { Bookmark } from '../links/state.ts';
import { messageOf } from '../text/format.ts';
import { bookmark, closeProof, openProof, proof } from './proof.ts';
import { request, session } from './request.ts';
import { view } from './screen.ts';

const STOPPED = 'Stopped before the proof was checked.';

export const selected = signal<number | undefined>(undefined);
export const answer = signal<AnswerRow | undefined>(undefined);
export const fittingViews = signal<PictureKind[]>([]);
export const picture = signal<Picture | undefined>(undefined);
export const verdict = signal<Judgement | undefined>(undefined);
/** Why the chosen answer has no verdict. */
export const unproved = signal<string | undefined>(undefined);
/** The proof on screen is still that of the answer before. */
export const proving = signal(false);

/** Where the proof that is being written is to open. */
const opensAt = signal<Bookmark>({});

export const wantedBookmark = computed(() => (proving.value || !proof.value ? opensAt : bookmark).value);

function giveUp(reason: string): void {
  batch(() => {
    if (proving.value) closeProof();
    proving.value = false;
    verdict.value = undefined;
    unproved.value = reason;
  });
}

const inspection = new Job(() => giveUp(STOPPED));

export function clearAnswer(): void {
  inspection.cancel();
  closeProof();
  selected.value = answer.value = picture.value = verdict.value = unproved.value = undefined;
  fittingViews.value = [];
  proving.value = false;
}

async function inspect(wait: Await, index: number, at: Bookmark, prove: boolean): Promise<void> {
  const [source, asked] = [session.value, request.value];
  if (!source || !asked) throw new Error('The answers are being found again.');
  const [[row], views, drawn] = await wait(
    Promise.all([source.answers(index, 1), source.views(index), source.picture(index, view.value)]),
  );
  batch(() => {
    answer.value = row;
    fittingViews.value = views;
    picture.value = drawn;
  });
  if (!prove) return giveUp(STOPPED);
  let tree = await wait(source.prove(index, SLICE_MS));
  while (!tree) tree = await wait(source.prove(index, SLICE_MS));
  await openProof(wait, tree, at);
  proving.value = false;
  picture.value = await wait(tree.picture(view.value));
  if (!row) throw new Error('There is no such answer.');
  const [document, context] = await wait(Promise.all([tree.document(), tree.context()]));
  verdict.value = await finish(wait, await wait(checker.root.judge(asked, context, document, row)));
}

export function selectAnswer(index: number, at: Bookmark = {}, prove = true): void {
  batch(() => {
    opensAt.value = at;
    selected.value = index;
    unproved.value = verdict.value = undefined;
    proving.value = true;
  });
  void inspection.start(
    (wait) => inspect(wait, index, at, prove),
    (error) => giveUp(messageOf(error)),
  );
}

export async function redrawAnswer(choice: ViewChoice): Promise<void> {
  const index = selected.value;
  if (index === undefined) return;
  const drawn = await ((!proving.value && proof.value?.picture(choice)) ||
    session.value?.picture(index, choice));
  if (selected.value === index && view.value === choice) picture.value = drawn;
}
