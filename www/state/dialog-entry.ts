// A dialog that fills the screen looks like a page, so Back must close it. It gets a history entry while it is open.
import { computed } from '@preact/signals';
import { embedded } from './preferences.ts';
import { closeDialog, dialog } from './screen.ts';

const fillsScreen = computed(() => dialog.value === 'help' || dialog.value === 'gallery');

export const isDialogEntry = (): boolean => history.state?.dialog === true;

/** A reload, or Forward, comes to such an entry without its dialog. */
function disown(): void {
  if (isDialogEntry()) history.replaceState({ ...history.state, dialog: undefined }, '');
}

export function closeDialogsOnBack(): void {
  // The history of an embed is that of the page around it.
  if (embedded) return;
  let isGoingBack = false;
  function matchDialog(): void {
    if (isGoingBack || fillsScreen.peek() === isDialogEntry()) return;
    isGoingBack = isDialogEntry();
    if (isGoingBack) history.back();
    else history.pushState({ ...history.state, dialog: true }, '');
  }
  disown();
  fillsScreen.subscribe(matchDialog);
  addEventListener('popstate', () => {
    disown();
    if (!isGoingBack) closeDialog();
    isGoingBack = false;
    matchDialog();
  });
}
