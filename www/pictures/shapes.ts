// Path data in board units: each square is 1 by 1. Many squares make one path, so large boards stay smooth.

export interface Square {
  row: number;
  column: number;
}

/** In a box of 100 by 100: five pearls, the crown, the collar and the base. */
export const QUEEN = [
  ...[
    [17, 32],
    [33, 22],
    [50, 18],
    [67, 22],
    [83, 32],
  ].map(([x, y]) => `M${x} ${y}m-5 0a5 5 0 1 1 10 0a5 5 0 1 1 -10 0`),
  'M29 66 16.5 34l2-1L34.5 52 32 24l2.5-.5L44.5 50 48.8 20h2.4L55.5 50l10-26.5L68 24 65.5 52l16-19 2 1L71 66Q50 60 29 66z',
  'M29.5 69Q50 63 70.5 69L69.5 75Q50 70 30.5 75z',
  'M29.5 78Q50 73 70.5 78L75 84.5Q50 89 25 84.5z',
].join('');

export const squares = (list: Square[], inset = 0): string =>
  list
    .map(
      ({ row, column }) =>
        `M${column + inset} ${row + inset}h${1 - 2 * inset}v${1 - 2 * inset}h${2 * inset - 1}z`,
    )
    .join('');

export const crosses = (list: Square[]): string =>
  list.map(({ row, column }) => `M${column + 0.4} ${row + 0.4}l.2 .2m0 -.2l-.2 .2`).join('');

const upTo = (count: number, step: number) =>
  Array.from({ length: Math.ceil(count / step) }, (_, index) => index * step);

/** Every other row and every other column: filled by the even-odd rule, they leave the dark squares. */
export function darkSquares(rows: number, columns: number): string {
  const across = upTo(rows - 1, 2).map((row) => `M0 ${row + 1}h${columns}v1H0z`);
  return [...across, ...upTo(columns - 1, 2).map((column) => `M${column + 1} 0h1v${rows}h-1z`)].join('');
}

export function gridLines(rows: number, columns: number, every: number): string {
  const across = upTo(rows, every).map((row) => `M0 ${row}h${columns}`);
  return [...across, ...upTo(columns, every).map((column) => `M${column} 0v${rows}`)].join('');
}

export const line = (from: Square, to: Square): string =>
  `M${from.column + 0.5} ${from.row + 0.5}L${to.column + 0.5} ${to.row + 0.5}`;

/** From a queen to the edge, in all eight directions. */
export function linesOfAttack({ row, column }: Square, rows: number, columns: number): string {
  const room = (at: number, size: number, by: number) =>
    by === 0 ? Infinity : by > 0 ? size - at - 0.5 : at + 0.5;
  const directions = [-1, 0, 1].flatMap((down) =>
    [-1, 0, 1].flatMap((right) => (down || right ? { down, right } : [])),
  );
  return directions
    .map(({ down, right }) => {
      const length = Math.min(room(row, rows, down), room(column, columns, right));
      return `M${column + 0.5} ${row + 0.5}l${right * length} ${down * length}`;
    })
    .join('');
}

/** The rows or columns that get a coordinate: all of them, or round numbers. */
export function labelled(count: number, side: number, origin: number): number[] {
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => side / step <= 16) ?? side;
  return upTo(count, 1).filter((index) => (index + origin) % every === 0);
}

/** Text is set in hundredths of a square: browsers round the metrics of a font less than one unit high. */
export const TEXT_SCALE = 'scale(0.01)';
export const middle = (index: number): number => index * 100 + 50;
