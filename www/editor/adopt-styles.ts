// CodeMirror writes its styles into a <style> element, which the Content-Security-Policy forbids.
// Given a root with no <head>, it uses a constructed style sheet instead, which is allowed.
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
