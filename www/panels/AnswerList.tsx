// biome-ignore-all lint/a11y/useSemanticElements: a table element cannot place its rows freely.
// biome-ignore-all lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active row.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the list handles the keys for its rows.
import type { AnswerRow } from 'hornbook/playground';
import { answer, selectAnswer, selected } from '../state/answer.ts';
import { found, session } from '../state/request.ts';
import { figure } from '../text/format.ts';
import { rowAfterKey, useRows, useWindow } from '../ui/windowing.ts';
import { RowTerm } from './Term.tsx';

const fetchAnswers = async (first: number, count: number) =>
  (await session.value?.answers(first, count)) ?? [];

export const withResidue = ({ text, residue }: AnswerRow): string => [text, ...residue].join(', ');

function cells(row: AnswerRow, names: string[]): string[] {
  if (names.length === 0) return [withResidue(row)];
  return names.map((name) => row.bindings.find((binding) => binding.name === name)?.value ?? '');
}

/** Every answer found, as terms or as a table of bindings. */
export function AnswerList({ asTable }: { asTable: boolean }) {
  const total = found.value;
  const current = selected.value;
  const names = asTable ? (answer.value?.bindings.map(({ name }) => name) ?? []) : [];
  const { scroller, onScroll, height, first, count, offsetOf } = useWindow(total, current, 1);
  const page = useRows(fetchAnswers, first, count, session.value);
  const style = { '--columns': Math.max(1, names.length), '--digits': figure(total).length };
  const move = (event: KeyboardEvent) => {
    const target = rowAfterKey(event.key, current ?? -1, total);
    if (target === undefined) return;
    event.preventDefault();
    selectAnswer(target);
  };
  const isDrawn = current !== undefined && current >= page.first && current < page.first + page.rows.length;
  return (
    <div
      ref={scroller}
      class="answer-list"
      style={style}
      role="grid"
      aria-label="Answers"
      aria-rowcount={total + 1}
      aria-activedescendant={isDrawn ? `answer-${current}` : undefined}
      tabIndex={0}
      onScroll={onScroll}
      onKeyDown={move}
    >
      <div role="row" class="answer-row answer-heading" aria-rowindex={1}>
        {['No.', ...(names.length > 0 ? names : ['Answer'])].map((name) => (
          <span role="columnheader">{name}</span>
        ))}
      </div>
      <div role="rowgroup" class="window" style={{ height: `${height}px` }}>
        {page.rows.map((row, offset) => {
          const index = page.first + offset;
          return (
            <div
              key={index}
              id={`answer-${index}`}
              role="row"
              class="row answer-row"
              style={{ top: `${offsetOf(index)}px` }}
              aria-rowindex={index + 2}
              aria-selected={index === current}
              onClick={() => selectAnswer(index)}
            >
              <span role="rowheader">{figure(index + 1)}</span>
              {cells(row, names).map((text) => (
                <span role="gridcell">
                  <RowTerm text={text} />
                </span>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
