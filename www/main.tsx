import { effect } from '@preact/signals';
import { render } from 'preact';
import { App } from './App.tsx';
import { keepOffline } from './offline/register.ts';
import { oneColumn, scrolling } from './state/arrangement.ts';
import { followAddress } from './state/navigation.ts';
import { embedded } from './state/preferences.ts';
import { keepDialogueForReload } from './state/reload.ts';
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

const opened = followAddress();
addEventListener('popstate', followAddress);
listenForShortcuts();
keepFocus();
keepDialogueForReload();
render(<App />, document.getElementById('app') ?? document.body);

// The offline copy is fetched a little later, so that it does not delay the first answer.
if (!embedded) void opened.then(() => setTimeout(keepOffline, 1000));
