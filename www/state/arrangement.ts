// How the parts of the page share the room that there is.
import { computed, signal } from '@preact/signals';
import { embedded } from './preferences.ts';

/** Below this width of the results, the picture and the verdict no longer fit side by side. */
const SIDE_BY_SIDE = 540;
/** A screen that is short scrolls anyway, and keeps them side by side for longer. */
const SIDE_BY_SIDE_IF_SHORT = 480;

function matching(query: string) {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener('change', () => {
    matches.value = list.matches;
  });
  return matches;
}

/** The program is above its results. A phone on its side has no height for that, and keeps two columns. */
export const oneColumn = matching('(width < 600px), (width <= 760px) and (height > 720px)');
const short = matching('(height < 600px)');

export const resultsWidth = signal(innerWidth);

/** The parts of the results are one below another. */
export const stacked = computed(
  () => resultsWidth.value < (short.value ? SIDE_BY_SIDE_IF_SHORT : SIDE_BY_SIDE),
);

/** What scrolls when the results are taller than their room. An embed keeps its program in view. */
export const scrolling = computed<'page' | 'results' | undefined>(() => {
  if (oneColumn.value) return embedded ? 'results' : 'page';
  return stacked.value || short.value ? 'results' : undefined;
});

/** Counts the goals that the user has run, whose results must then come into view. */
export const goalsRun = signal(0);
