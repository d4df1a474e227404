// Where the results scroll, this brings the result of an action into view. It never uses `scrollIntoView`,
// which would also scroll the page around an embed.
import { useSignalEffect } from '@preact/signals';
import type { RefObject } from 'preact';
import { useRef } from 'preact/hooks';
import { goalsRun, scrolling, stacked } from '../state/arrangement.ts';
import { current } from '../state/proof.ts';
import { type TabName, tab } from '../state/screen.ts';
import { shownVerdict } from '../state/stage.ts';
import { followsAnswer } from '../state/why-not.ts';
import { opening } from '../state/workspace.ts';
import { latestInput } from '../ui/input.ts';

// Heights in pixels: of the answer with its verdict, of those with the start of the picture or the list,
// of the tabs down to the current step, and of the transcript's last lines.
const VERDICT = 170;
const PICTURE = 300;
const STEP = 230;
const TRANSCRIPT = 110;
/** No run opens these by itself, so whoever shared the link was looking at them. */
const CHOSEN_TABS: readonly TabName[] = ['search', 'check', 'tests'];

const topOf = (selector: string) => document.querySelector(selector)?.getBoundingClientRect().top ?? 0;

/** What scrolls, and the part of it that is in sight, above any keyboard on the screen. */
function frameOf(results: HTMLElement) {
  if (scrolling.peek() !== 'page') {
    const { top, bottom } = results.getBoundingClientRect();
    return { scroller: results, top, bottom };
  }
  const top = visualViewport?.offsetTop ?? 0;
  return { scroller: window, top, bottom: top + (visualViewport?.height ?? innerHeight) };
}

/** Another tab changes what stands above the tabs, and yet they must stay under the finger. */
export function holdTabsStill(results: HTMLElement): void {
  const before = topOf('.tabs');
  requestAnimationFrame(() => frameOf(results).scroller.scrollBy(0, topOf('.tabs') - before));
}

function revealAnswer(results: HTMLElement): void {
  const { scroller, top, bottom } = frameOf(results);
  if (scroller === results) {
    results.scrollTo(0, 0);
    return;
  }
  const answer = topOf('.answer');
  // Someone who runs from the editor is about to type again, so it moves as little as it can.
  const isWriting = document.activeElement?.closest('.source .editor');
  if (answer >= top && answer + (isWriting ? VERDICT : PICTURE) <= bottom) return;
  const least = answer + VERDICT - bottom;
  scroller.scrollBy(0, isWriting ? least : Math.max(least, topOf('.goal-bar') - TRANSCRIPT - top));
}

function revealStep(results: HTMLElement): void {
  const { scroller, top, bottom } = frameOf(results);
  const card = results.querySelector('.tabs .side-card')?.getBoundingClientRect().bottom;
  const end = card !== undefined && stacked.peek() ? card : topOf('.tabs') + STEP;
  const least = end - bottom;
  if (least > 0) scroller.scrollBy(0, Math.max(least, topOf('.stage') - top));
}

export function useReveal(results: RefObject<HTMLElement | null>): void {
  /** The input that opened the document. Until there is another, the page may move by itself. */
  const openedBy = useRef<Event>(undefined);
  const onceDrawn = (reveal: (results: HTMLElement) => void) =>
    requestAnimationFrame(() => results.current && scrolling.peek() && reveal(results.current));

  useSignalEffect(() => {
    if (opening.value === 0) return;
    openedBy.current = latestInput();
    results.current?.scrollTo(0, 0);
    scrollTo(0, 0);
  });
  useSignalEffect(() => {
    if (goalsRun.value > 0) onceDrawn(revealAnswer);
  });
  useSignalEffect(() => {
    // A verdict that arrives later takes room above the step.
    void shownVerdict.value;
    const isPointedAt = current.value !== undefined || CHOSEN_TABS.includes(tab.value);
    if (isPointedAt && latestInput() === openedBy.current) onceDrawn(revealStep);
  });
  useSignalEffect(() => {
    const asker = latestInput()?.target;
    const isAsked = asker instanceof Element && asker.closest('.answer-bar [aria-pressed]');
    if (tab.value === 'why-not' && followsAnswer.value && isAsked) onceDrawn(revealStep);
  });
  useSignalEffect(() => {
    const asker = latestInput()?.target;
    const isPicked = asker instanceof Element && asker.closest('.board, .findings');
    if (current.value && isPicked) onceDrawn(revealStep);
  });
}
