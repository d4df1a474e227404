// Lights up the clause of the current step.
import { type EditorState, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import type { Place } from 'hornbook/playground';

const MOST_LINES = 200;

const light = StateEffect.define<{ from: number; to: number } | undefined>();
const litLine = Decoration.line({ class: 'lit-line' });
const litText = Decoration.mark({ class: 'lit-text' });

/** A place, kept inside the text. */
export function rangeOf({ doc }: EditorState, { from, to }: Place) {
  return { from: Math.min(from, doc.length), to: Math.min(Math.max(from, to), doc.length) };
}

function decorate({ doc }: EditorState, from: number, to: number): DecorationSet {
  const [first, last] = [doc.lineAt(from), doc.lineAt(to)];
  const count = Math.min(MOST_LINES, last.number - first.number + 1);
  const lines = Array.from({ length: count }, (_, index) =>
    litLine.range(doc.line(first.number + index).from),
  );
  const isPartOfLine = count === 1 && from < to && from > first.from;
  return Decoration.set(isPartOfLine ? [...lines, litText.range(from, to)] : lines, true);
}

export const litPlaceField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lit, { effects, docChanged, state }) {
    const effect = effects.find((candidate) => candidate.is(light));
    if (!effect) return docChanged ? Decoration.none : lit;
    return effect.value ? decorate(state, effect.value.from, effect.value.to) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Scrolls the editor alone: on a phone, the page must stay at the board. */
export function lightUp(view: EditorView, place: Place | undefined): void {
  const range = place && rangeOf(view.state, place);
  view.dispatch({ effects: light.of(range) });
  if (!range) return;
  view.requestMeasure({
    read: () => ({ top: view.lineBlockAt(range.from).top, bottom: view.lineBlockAt(range.to).bottom }),
    write({ top, bottom }) {
      const { scrollTop, clientHeight } = view.scrollDOM;
      if (top >= scrollTop && bottom + 24 <= scrollTop + clientHeight) return;
      view.scrollDOM.scrollTop = top - Math.max(8, (clientHeight - (bottom - top)) / 2);
    },
  });
}
