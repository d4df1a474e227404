// Completion, hover help, go to definition and problems: all asked of the real parser.
import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { type Diagnostic, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { activateHover, EditorView, hoverTooltip, keymap } from '@codemirror/view';
import type { Cursor, Problem, Workspace } from 'hornbook/playground';
import { h, render } from 'preact';
import { reader } from '../engine/connection.ts';
import { newestOnly } from '../engine/newest.ts';
import { applyFix, recogniseNotation } from '../state/problems.ts';
import { goTo } from '../state/screen.ts';
import { fileOnView, notation, workspace } from '../state/workspace.ts';
import { Code, Prose } from '../ui/Code.tsx';
import { completionKeys, mayComplete } from './completing.ts';
import { rangeOf } from './lit-place.ts';

/** Help is a convenience: if the worker is lost, the next request starts another. */
const nothing = () => undefined;
const complete = newestOnly((text: Workspace, cursor: Cursor) => reader.playground.completeAt(text, cursor));
const hover = newestOnly((text: Workspace, cursor: Cursor) => reader.playground.hoverAt(text, cursor));
const at = (offset: number): Cursor => ({ file: fileOnView.value, offset });

const completions: CompletionSource = async (context) => {
  if (!mayComplete(context)) return null;
  const found = await complete(workspace.value, at(context.pos)).catch(nothing);
  if (!found) return null;
  const options = found.options.map(({ label, kind, detail, summary }) => ({
    label,
    detail: detail.startsWith(label) ? detail.slice(label.length) : detail,
    info: summary.replaceAll('`', '') || undefined,
    boost: kind === 'library' ? -1 : 0,
  }));
  return { from: found.from, options };
};

const hoverHelp = hoverTooltip(async (_view, offset) => {
  const found = await hover(workspace.value, at(offset)).catch(nothing);
  if (!found) return null;
  const dom = Object.assign(document.createElement('div'), { className: 'hover-help' });
  const entries = found.entries.map(({ signature, summary }) =>
    h(
      'div',
      null,
      h(Code, { text: signature, notation: notation.value }),
      h('p', null, h(Prose, { text: summary })),
    ),
  );
  render(entries, dom);
  return { pos: found.from, end: found.to, above: true, create: () => ({ dom }) };
});

/** An answer that comes after the user has moved on is dropped, since the jump would take their keys. */
function goToDefinition(offset: number): true {
  const movedOn = new AbortController();
  const untilThen = { capture: true, signal: movedOn.signal };
  // Ctrl may still be held from the click.
  addEventListener('keydown', ({ repeat }) => repeat || movedOn.abort(), untilThen);
  addEventListener('pointerdown', () => movedOn.abort(), untilThen);
  void reader.playground
    .definitionAt(workspace.value, at(offset))
    .then((place) => place && !movedOn.signal.aborted && goTo(place), nothing)
    .finally(() => movedOn.abort());
  return true;
}

function showHelp(view: EditorView): true {
  activateHover(view, view.state.selection.main.head, 1, {
    until: (change) => change.docChanged || !!change.selection,
  });
  return true;
}

export const assistance = [
  autocompletion({ override: [completions], icons: false, defaultKeymap: false }),
  completionKeys,
  hoverHelp,
  keymap.of([
    { key: 'F12', run: (view) => goToDefinition(view.state.selection.main.head) },
    { key: 'F1', run: showHelp },
    ...lintKeymap,
  ]),
  EditorView.clickAddsSelectionRange.of((event) => event.altKey),
  EditorView.domEventHandlers({
    mousedown(event, view) {
      const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
      return offset !== null && goToDefinition(offset);
    },
    paste() {
      setTimeout(recogniseNotation);
    },
  }),
];

export function showProblems(view: EditorView, problems: Problem[]): void {
  const diagnostics = problems.flatMap(({ severity, message, help, place, fix }): Diagnostic[] => {
    if (!place) return [];
    const text = view.state.doc;
    const apply = () => {
      if (fix?.notation) applyFix(fix);
      else if (fix && view.state.doc === text)
        view.dispatch({ changes: { ...rangeOf(view.state, fix.place), insert: fix.replacement } });
    };
    const words = (help ? `${message}\n${help}` : message).replaceAll('`', '');
    return [
      {
        ...rangeOf(view.state, place),
        severity,
        message: words,
        actions: fix && [{ name: fix.label, apply }],
      },
    ];
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}
