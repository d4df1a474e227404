// The board, the editor's highlight and the verdict follow the tab that is open.
import { computed } from '@preact/signals';
import type { Judgement, Picture, Place, StepKind, ViewChoice } from 'hornbook/playground';
import { answer, picture, proving, redrawAnswer, verdict } from './answer.ts';
import { coveringCheck } from './audit.ts';
import { checked, ownText, proofText } from './check.ts';
import { cited } from './cited.ts';
import { isCurrent } from './dialogue.ts';
import { current } from './proof.ts';
import { moment, redrawReplay } from './replay.ts';
import { request } from './request.ts';
import { revised } from './revised.ts';
import { tab, view } from './screen.ts';
import { blamed, followsAnswer, redrawWhyNot, whyNot } from './why-not.ts';

export interface Scene {
  picture: Picture;
  /** Only the marks placed by this step are drawn. */
  step?: number;
  /** The index of the mark placed last. */
  newest?: number;
}

/** Why not has been asked about a goal of its own, so nothing of the run belongs under its heading. */
export const inquiring = computed(
  () =>
    tab.value === 'why-not' &&
    !followsAnswer.value &&
    whyNot.request.value !== undefined &&
    whyNot.request.value !== request.value,
);

/** A document that has been checked, if it claims anything but the answer on view. */
export const claimant = computed(() => {
  const judged = tab.value === 'check' && ownText.value ? checked.result.value : undefined;
  const isOfAnswer =
    judged?.claimed === 1 && judged.claims[0] === answer.value?.text && isCurrent(request.value);
  return isOfAnswer ? undefined : judged;
});

/** The explanation takes the stage on its own tab, and wherever there is no answer to show instead. */
export const explanation = computed(() => {
  const isOfRun = whyNot.request.value === request.value && !claimant.value;
  return inquiring.value || isOfRun ? whyNot.result.value : undefined;
});

export const replayed = computed(() => (tab.value === 'search' ? moment.value : undefined));

function proofScene(drawn: Picture, step: number): Scene {
  let newest: number | undefined;
  let latest = -1;
  drawn.marks.forEach((mark, index) => {
    if (mark.step !== undefined && mark.step <= step && mark.step >= latest)
      [newest, latest] = [index, mark.step];
  });
  return { picture: drawn, step, newest };
}

export const scene = computed<Scene | undefined>(() => {
  if (replayed.value) {
    // Until the goal's variables take a shape, the answer's empty board stands in.
    const chart = picture.value?.chart && { ...picture.value.chart, bars: [] };
    const empty = picture.value && { ...picture.value, marks: [], attacks: [], ruledOut: [], chart };
    if (replayed.value.picture) return { picture: replayed.value.picture, newest: replayed.value.newest };
    // With several queries, that answer may be to another.
    return replayed.value.queries === 1 ? empty && { picture: empty, step: -1 } : undefined;
  }
  if (explanation.value) return explanation.value.picture && { picture: explanation.value.picture };
  if (!picture.value || !showingRun.value) return undefined;
  const stepping = tab.value === 'proof' && !proving.value ? current.value : undefined;
  return stepping ? proofScene(picture.value, stepping.detail.reached) : { picture: picture.value };
});

/** The steps that place the marks of the picture. */
export const placingSteps = computed(() => [
  ...new Set(picture.value?.marks.flatMap(({ step }) => step ?? [])),
]);

export const litPlace = computed<Place | undefined>(() => {
  if (tab.value === 'why-not') return isCurrent(whyNot.request.value) ? blamed.value?.place : undefined;
  if (!isCurrent(request.value)) return undefined;
  if (tab.value === 'search') return moment.value?.place;
  const detail = tab.value === 'proof' ? current.value?.detail : undefined;
  return detail && ((cited.value?.step === detail.step && cited.value.place) || detail.place);
});

/** On "Check a proof", the verdict is about the document there, and never left over from another text. */
export const judgingDocument = computed(
  () =>
    tab.value === 'check' &&
    (ownText.value ||
      checked.request.value !== undefined ||
      (proofText.value !== '' && !isCurrent(request.value))),
);

/** The run's own answers are on the stage, or its own lack of any. */
export const showingRun = computed(() => !replayed.value && !inquiring.value && !claimant.value);

/** What is on the stage came from a text that has been edited since. */
export const editedSince = computed(() => {
  const asked = inquiring.value ? whyNot.request.value : request.value;
  return asked !== undefined && !judgingDocument.value && !isCurrent(asked);
});

export const shownVerdict = computed<Judgement | undefined>(() => {
  if (judgingDocument.value) return checked.result.value;
  if (inquiring.value) return undefined;
  const check = coveringCheck.value;
  return verdict.value && check ? revised(verdict.value, check) : verdict.value;
});

/** The kind by which a step is coloured. One that the checker has settled no longer stands out. */
export const lookOf = (kind: StepKind): StepKind =>
  kind === 'obligation' && shownVerdict.value?.verdict === 'checked' ? 'control' : kind;

export function changeView(change: Partial<ViewChoice>): void {
  const choice = { ...view.value, ...change };
  view.value = choice;
  // A lost worker is reported by whatever asks it for more.
  void Promise.allSettled([redrawAnswer(choice), redrawReplay(choice)]);
  redrawWhyNot();
}
