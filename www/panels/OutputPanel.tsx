import { output } from '../state/request.ts';
import { counted } from '../text/format.ts';
import { Empty } from '../ui/Empty.tsx';
import { Scroller } from '../ui/Scroller.tsx';

export function OutputPanel() {
  const { pieces, dropped } = output.value;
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
      <pre>
        {dropped > 0 && <span class="muted">{`… ${counted(dropped, 'earlier character')} not kept\n`}</span>}
        {pieces.map(({ stream, text }) => (
          <span class={`stream-${stream}`}>{text}</span>
        ))}
      </pre>
    </Scroller>
  );
}
