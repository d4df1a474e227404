// Tab indents for someone who is writing, and passes through for someone who is moving from control to control.
import { acceptCompletion, completionStatus } from '@codemirror/autocomplete';
import { indentLess, indentMore } from '@codemirror/commands';
import { getIndentUnit } from '@codemirror/language';
import { countColumn, EditorSelection } from '@codemirror/state';
import { type Command, EditorView, keymap } from '@codemirror/view';
import { focusCameByTab } from '../ui/input.ts';

/** CodeMirror ends a timed passing of Tab at the first other key, so the time itself need never run out. */
const UNTIL_ANOTHER_KEY_MS = 2 ** 40;
const WAY_OUT = 'Esc, then Tab, leaves the editor';

const spaceToNextStop: Command = (view) => {
  const { state } = view;
  if (state.readOnly || state.selection.ranges.some(({ empty }) => !empty)) return false;
  const unit = getIndentUnit(state);
  const spaces = state.changeByRange(({ from }) => {
    const line = state.doc.lineAt(from);
    const insert = ' '.repeat(unit - (countColumn(line.text, state.tabSize, from - line.from) % unit));
    return { changes: { from, insert }, range: EditorSelection.cursor(from + insert.length) };
  });
  view.dispatch(spaces, { scrollIntoView: true, userEvent: 'input.indent' });
  return true;
};

/** Whoever meant to leave is shown how. */
const withWayOut =
  (indent: Command): Command =>
  (view) => {
    view.dom.dataset.wayOut = WAY_OUT;
    return indent(view);
  };

export const tabKey = [
  keymap.of([
    { key: 'Tab', run: acceptCompletion },
    { key: 'Tab', run: withWayOut(spaceToNextStop) },
    { key: 'Tab', run: indentMore, shift: withWayOut(indentLess) },
  ]),
  EditorView.contentAttributes.of({ 'aria-description': WAY_OUT }),
  EditorView.domEventObservers({
    focus: (_, view) => view.setTabFocusMode(focusCameByTab() && UNTIL_ANOTHER_KEY_MS),
    // Escape has other uses, which would keep it from CodeMirror's own rule. Only closing a list on view counts as one.
    keydown: ({ key }, view) => {
      if (key === 'Escape' && completionStatus(view.state) !== 'active')
        view.setTabFocusMode(UNTIL_ANOTHER_KEY_MS);
    },
    mousedown: (_, view) => view.setTabFocusMode(false),
    input: (_, view) => {
      view.setTabFocusMode(false);
      delete view.dom.dataset.wayOut;
    },
  }),
];
