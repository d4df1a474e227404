// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot place its rows freely.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active row.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys for its rows.
import type { Cell, SheetPage, SheetRow, Sort } from 'hornbook/playground';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { figure } from '../text/format.ts';
import { Icon } from './Icon.tsx';
import { rowAfterKey, useRows, useWindow } from './windowing.ts';

/** Room for the arrow of a sorted column, in characters. */
const ARROW_WIDTH = 2;
/** A longer text would push the columns after it out of sight, so it is shown whole only as a tip. */
const WIDEST_TEXT = 36;

interface Props {
  label: string;
  /** The heading over the rows' numbers. */
  numberedBy: string;
  fetch: (first: number, count: number) => Promise<SheetPage>;
  /** The rows are fetched again when this changes. */
  version: unknown;
  /** The place of the chosen row among those that show. */
  current: number | undefined;
  /** Changes when another row is chosen, but not when the rows are arranged otherwise. */
  chosen?: unknown;
  onPick: (row: SheetRow, place: number) => void;
  draw: (cell: Cell) => ComponentChildren;
  /** A word about each column, for its heading's tip. */
  notes?: string[];
  isFaulty?: (row: SheetRow, near: SheetRow[]) => boolean;
  sort?: Sort;
  /** Without it, the headings are no buttons. */
  onSort?: (sort: Sort | undefined) => void;
}

/** Ascending, then descending, then as the rows came. */
function nextSort(sort: Sort | undefined, column: number): Sort | undefined {
  if (sort?.column !== column) return { column, descending: false };
  return sort.descending ? undefined : { column, descending: true };
}

/** Columns only widen, so that they stand still while the rows scroll. */
function useWidths(columns: string[], rows: SheetRow[]): number[] {
  const widths = useRef<number[]>([]);
  widths.current = columns.map((name, column) =>
    Math.max(
      widths.current[column] ?? 0,
      name.length + ARROW_WIDTH,
      ...rows.map(({ cells }) => (isCut(cells, column) ? WIDEST_TEXT : widthOf(cells[column]?.text ?? ''))),
    ),
  );
  return widths.current;
}

function isCut(cells: Cell[], column: number): boolean {
  const cell = cells[column];
  return cell?.kind === 'text' && column < cells.length - 1 && widthOf(cell.text) > WIDEST_TEXT;
}

/** Most characters past the alphabets and punctuation take the room of two. */
const widthOf = (text: string): number =>
  text.length + (text.match(/[\u2e80-\ud7ff\uf900-\uff60]/g)?.length ?? 0);

/** A table of any length. It draws and fetches only the rows in sight. */
export function Grid(props: Props) {
  const { label, numberedBy, fetch, version, current, onPick, draw, sort, onSort, notes, isFaulty } = props;
  const id = useId();
  // Whoever sorts wants the first rows, so the chosen one is not followed until another is chosen.
  const [sortedWith, setSortedWith] = useState<{ chosen: unknown }>();
  const isFollowed = !sortedWith || sortedWith.chosen !== props.chosen;
  useLayoutEffect(() => setSortedWith(undefined), [props.chosen]);
  const [{ columns, total }, setShape] = useState({ columns: [] as string[], total: 0 });
  const { scroller, onScroll, height, first, count, offsetOf } = useWindow(
    total,
    total && isFollowed ? current : undefined,
    1,
  );
  const fetchRows = async (start: number, length: number) => {
    const { rows, ...shape } = await fetch(start, length);
    setShape(shape);
    return rows;
  };
  const page = useRows(fetchRows, first, count, version);
  const sortBy = (column: number) => {
    setSortedWith({ chosen: props.chosen });
    if (scroller.current) scroller.current.scrollTop = 0;
    onSort?.(nextSort(sort, column));
  };

  // Keys may repeat faster than rows are fetched, and each must count from the one before.
  const aimed = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    if (aimed.current === current) aimed.current = undefined;
  }, [current]);
  const pick = (row: SheetRow, place: number) => {
    aimed.current = undefined;
    onPick(row, place);
  };
  const move = async (event: KeyboardEvent) => {
    const target = rowAfterKey(event.key, aimed.current ?? current ?? -1, total);
    if (target === undefined || total === 0) return;
    event.preventDefault();
    if (target === (aimed.current ?? current)) return;
    aimed.current = target;
    // A lost worker is reported by whatever asks it for more.
    const [row] = await fetchRows(target, 1).catch(() => []);
    if (row && aimed.current === target) onPick(row, target);
  };

  const [numberWidth = 0, ...widths] = useWidths(
    [numberedBy, ...columns],
    page.rows.map((row) => ({ ...row, cells: [{ text: figure(row.number), kind: 'number' }, ...row.cells] })),
  );
  const isNumeric = (column: number) => page.rows.some(({ cells }) => cells[column]?.kind === 'number');
  const isDrawn = current !== undefined && current >= page.first && current < page.first + page.rows.length;
  const style = {
    '--tracks': [numberWidth, ...widths].map((width) => `${width + 1}ch`).join(' '),
    '--characters': widths.reduce((sum, width) => sum + width + 1, numberWidth + 1),
    '--gaps': widths.length,
  };
  return (
    <div
      ref={scroller}
      class="grid"
      style={style}
      role="grid"
      aria-label={label}
      aria-rowcount={total + 1}
      aria-activedescendant={isDrawn ? `${id}-${current}` : undefined}
      tabIndex={0}
      onScroll={onScroll}
      onKeyDown={move}
    >
      <div role="row" class="grid-row grid-heading" aria-rowindex={1}>
        <span role="columnheader">{numberedBy}</span>
        {columns.map((name, column) => {
          const own = sort?.column === column ? sort : undefined;
          return (
            <span
              role="columnheader"
              data-kind={isNumeric(column) ? 'number' : undefined}
              aria-sort={own && (own.descending ? 'descending' : 'ascending')}
            >
              {onSort ? (
                <button
                  type="button"
                  title={notes ? `${notes[column]}; sort by it` : 'Sort by this column'}
                  onClick={() => sortBy(column)}
                >
                  {name}
                  {own && <Icon name={own.descending ? 'down' : 'up'} />}
                </button>
              ) : (
                name
              )}
            </span>
          );
        })}
      </div>
      <div role="rowgroup" class="window" style={{ height: `${height}px` }}>
        {page.rows.map((row, offset) => {
          const place = page.first + offset;
          return (
            <div
              key={place}
              id={`${id}-${place}`}
              role="row"
              class="row grid-row"
              style={{ top: `${offsetOf(place)}px` }}
              aria-rowindex={place + 2}
              aria-selected={place === current}
              data-faulty={isFaulty?.(row, page.rows) || undefined}
              onClick={() => pick(row, place)}
            >
              <span role="rowheader">{figure(row.number)}</span>
              {row.cells.map((cell, column) => (
                <span
                  role="gridcell"
                  data-kind={cell.kind}
                  title={isCut(row.cells, column) ? cell.text : undefined}
                >
                  {draw(cell)}
                </span>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
