import type { Notation } from 'hornbook/playground';
import { tokenise } from '../text/tokens.ts';

/** Past this, text is drawn in one colour: a span for each token would slow scrolling. */
const COLOURED_LENGTH = 1500;

export function Code({ text, notation }: { text: string; notation: Notation }) {
  return (
    <code>
      {tokenise(notation, text.slice(0, COLOURED_LENGTH)).map(([kind, run]) =>
        kind === 'plain' ? run : <span class={`token-${kind}`}>{run}</span>,
      )}
      {text.slice(COLOURED_LENGTH)}
    </code>
  );
}

/** A sentence in which `backticks` enclose code. */
export function Prose({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}
