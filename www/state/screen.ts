// Which parts of the page are showing.
import { signal } from '@preact/signals';
import type { Place, ViewChoice } from 'hornbook/playground';
import { showFileOf } from './workspace.ts';

/** Links hold these names. */
export const TAB_NAMES = ['proof', 'why-not', 'tests', 'search', 'check', 'output'] as const;
export type TabName = (typeof TAB_NAMES)[number];

export const tab = signal<TabName>('proof');
export const dialog = signal<'gallery' | 'share' | 'help' | 'limits' | undefined>(undefined);

export const AUTOMATIC_VIEW: ViewChoice = { kind: 'auto', transposed: false };
export const view = signal(AUTOMATIC_VIEW);
/** How answers are listed when they are not drawn. */
export const listing = signal<'terms' | 'table'>('terms');

/** A view is chosen for one program's answers. */
export function forgetView(): void {
  view.value = AUTOMATIC_VIEW;
  listing.value = 'terms';
}

/** Asks the editor or goal box that holds a place to put its cursor there. */
export const jump = signal<{ place: Place } | undefined>(undefined);

/** Shows the file of a place, with the cursor there. */
export function goTo(place: Place): void {
  showFileOf(place);
  jump.value = { place };
}

export function closeDialog(): void {
  dialog.value = undefined;
}

export function openDialog(name: typeof dialog.value): void {
  dialog.value = name;
}
