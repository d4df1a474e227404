// Long lists draw only the rows in sight, and fetch only those from the worker.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export const ROW_HEIGHT = 26;
const SPARE_ROWS = 16;
/** Firefox draws no element much taller than 17 million pixels; longer lists scroll in proportion. */
const TALLEST = 8_000_000;

/** Which of `total` rows to draw, and where. Row `current` is brought into sight when it changes. */
export function useWindow(total: number, current: number | undefined, headerRows = 0) {
  const scroller = useRef<HTMLDivElement>(null);
  const [{ top, viewport }, setScroll] = useState({ top: 0, viewport: 400 });
  const natural = total * ROW_HEIGHT;
  const height = Math.min(natural, TALLEST);
  const sight = viewport - headerRows * ROW_HEIGHT;
  const scale = natural > height ? (natural - sight) / (height - sight) : 1;

  const measure = () => {
    const element = scroller.current;
    if (element) setScroll({ top: element.scrollTop, viewport: element.clientHeight });
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || current === undefined) return;
    const room = element.clientHeight - headerRows * ROW_HEIGHT;
    const margin = Math.min(2 * ROW_HEIGHT, room / 4);
    const lowest = ((current + 1) * ROW_HEIGHT + margin - room) / scale;
    const highest = (current * ROW_HEIGHT - margin) / scale;
    element.scrollTop = Math.min(highest, Math.max(lowest, element.scrollTop));
    measure();
  }, [current]);

  // Rounded to a block of rows, so that a small scroll asks the worker for nothing.
  const block = Math.floor((top * scale) / ROW_HEIGHT / SPARE_ROWS);
  const first = Math.max(0, Math.min(total - 1, (block - 1) * SPARE_ROWS));
  const count = Math.min(total - first, Math.ceil(viewport / ROW_HEIGHT) + 3 * SPARE_ROWS);
  const offsetOf = (row: number) => row * ROW_HEIGHT - top * (scale - 1);
  return { scroller, onScroll: measure, height, first, count, offsetOf };
}

/** The rows last fetched. They stay on screen until the next ones arrive. `version` says when they are stale. */
export function useRows<Row>(
  fetch: (first: number, count: number) => Promise<Row[]>,
  first: number,
  count: number,
  version: unknown,
) {
  const [page, setPage] = useState({ first: 0, rows: [] as Row[] });
  const order = useRef({ asked: 0, shown: 0 });
  useLayoutEffect(() => {
    const request = ++order.current.asked;
    fetch(first, count).then(
      (rows) => {
        if (request < order.current.shown) return;
        order.current.shown = request;
        setPage({ first, rows });
      },
      // A lost worker is reported by the run's status.
      () => undefined,
    );
  }, [first, count, version]);
  return page;
}

/** Where a key moves the selection in a list of `total` rows. */
export function rowAfterKey(key: string, current: number, total: number): number | undefined {
  const target = {
    ArrowDown: current + 1,
    ArrowUp: current - 1,
    PageDown: current + 10,
    PageUp: current - 10,
    Home: 0,
    End: total - 1,
  }[key];
  return target === undefined ? undefined : Math.max(0, Math.min(total - 1, target));
}
