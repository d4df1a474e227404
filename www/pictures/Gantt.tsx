import type { Bar, Chart } from 'hornbook/playground';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Scene } from '../state/stage.ts';
import { counted } from '../text/format.ts';
import { DIGIT, lanesOf, neighbour, type Seated, ticks, timeText } from './timeline.ts';

const COLOURS = 8;
/** In pixels, around a bar that is scrolled to. */
const MARGIN = 4;
const MOVES = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Home', 'End'];
/** In characters. Less of a name says nothing. */
const SHORTEST_LABEL = 3;

function describe({ lanes }: Chart, { lane, name, start, end, demand }: Bar): string {
  const title = [lanes[lane], name].filter(Boolean).join(': ') || 'Task';
  const time = start === end ? `at ${timeText(start)}` : `from ${timeText(start)} to ${timeText(end)}`;
  return `${title}, ${time}${demand === undefined ? '' : `, demand ${timeText(demand)}`}`;
}

function useWidth() {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(element.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width] as const;
}

/** `scrollIntoView` would also scroll the page around an embed. */
function reveal(bar: Element | null, axis: Element | null, scroller: Element): void {
  if (!bar || !axis) return;
  const { top, bottom } = bar.getBoundingClientRect();
  const above = top - axis.getBoundingClientRect().bottom - MARGIN;
  const below = bottom - scroller.getBoundingClientRect().bottom + MARGIN;
  scroller.scrollBy(0, above < 0 ? above : Math.max(0, below));
}

/** Bars of the same name have the same colour, in whatever order they come. */
function coloursOf({ bars }: Chart): Map<string, number> {
  const names = [...new Set(bars.map(({ name }) => name))].sort();
  return new Map(names.map((name, index) => [name, index % COLOURS]));
}

interface Props {
  scene: Scene;
  chart: Chart;
  /** It gets the step that placed a chosen task. */
  onPick: (step: number) => void;
}

/** Its names are text, so it scrolls where a drawing would shrink. The keyboard goes from task to task. */
export function Gantt({ scene: { picture, step, newest }, chart, onPick }: Props) {
  const id = useId();
  const [axis, width] = useWidth();
  const [chosen, setChosen] = useState<number>();
  const lanes = useMemo(() => lanesOf(chart), [chart]);
  const colours = useMemo(() => coloursOf(chart), [chart]);
  const { from, to } = chart;
  const share = (time: number) => Math.min(1, Math.max(0, (time - from) / (to - from)));
  const extent = ({ start, end }: Bar) => ({
    left: `${share(start) * 100}%`,
    width: `${(share(end) - share(start)) * 100}%`,
  });
  const stepOf = ({ mark }: Bar) => (mark === undefined ? undefined : picture.marks[mark]?.step);
  const all = lanes.flatMap(({ placed }) => placed);
  const current = all.find(({ index }) => index === chosen);
  const scale = ticks(chart, width);
  const longestLane = lanes.reduce((most, { name }) => Math.max(most, name.length), 0);
  const last = all.reduce((most, { bar }) => Math.max(most, bar.end), from);
  const open = chart.bars.length - all.length;
  const summary =
    open > 0 || all.length === 0
      ? `${counted(all.length, 'task')} placed${open > 0 ? `, ${open} to go. Lines show where they may lie` : ''}.`
      : `${counted(all.length, 'task')}, done by ${timeText(last)}.`;

  const pick = ({ bar }: Seated) => {
    const placedAt = stepOf(bar);
    if (placedAt !== undefined) onPick(placedAt);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Enter' && current) pick(current);
    if (event.key === 'Escape') setChosen(undefined);
    if (!MOVES.includes(event.key)) return;
    event.preventDefault();
    const next = neighbour(lanes, current, event.key);
    if (!next) return;
    setChosen(next.index);
    reveal(document.getElementById(`${id}-${next.index}`), axis.current, event.currentTarget as HTMLElement);
  };

  const task = (seated: Seated, rows: number) => {
    const { bar, index, row } = seated;
    const room = ((share(bar.end) - share(bar.start)) * width - 4) / DIGIT;
    const description = describe(chart, bar);
    return (
      // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the chart has the focus and the keys.
      <div
        id={`${id}-${index}`}
        role="option"
        aria-label={description}
        aria-selected={seated === current}
        title={description}
        class="gantt-bar"
        data-colour={colours.get(bar.name)}
        data-instant={bar.start === bar.end || undefined}
        data-later={(step !== undefined && (stepOf(bar) ?? -1) > step) || undefined}
        data-newest={(newest !== undefined && bar.mark === newest) || undefined}
        style={{ ...extent(bar), top: `${(row / rows) * 100}%`, '--rows': rows }}
        onClick={() => {
          setChosen(index);
          pick(seated);
        }}
      >
        {room >= Math.min(bar.name.length, SHORTEST_LABEL) && <span class="gantt-label">{bar.name}</span>}
      </div>
    );
  };

  return (
    <div class="gantt">
      <div
        class="scroller gantt-lanes"
        role="listbox"
        tabIndex={0}
        aria-label={`Gantt chart. ${summary}`}
        aria-activedescendant={current && `${id}-${current.index}`}
        style={{
          '--names': `min(${longestLane * DIGIT + 14}px, 30%)`,
          '--tick': `${(scale.step / (to - from)) * width}px`,
          '--first-tick': `${share(scale.times[0] ?? from) * width}px`,
        }}
        onKeyDown={onKeyDown}
      >
        <div class="gantt-axis" aria-hidden="true">
          <div ref={axis}>
            {scale.times.map((time) => (
              <span style={{ left: `${share(time) * 100}%`, '--share': share(time) }}>{timeText(time)}</span>
            ))}
          </div>
        </div>
        {lanes.map(({ name, rows, placed, open }) => (
          // biome-ignore lint/a11y/useSemanticElements: a listbox holds groups, and no fieldsets.
          <div class="gantt-lane" role="group" aria-label={name} style={{ '--rows': rows }}>
            <span class="gantt-name" aria-hidden="true" title={name}>
              {name}
            </span>
            <div class="gantt-track">
              {open.map((bar, place) => (
                <div
                  class="gantt-window"
                  data-colour={colours.get(bar.name)}
                  style={{ ...extent(bar), top: `${((place + 1) / (open.length + 1)) * 100}%` }}
                />
              ))}
              {placed.map((seated) => task(seated, rows))}
            </div>
          </div>
        ))}
      </div>
      <p class="gantt-caption">
        {current ? describe(chart, current.bar) : [summary, chart.note].filter(Boolean).join(' ')}
      </p>
    </div>
  );
}
