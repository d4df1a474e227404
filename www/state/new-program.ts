import { UNTITLED } from '../text/titles.ts';
import { openDocument } from './navigation.ts';

/** It takes nothing from the program before it, not even the notation. */
export function startNewProgram(): Promise<void> {
  return openDocument({ title: UNTITLED, program: '', notation: 'prolog', files: [], goal: '' });
}
