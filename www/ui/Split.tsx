import type { Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';

interface Props {
  label: string;
  direction: 'columns' | 'rows';
  /** The first pane's share, in percent. */
  share: Signal<number>;
  children: [ComponentChildren, ComponentChildren];
}

const SMALLEST = 20;
const LARGEST = 80;
const keySteps: Record<string, number> = {
  ArrowLeft: -2,
  ArrowUp: -2,
  ArrowRight: 2,
  ArrowDown: 2,
  Home: -100,
  End: 100,
};

/** Two panes with a divider that moves by pointer or arrow keys. */
export function Split({ label, direction, share, children: [first, second] }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const resize = (percent: number) => {
    share.value = Math.min(LARGEST, Math.max(SMALLEST, percent));
  };
  const drag = (event: PointerEvent) => {
    const box = frame.current?.getBoundingClientRect();
    if (!box || !(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    const across = direction === 'columns';
    resize(100 * (across ? (event.clientX - box.left) / box.width : (event.clientY - box.top) / box.height));
  };
  const nudge = (event: KeyboardEvent) => {
    const step = keySteps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    resize(share.value + step);
  };
  return (
    <div ref={frame} class={`split split-${direction}`} style={{ '--share': `${share.value}%` }}>
      {first}
      <hr
        class="divider"
        tabIndex={0}
        aria-label={label}
        aria-orientation={direction === 'columns' ? 'vertical' : 'horizontal'}
        aria-valuemin={SMALLEST}
        aria-valuemax={LARGEST}
        aria-valuenow={Math.round(share.value)}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
        onKeyDown={nudge}
      />
      {second}
    </div>
  );
}
