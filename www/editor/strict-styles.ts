// CodeMirror writes its styles into a <style> element, which the Content-Security-Policy forbids.
// Given a root with no <head>, it uses a constructed style sheet instead, which is allowed.
import { EditorView } from '@codemirror/view';
import { StyleModule } from 'style-mod';

const headless = {
  ownerDocument: document,
  get adoptedStyleSheets() {
    return document.adoptedStyleSheets;
  },
  set adoptedStyleSheets(sheets) {
    document.adoptedStyleSheets = sheets;
  },
};

const mount = StyleModule.mount;
StyleModule.mount = (_root, modules) => mount(headless as ShadowRoot, modules);

/** Left to type over coloured text, Chromium would carry the colour along in a style attribute, which is forbidden too. */
export const plainTyping = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { from, to, empty } = view.state.selection.main;
    if (inputType !== 'insertText' || !data || empty || view.composing) return false;
    const insert = () =>
      view.state.update(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    const handlers = view.state.facet(EditorView.inputHandler);
    if (!handlers.some((handler) => handler(view, from, to, data, insert))) view.dispatch(insert());
    return true;
  },
});
