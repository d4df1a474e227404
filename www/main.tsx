import { effect } from '@preact/signals';
import { render } from 'preact';
import { App } from './App.tsx';
import { listenForCells } from './editor/pasted-cells.ts';
import { fetchTheRest } from './offline/rest.ts';
import { keepAddress } from './state/address.ts';
import { oneColumn, scrolling } from './state/arrangement.ts';
import { closeDialogsOnBack } from './state/dialog-entry.ts';
import { followAddress } from './state/navigation.ts';
import { embedded } from './state/preferences.ts';
import { listenForShortcuts } from './state/shortcuts.ts';
import { title } from './state/workspace.ts';
import { keepFocus } from './ui/keep-focus.ts';

document.body.classList.toggle('embedded', embedded);
effect(() => {
  document.body.classList.toggle('one-column', oneColumn.value);
  document.body.classList.toggle('page-scrolls', scrolling.value === 'page');
});
effect(() => {
  document.title = title.value ? `${title.value} · Hornbook` : 'Hornbook';
});

addEventListener('popstate', followAddress);
keepAddress();

// For start.ts, since a draft with large files takes a moment to read.
document.body.dataset.started = 'true';

// This needs no engine. The page is drawn only once it has its document, so that no key can act on an empty one.
void followAddress().finally(() => {
  listenForShortcuts();
  listenForCells();
  keepFocus();
  closeDialogsOnBack();
  render(<App />, document.getElementById('app') ?? document.body);
  void fetchTheRest();
});
