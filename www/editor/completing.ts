// When names are offered, and when Enter takes one. Enter is a line break unless a name is plainly unfinished.
import {
  acceptCompletion,
  type CompletionContext,
  completionKeymap,
  currentCompletions,
  selectedCompletion,
  selectedCompletionIndex,
} from '@codemirror/autocomplete';
import { type EditorState, Prec } from '@codemirror/state';
import { type Command, keymap } from '@codemirror/view';

const NAME_AT_END = /[\p{L}_][\p{L}\p{N}_]*$/u;
/** Where a goal or a statement may begin. Elsewhere a name is a constant, and any constant is finished. */
const BEFORE_A_GOAL = /(?:^|[,;&|~(]|:-|\?-|->|\\\+)\s*$/;
/** Shorter names, such as `go`, begin too many others. */
const SHORTEST_UNFINISHED = 3;

export function mayComplete(context: CompletionContext): boolean {
  if (context.tokenBefore(['hb_comment', 'hb_string'])) return false;
  return context.explicit || context.matchBefore(/[\p{L}_][\p{L}\p{N}_]+/u) !== null;
}

/** The beginning of the selected name, and neither a name itself nor a word that the text has elsewhere. */
function isUnfinished(state: EditorState): boolean {
  const { head } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(head).from, head);
  const typed = NAME_AT_END.exec(before)?.[0];
  // With nothing typed, the list was asked for.
  if (!typed) return true;
  if (typed.length < SHORTEST_UNFINISHED || !selectedCompletion(state)?.label.startsWith(typed)) return false;
  if (!BEFORE_A_GOAL.test(before.slice(0, -typed.length))) return false;
  if (currentCompletions(state).some(({ label }) => label === typed)) return false;
  const word = new RegExp(`(?<![\\p{L}\\p{N}_])${typed}(?![\\p{L}\\p{N}_])`, 'gu');
  return state.doc.toString().match(word)?.length === 1;
}

const acceptIfMeant: Command = (view) => {
  const selected = selectedCompletionIndex(view.state);
  return selected !== null && (selected > 0 || isUnfinished(view.state)) && acceptCompletion(view);
};

export const completionKeys = Prec.highest(
  keymap.of(completionKeymap.map((key) => (key.key === 'Enter' ? { ...key, run: acceptIfMeant } : key))),
);
