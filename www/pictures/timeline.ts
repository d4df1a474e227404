// The arithmetic of a Gantt chart: its axis, and the rows that keep the bars of a lane apart.
import type { Bar, Chart } from 'hornbook/playground';

/** In pixels: about what a digit takes, and the least gap between two labels of the axis. */
export const DIGIT = 7;
const GAP = 18;

/** Without the noise that adding floats leaves. */
export const timeText = (time: number): string =>
  String(Number.isInteger(time) ? time : Number(time.toPrecision(13)));

/** Round times that are far enough apart to be read. Whole times get no ticks between them. */
export function ticks({ from, to, bars }: Chart, width: number): { step: number; times: number[] } {
  const isWhole = bars.every(({ start, end }) => Number.isInteger(start) && Number.isInteger(end));
  const longest = Math.max(timeText(from).length, timeText(to).length) + (isWhole ? 0 : 2);
  const least = Math.max((to - from) / Math.max(1, width / (longest * DIGIT + GAP)), isWhole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(from / step);
  const count = Math.floor(to / step) - first + 1;
  const times = Array.from({ length: count }, (_, index) => (first + index) * step);
  return { step, times: times.length > 0 ? times : [from] };
}

export interface Seated {
  bar: Bar;
  /** Its place among the chart's bars. */
  index: number;
  row: number;
}

export interface Lane {
  name: string;
  rows: number;
  /** By their starts. */
  placed: Seated[];
  /** Those that have no time yet. */
  open: Bar[];
}

/** Each bar takes the first row of its lane that is free. */
export function lanesOf(chart: Chart): Lane[] {
  const lanes = chart.lanes.map((name): Lane => ({ name, rows: 1, placed: [], open: [] }));
  chart.bars.forEach((bar, index) => {
    if (bar.mark === undefined) lanes[bar.lane]?.open.push(bar);
    else lanes[bar.lane]?.placed.push({ bar, index, row: 0 });
  });
  for (const lane of lanes) {
    const ends: number[] = [];
    lane.placed.sort((first, second) => first.bar.start - second.bar.start || first.bar.end - second.bar.end);
    for (const seated of lane.placed) {
      const free = ends.findIndex((end) => end <= seated.bar.start);
      seated.row = free < 0 ? ends.length : free;
      ends[seated.row] = seated.bar.end;
    }
    lane.rows = Math.max(1, ends.length);
  }
  return lanes;
}

/** Where a key leads from a bar: along its lane and on into the next, or to the nearest in time of another lane. */
export function neighbour(lanes: Lane[], from: Seated | undefined, key: string): Seated | undefined {
  const all = lanes.flatMap(({ placed }) => placed);
  if (key === 'End') return all.at(-1);
  if (!from || key === 'Home') return all[0];
  if (key === 'ArrowLeft' || key === 'ArrowRight')
    return all[all.indexOf(from) + (key === 'ArrowLeft' ? -1 : 1)];
  const beyond = key === 'ArrowUp' ? lanes.slice(0, from.bar.lane).reverse() : lanes.slice(from.bar.lane + 1);
  const distance = ({ bar }: Seated) => Math.abs(bar.start - from.bar.start);
  return beyond
    .find(({ placed }) => placed.length > 0)
    ?.placed.reduce((nearest, other) => (distance(other) < distance(nearest) ? other : nearest));
}
