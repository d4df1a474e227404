// The parts of the screen that links and history entries hold by name. To add one, add it to `PARTS`.
// Links keep these names, so none may be renamed or change its meaning.
import type { Signal } from '@preact/signals';
import * as read from '../links/read.ts';
import { arrangeTable, tableArrangement } from './answer-table.ts';
import { checkOnceWritten, isCheckWanted, loadProofText, ownText, proofText } from './check.ts';
import { isShownAsText, openAsText } from './data-file.ts';
import { isCurrent } from './dialogue.ts';
import { tightened } from './guard.ts';
import { folded } from './proof.ts';
import { eventOnView, SPEEDS, seekEventBriefly, speed, stride } from './replay.ts';
import { currentRequest, request } from './request.ts';
import { listing, tab } from './screen.ts';
import { isStale, runTestsBriefly, sheet } from './tests.ts';
import { askWhy } from './why.ts';
import { askWhyNot, blamed, expected, followsAnswer, isAfresh, showsNearMisses, whyNot } from './why-not.ts';
import { limits } from './workspace.ts';

type Parts = Record<string, unknown>;

interface Part {
  /** As JSON. Undefined if there is nothing to tell. */
  describe(): unknown;
  /** Sets it as a document opens. `json` is undefined if it was not described. */
  open?(json: unknown): void;
  /** For a result of a run: asks for it again, once the dialogue is back. */
  resume?(json: unknown): void;
  /** It stays as it is for a document that comes with no description, such as an example. */
  lasts?: boolean;
  /** Whether it tells of something typed that is out of sight. A link then leaves it out. */
  isHidden?(json: unknown): boolean;
}

/** A choice that is held in one signal. */
function setting<T>(held: Signal<T>, reader: read.Reader<T>): Part {
  const initial = held.peek();
  return {
    describe: () => (JSON.stringify(held.value) === JSON.stringify(initial) ? undefined : held.value),
    open(json) {
      held.value = json === undefined ? initial : reader(json);
    },
  };
}

function readFold(json: unknown) {
  const { arithmetic, library } = read.fields(json);
  return { arithmetic: read.flag(arithmetic), library: read.flag(library) };
}

function readSort(json: unknown) {
  const { column, descending } = read.fields(json);
  return { column: read.index(column), descending: read.flag(descending) };
}

const PARTS: Record<string, Part> = {
  listing: setting(listing, read.oneOf(['terms', 'table'])),
  asText: {
    describe: () => isShownAsText.value || undefined,
    open: (json) => openAsText(read.flag(json)),
  },
  filter: {
    describe: () => tableArrangement.value.filter || undefined,
    resume: (json) => arrangeTable({ filter: read.text(json) }),
    isHidden: () => listing.value !== 'table',
  },
  sort: {
    describe: () => tableArrangement.value.sort,
    resume: (json) => arrangeTable({ sort: readSort(json) }),
  },
  limits: { ...setting(limits, read.limits), lasts: true },
  fold: { ...setting(folded, readFold), lasts: true },
  stride: { ...setting(stride, read.oneOf(['change', 'event'])), lasts: true },
  speed: { ...setting(speed, read.oneOf(SPEEDS)), lasts: true },
  nearMisses: { ...setting(showsNearMisses, read.flag), lasts: true },
  event: {
    describe: () => eventOnView.value || undefined,
    resume: (json) => seekEventBriefly(read.index(json)),
  },
  whyNot: {
    describe() {
      if (followsAnswer.value)
        return { ofAnswer: true, node: tab.value === 'why-not' ? blamed.value?.node : undefined };
      const asked = whyNot.request.value;
      if (!asked || (!isCurrent(asked) && tab.value !== 'why-not')) return undefined;
      const node = blamed.value?.node;
      if (asked === request.value) return { node };
      return { goal: asked.goal, limits: asked.limits, afresh: isAfresh.value || undefined, node };
    },
    resume(json) {
      const { goal, limits = {}, afresh, ofAnswer, node } = read.fields(json);
      const chosen = node == null ? undefined : read.index(node);
      if (read.flag(ofAnswer)) return askWhy(chosen);
      const typed = () => ({
        ...currentRequest(),
        goal: read.text(goal),
        limits: tightened(read.limits(limits)),
      });
      const asked = goal === undefined ? whyNot.request.value : typed();
      if (asked) askWhyNot(asked, { afresh: read.flag(afresh), node: chosen });
    },
    isHidden: (json) => tab.value !== 'why-not' && (json as Parts | null)?.goal !== undefined,
  },
  expected: {
    describe() {
      const filledIn = followsAnswer.value ? '' : (whyNot.request.value?.goal ?? '');
      return expected.value === filledIn ? undefined : expected.value;
    },
    open(json) {
      expected.value = read.text(json ?? '');
    },
    resume(json) {
      expected.value = read.text(json);
    },
    isHidden: () => tab.value !== 'why-not',
  },
  document: {
    describe: () => (ownText.value ? proofText.value : undefined),
    open: (json) => loadProofText(read.text(json ?? ''), json !== undefined),
    isHidden: () => tab.value !== 'check',
  },
  checked: {
    describe: () => isCheckWanted.value || undefined,
    resume: checkOnceWritten,
    isHidden: () => tab.value !== 'check',
  },
  tested: {
    describe: () => (sheet.value && (!isStale.value || tab.value === 'tests')) || undefined,
    resume: runTestsBriefly,
  },
};

/** `awaited` are those of a destination that has not been reached: its results stand in for any that are missing. */
export function describeParts(awaited: Parts = {}): Parts {
  const described = Object.entries(PARTS).map(([name, part]) => [
    name,
    part.describe() ?? (part.resume && awaited[name]),
  ]);
  return Object.fromEntries(described.filter(([, json]) => json !== undefined));
}

export const withoutHidden = (parts: Parts = {}): Parts =>
  Object.fromEntries(Object.entries(parts).filter(([name, json]) => !PARTS[name]?.isHidden?.(json)));

// A part that does not read may come from a later version. It is left out, and the rest opens.

export function openParts(parts: Parts | undefined): void {
  for (const [name, part] of Object.entries(PARTS)) {
    if (!parts && part.lasts) continue;
    try {
      part.open?.(parts?.[name]);
    } catch {
      part.open?.(undefined);
    }
  }
}

export function resumeParts(parts: Parts = {}): void {
  for (const [name, part] of Object.entries(PARTS)) {
    try {
      if (parts[name] !== undefined) part.resume?.(parts[name]);
    } catch {}
  }
}
