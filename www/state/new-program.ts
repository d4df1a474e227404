import { UNTITLED } from '../text/titles.ts';
import { openDocument } from './navigation.ts';

/** It takes nothing from the program before it, not even the notation. */
export async function startNewProgram(): Promise<void> {
  await openDocument({ title: UNTITLED, program: '', notation: 'prolog', files: [], goal: '' });
  // Nothing behind the gallery can take the focus until that has left the page.
  await new Promise(requestAnimationFrame);
  document.querySelector<HTMLElement>('.file-body [contenteditable]')?.focus({ preventScroll: true });
}
