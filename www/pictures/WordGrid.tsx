import type { Mark, Picture } from 'hornbook/playground';
import { Scroller } from '../ui/Scroller.tsx';
import { LARGEST_WITH_TEXT } from './Marks.tsx';

/** A square cell holds this many characters before they have to shrink too far. */
const LONGEST_IN_SQUARE = 4;

export const hasWords = ({ kind, rows, columns, marks }: Picture): boolean =>
  kind === 'grid' &&
  Math.max(rows, columns) <= LARGEST_WITH_TEXT &&
  marks.some(({ text = '' }) => text.length > LONGEST_IN_SQUARE);

interface Props {
  picture: Picture;
  isPlaced: (mark: Mark) => boolean;
  newest: Mark | undefined;
  onPick: (step: number) => void;
}

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

/** A grid whose cells are as wide as their text. It scrolls where a drawing would shrink. */
export function WordGrid({ picture: { rows, columns, origin, marks }, isPlaced, newest, onPick }: Props) {
  const byCell = new Map(marks.map((mark) => [mark.row * columns + mark.column, mark]));
  const cell = (mark: Mark | undefined) => {
    if (!mark) return <td />;
    const { step, text } = mark;
    // A word that a later step places keeps its room, so that the columns do not move.
    if (!isPlaced(mark))
      return (
        <td>
          <span class="unplaced">{text}</span>
        </td>
      );
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: Shift with an arrow key goes from cell to cell.
      <td
        class={mark === newest ? 'newest-word' : undefined}
        data-step={step}
        onClick={() => step !== undefined && onPick(step)}
      >
        {text}
      </td>
    );
  };
  return (
    <Scroller label="Grid" class="word-grid">
      <table aria-label={`Grid, ${rows} by ${columns}`}>
        <tbody>
          {upTo(rows).map((row) => (
            <tr>
              <th scope="row">{row + origin}</th>
              {upTo(columns).map((column) => cell(byCell.get(row * columns + column)))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
