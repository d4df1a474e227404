import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { searchKeymap } from '@codemirror/search';
import { Compartment, EditorState, type Extension, Prec } from '@codemirror/state';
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
import { notation } from '../state/workspace.ts';
import { showProblems } from './assistance.ts';
import { highlighting, languages } from './languages.ts';
import { lightUp, litPlaceField, rangeOf } from './lit-place.ts';
import { plainTyping } from './strict-styles.ts';
import { tabKey } from './tab-key.ts';

interface Props {
  label: string;
  /** Which places belong to this text. */
  holds: Place['in'];
  text: ReadonlySignal<string>;
  /** Changes when another document is loaded, which starts a new undo history. */
  opening: ReadonlySignal<number>;
  onEdit: (text: string) => void;
  /** Undefined while those of the current text are not known yet. */
  problems: ReadonlySignal<Problem[] | undefined>;
  lit: ReadonlySignal<Place | undefined>;
  extensions?: Extension;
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
  const { label, holds, text, opening, onEdit, problems, lit, extensions = [] } = props;
  const view = new EditorView({ parent });
  const mine = (place: Place | undefined) => (place?.in === holds ? place : undefined);
  let shown = '';
  let opened: number | undefined;

  const edits = EditorView.updateListener.of(({ docChanged, state }) => {
    if (!docChanged) return;
    shown = state.doc.toString();
    if (shown !== text.peek()) onEdit(shown);
  });
  const attributes = EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' });

  function showText(doc: string, document: number): void {
    if (document !== opened) {
      const own = [language.of(languageOf(notation.value)), attributes, edits];
      view.setState(EditorState.create({ doc, extensions: [basics, extensions, own] }));
      view.scrollDOM.scrollTo(0, 0);
    } else if (doc !== shown) {
      view.dispatch({ changes: difference(shown, doc) });
    }
    [shown, opened] = [doc, document];
  }

  function putCursor(place: Place | undefined): void {
    if (!place) return;
    jump.value = undefined;
    view.dispatch({ selection: { anchor: rangeOf(view.state, place).from }, scrollIntoView: true });
    view.focus();
  }

  // The editor takes no change while it is reporting one, so each waits for the current task's end.
  const follow = <T,>(read: () => T, act: (value: T) => void) =>
    effect(() => {
      void [read(), opening.value];
      queueMicrotask(() => untracked(() => act(read())));
    });
  const stops = [
    follow(
      () => text.value,
      (doc) => showText(doc, opening.value),
    ),
    follow(
      () => notation.value,
      (name) => view.dispatch({ effects: language.reconfigure(languageOf(name)) }),
    ),
    follow(
      () => problems.value,
      (known) =>
        known &&
        showProblems(
          view,
          known.filter(({ place }) => mine(place)),
        ),
    ),
    follow(
      () => mine(lit.value),
      (place) => lightUp(view, place),
    ),
    follow(() => mine(jump.value?.place), putCursor),
  ];
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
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
