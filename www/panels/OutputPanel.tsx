import { useLayoutEffect, useRef } from 'preact/hooks';
import { output, request } from '../state/request.ts';
import { counted } from '../text/format.ts';
import { Empty } from '../ui/Empty.tsx';
import { Scroller } from '../ui/Scroller.tsx';

/** Within this many pixels of the end, the reader counts as being there. */
const NEAR_END = 24;

/** Keeps the end in view as text arrives, unless the reader has scrolled back. */
function useEndInView() {
  const text = useRef<HTMLPreElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    isAtEnd.current = true;
  }, [request.value]);
  useLayoutEffect(() => {
    const frame = text.current?.parentElement;
    if (!frame) return;
    if (isAtEnd.current) frame.scrollTop = frame.scrollHeight;
    frame.onscroll = () => {
      isAtEnd.current = frame.scrollHeight - frame.scrollTop - frame.clientHeight < NEAR_END;
    };
  }, [output.value]);
  return text;
}

export function OutputPanel() {
  const { pieces, dropped } = output.value;
  const text = useEndInView();
  if (pieces.length === 0) {
    return (
      <Empty title="Nothing was written">
        <p>
          What a program writes with <code>write</code> or <code>format</code> appears here.
        </p>
      </Empty>
    );
  }
  return (
    <Scroller label="What the program wrote" class="output">
      <pre ref={text}>
        {dropped > 0 && <span class="muted">{`… ${counted(dropped, 'earlier character')} not kept\n`}</span>}
        {pieces.map(({ stream, text }) => (
          <span class={`stream-${stream}`}>{text}</span>
        ))}
      </pre>
    </Scroller>
  );
}
