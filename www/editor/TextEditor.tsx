import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { searchKeymap } from '@codemirror/search';
import {
  type ChangeSet,
  Compartment,
  EditorState,
  type Extension,
  Prec,
  StateEffect,
} from '@codemirror/state';
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { effect, type ReadonlySignal, untracked } from '@preact/signals';
import type { Notation, Place, Problem } from 'hornbook/playground';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { jump } from '../state/screen.ts';
import { notation, withPlainBreaks } from '../state/workspace.ts';
import { showProblems } from './assistance.ts';
import { highlighting, languages } from './languages.ts';
import { lightUp, litPlaceField, rangeOf } from './lit-place.ts';
import { plainTyping } from './strict-styles.ts';
import { tabKey } from './tab-key.ts';

interface Props {
  label: string;
  /** Whether a place is in this text. */
  holds: (place: Place) => boolean;
  text: ReadonlySignal<string>;
  /** Changes when another document is loaded, which starts a new undo history. */
  opening: ReadonlySignal<number>;
  onEdit: (text: string) => void;
  /** Undefined while those of the current text are not known yet. */
  problems: ReadonlySignal<Problem[] | undefined>;
  lit: ReadonlySignal<Place | undefined>;
  extensions?: Extension;
  /** The text is in neither notation. */
  isPlain?: boolean;
  memory?: EditorMemory;
}

/** What an editor leaves behind, so that the next one for the same text has its cursor and its undo history. */
export interface EditorMemory {
  left?: { state: EditorState; scroll: StateEffect<unknown>; shown: string; opened: number | undefined };
}

const language = new Compartment();

const languageOf = (name: Notation) => [languages[name], indentUnit.of(name === 'prolog' ? '    ' : '  ')];

const basics = [
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  highlighting,
  plainTyping,
  litPlaceField,
  tabKey,
  Prec.low(keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap])),
];

function connect(parent: HTMLElement, props: Props): () => void {
  const { label, holds, text, opening, onEdit, problems, lit, extensions = [], isPlain, memory = {} } = props;
  const left = memory.left?.opened === opening.peek() ? memory.left : undefined;
  /** The text as it was given. Data may have line breaks that the editor does not keep. */
  let shown = left?.shown ?? '';
  let opened = left?.opened;
  let isFollowing = false;
  let isConnected = true;

  const edits = EditorView.updateListener.of(({ docChanged, changes, startState, state }) => {
    if (!docChanged || isFollowing) return;
    shown = shown.length === startState.doc.length ? changed(shown, changes) : state.doc.toString();
    onEdit(shown);
  });
  const attributes = EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' });
  const currentLanguage = () => (isPlain ? [] : languageOf(notation.peek()));
  const setUp = () => [basics, extensions, language.of(currentLanguage()), attributes, edits];
  const state = left?.state.update({ effects: StateEffect.reconfigure.of(setUp()) }).state;
  const mine = (place: Place | undefined) => (place && holds(place) ? place : undefined);
  // Going back to where it was left would undo the scroll to the lit clause.
  const view = new EditorView({ parent, state, scrollTo: mine(lit.peek()) ? undefined : left?.scroll });

  function inEditor(place: Place): Place {
    if (shown.length === view.state.doc.length) return place;
    const [from = 0, to = 0] = [place.from, place.to].map(
      (end) => withPlainBreaks(shown.slice(0, end)).length,
    );
    return { ...place, from, to };
  }

  function showText(doc: string, document: number): void {
    if (document !== opened) {
      view.setState(EditorState.create({ doc, extensions: setUp() }));
      view.scrollDOM.scrollTo(0, 0);
    } else if (doc !== shown) {
      isFollowing = true;
      view.dispatch({ changes: difference(withPlainBreaks(shown), withPlainBreaks(doc)) });
      isFollowing = false;
    }
    [shown, opened] = [doc, document];
  }

  function putCursor(place: Place | undefined): void {
    if (!place) return;
    jump.value = undefined;
    view.dispatch({ selection: { anchor: rangeOf(view.state, inEditor(place)).from }, scrollIntoView: true });
    view.focus();
  }

  // The editor takes no change while it is reporting one, so each waits for the current task's end.
  const follow = <T,>(read: () => T, act: (value: T) => void) =>
    effect(() => {
      void [read(), opening.value];
      queueMicrotask(() => isConnected && untracked(() => act(read())));
    });
  const stops = [
    follow(
      () => text.value,
      (doc) => showText(doc, opening.value),
    ),
    follow(
      () => notation.value,
      () => view.dispatch({ effects: language.reconfigure(currentLanguage()) }),
    ),
    follow(
      () => problems.value,
      (known) =>
        known &&
        showProblems(
          view,
          known.flatMap(({ place, ...rest }) =>
            place && holds(place) ? { ...rest, place: inEditor(place) } : [],
          ),
        ),
    ),
    follow(
      () => mine(lit.value),
      (place) => lightUp(view, place && inEditor(place)),
    ),
    follow(() => mine(jump.value?.place), putCursor),
  ];
  return () => {
    for (const stop of stops) stop();
    isConnected = false;
    memory.left = { state: view.state, scroll: view.scrollSnapshot(), shown, opened };
    view.destroy();
  };
}

/** Joining all the lines of a large text again would take too long for each key. */
function changed(text: string, changes: ChangeSet): string {
  let [result, copied] = ['', 0];
  changes.iterChanges((from, to, _from, _to, inserted) => {
    result += text.slice(copied, from) + inserted.toString();
    copied = to;
  });
  return result + text.slice(copied);
}

/** The one change that turns `before` into `after`, so that the cursor and the scroll position stay. */
function difference(before: string, after: string) {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from += 1;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

export function TextEditor(props: Props) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (parent.current ? connect(parent.current, props) : undefined), []);
  return <div ref={parent} class="editor" />;
}
