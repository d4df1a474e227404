import type { Mark, Picture } from 'hornbook/playground';
import type { Scene } from '../state/stage.ts';
import { capitalised } from '../text/format.ts';
import { Ghosts, Marks } from './Marks.tsx';
import {
  crosses,
  darkSquares,
  gridLines,
  labelled,
  line,
  linesOfAttack,
  middle,
  squares,
  TEXT_SCALE,
} from './shapes.ts';
import { hasWords, WordGrid } from './WordGrid.tsx';

const NAMED_MARKS = 30;
/** On a larger board, checks and rules are finer than the screen and would shimmer. */
const LARGEST_WITH_SQUARES = 110;

/** The accessible name of a picture that shows only some of its marks. */
function describePart({ kind, rows, columns, origin }: Picture, marks: Mark[]): string {
  const places = marks
    .slice(0, NAMED_MARKS)
    .map(({ row, column }) => `row ${row + origin} column ${column + origin}`);
  const more = marks.length > NAMED_MARKS ? `, and ${marks.length - NAMED_MARKS} more` : '';
  const placed = `${kind === 'chessboard' ? 'Queens' : 'Filled'} so far at ${places.join(', ')}${more}.`;
  return `${capitalised(kind)}, ${rows} by ${columns}. ${marks.length > 0 ? placed : 'Nothing is placed yet.'}`;
}

function Coordinates({ picture: { rows, columns, origin }, margin }: { picture: Picture; margin: number }) {
  const side = Math.max(rows, columns);
  return (
    <g class="coordinates" transform={TEXT_SCALE} font-size={margin * 56}>
      {labelled(rows, side, origin).map((row) => (
        <text class="row-number" x={-margin * 36} y={middle(row)}>
          {row + origin}
        </text>
      ))}
      {labelled(columns, side, origin).map((column) => (
        <text x={middle(column)} y={rows * 100 + margin * 62}>
          {column + origin}
        </text>
      ))}
    </g>
  );
}

function Ground({ picture: { kind, rows, columns, box } }: { picture: Picture }) {
  if (Math.max(rows, columns) > LARGEST_WITH_SQUARES)
    return <path class="rules" d={gridLines(rows, columns, 10)} />;
  if (kind === 'chessboard') return <path class="dark-squares" d={darkSquares(rows, columns)} />;
  return (
    <>
      <path class="rules" d={gridLines(rows, columns, 1)} />
      {box && <path class="boxes" d={gridLines(rows, columns, box)} />}
    </>
  );
}

/** `onPick` gets the step that placed a clicked mark. */
export function Board({ scene, onPick }: { scene: Scene; onPick: (step: number) => void }) {
  const { picture, step } = scene;
  const { kind, rows, columns } = picture;
  const side = Math.max(rows, columns, 1);
  const margin = side * 0.062;
  const isPlaced = (mark: Mark) => step === undefined || (mark.step ?? -1) <= step;
  const marks = picture.marks.filter(isPlaced);
  const newest = scene.newest === undefined ? undefined : picture.marks[scene.newest];
  if (hasWords(picture))
    return <WordGrid picture={picture} isPlaced={isPlaced} newest={newest} onPick={onPick} />;
  const attacks = picture.attacks.flatMap(([first, second]) => {
    const [from, to] = [picture.marks[first], picture.marks[second]];
    return from && to && isPlaced(from) && isPlaced(to) ? line(from, to) : [];
  });
  const ruledOut = picture.ruledOut.map((index) => ({
    row: Math.floor(index / columns),
    column: index % columns,
  }));

  const stepAt = (event: MouseEvent) => {
    const toBoard = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    const reach = Math.max(0.5, side / 80);
    return marks.find(
      ({ row, column }) => Math.abs(row + 0.5 - y) <= reach && Math.abs(column + 0.5 - x) <= reach,
    )?.step;
  };

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Shift with an arrow key goes from queen to queen.
    <svg
      class={`board board-${kind}`}
      role="img"
      aria-label={step === undefined ? picture.description : describePart(picture, marks)}
      viewBox={`${-margin} ${-margin * 0.1} ${columns + margin * 1.3} ${rows + margin * 1.1}`}
      onPointerMove={(event) => event.currentTarget.classList.toggle('pointing', stepAt(event) !== undefined)}
      onClick={(event) => {
        const picked = stepAt(event);
        if (picked !== undefined) onPick(picked);
      }}
    >
      <rect class="light-squares" width={columns} height={rows} />
      <Ground picture={picture} />
      {ruledOut.length > 0 && <path class="ruled-out" d={squares(ruledOut)} />}
      {ruledOut.length > 0 && side <= 24 && <path class="ruled-out-crosses" d={crosses(ruledOut)} />}
      {newest && kind === 'chessboard' && (
        <path class="lines-of-attack" d={linesOfAttack(newest, rows, columns)} />
      )}
      {newest && <path class="newest" d={squares([newest])} />}
      {marks.map((mark) => mark.offending && <path class="offending" d={squares([mark])} />)}
      {attacks.length > 0 && <path class="attacks" d={attacks.join('')} />}
      {kind === 'chessboard' && (
        <Ghosts side={side} marks={picture.marks.filter((mark) => !isPlaced(mark))} />
      )}
      <Marks kind={kind} side={side} marks={marks} />
      <rect class="frame" width={columns} height={rows} />
      <Coordinates picture={picture} margin={margin} />
    </svg>
  );
}
