import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { live, turns } from '../state/dialogue.ts';
import { reader } from '../state/search.ts';
import type { Turn } from '../state/turn.ts';
import { counted } from '../text/format.ts';
import { Scroller } from '../ui/Scroller.tsx';
import { ChangesBar } from './ChangesBar.tsx';
import { InputField } from './InputField.tsx';
import { TurnView } from './TurnView.tsx';

const DRAWN_TURNS = 50;
/** A longer unfinished line would leave the field no room. */
const LONGEST_PROMPT = 32;

function ownPrompt(turn: Turn): string {
  const last = turn.output.value.pieces.at(-1);
  const line = last?.stream === 'stdout' ? last.text.slice(last.text.lastIndexOf('\n') + 1) : '';
  return line.length <= LONGEST_PROMPT ? line : '';
}

export function Transcript() {
  const drawn = useSignal(DRAWN_TURNS);
  const list = useRef<HTMLOListElement>(null);
  const [all, latest] = [turns.value, live.value];
  const prompt = reader.value?.prompt;
  const asked = latest && prompt ? ownPrompt(latest) : '';
  // It is laid out from its end, and so follows what is added unless the user has scrolled back.
  useLayoutEffect(() => list.current?.parentElement?.scrollTo({ top: 0 }), [all.length, prompt]);
  if (all.length === 0) return null;
  const hidden = all.length - drawn.value;
  const showEarlier = () => {
    drawn.value += DRAWN_TURNS;
  };
  return (
    <div class="dialogue" data-reading={prompt ? '' : undefined}>
      <Scroller label="Transcript" class="transcript">
        <ol ref={list} aria-live="polite" aria-busy={all.at(-1)?.isWorking}>
          {hidden > 0 && (
            <li class="turn">
              <button type="button" class="link" onClick={showEarlier}>
                {counted(hidden, 'earlier goal')}
              </button>
            </li>
          )}
          {all.slice(-drawn.value).map((turn) => (
            <TurnView key={turn} turn={turn} unfinished={turn === latest ? asked.length : 0} />
          ))}
        </ol>
      </Scroller>
      {latest && prompt && (
        <InputField
          prompt={prompt}
          asked={asked}
          takesFocus={!latest.isGuarded || latest.said().input.length > 0}
        />
      )}
      <ChangesBar />
    </div>
  );
}
