import type { Mark, Picture } from 'hornbook/playground';
import { middle, QUEEN, squares, TEXT_SCALE } from './shapes.ts';

/** On a larger board a queen is only a few pixels wide, and reads better as a square. */
const LARGEST_WITH_QUEENS = 40;
/** On a larger grid the numbers cannot be read, and are shown as shades. */
export const LARGEST_WITH_TEXT = 40;
const SHADES = 8;

function Queens({ marks }: { marks: Mark[] }) {
  return (
    <g>
      <defs>
        <path id="queen" d={QUEEN} transform="scale(0.01)" />
      </defs>
      {marks.map(({ row, column }) => (
        <use key={`${row} ${column}`} class="queen" href="#queen" x={column} y={row} />
      ))}
    </g>
  );
}

function Cells({ marks }: { marks: Mark[] }) {
  const longest = Math.max(1, ...marks.map(({ text = '' }) => text.length));
  return (
    <g class="cells" transform={TEXT_SCALE} font-size={Math.min(52, 140 / longest)}>
      {marks.map(({ row, column, text = '' }) => (
        <text x={middle(column)} y={middle(row)}>
          {text}
        </text>
      ))}
    </g>
  );
}

function Shades({ marks }: { marks: Mark[] }) {
  const size = (mark: Mark) => Math.abs(Number(mark.text)) || 0;
  const largest = marks.reduce((most, mark) => Math.max(most, size(mark)), 1);
  return (
    <g class="filled">
      {Array.from({ length: SHADES }, (_, index) => {
        const inShade = marks.filter((mark) => Math.ceil((size(mark) / largest) * SHADES) === index + 1);
        return <path opacity={(index + 1) / SHADES} d={squares(inShade)} />;
      })}
    </g>
  );
}

/** Queens that later steps will place. */
export function Ghosts({ side, marks }: { side: number; marks: Mark[] }) {
  if (side > LARGEST_WITH_QUEENS) return null;
  return (
    <g class="ghosts">
      {marks.map(({ row, column }) => (
        <use href="#queen" x={column} y={row} />
      ))}
    </g>
  );
}

export function Marks({ kind, side, marks }: { kind: Picture['kind']; side: number; marks: Mark[] }) {
  if (kind === 'grid') return side <= LARGEST_WITH_TEXT ? <Cells marks={marks} /> : <Shades marks={marks} />;
  if (kind === 'figure') return <path class="filled" d={squares(marks, side <= 40 ? 0.09 : 0)} />;
  if (side <= LARGEST_WITH_QUEENS) return <Queens marks={marks} />;
  return <path class="small-queens" d={squares(marks, Math.min(0, 0.5 - side / 200))} />;
}
