// biome-ignore-all lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active row.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the list handles the keys for its rows.
import type { ProofRow } from 'hornbook/playground';
import { actOnRow, current, found, layout, moveRow, proof, toggleRow } from '../state/proof.ts';
import { lookOfStep } from '../state/trust.ts';
import { Icon } from '../ui/Icon.tsx';
import { rowAfterKey, useRows, useWindow } from '../ui/windowing.ts';
import { RowTerm } from './Term.tsx';

/** Deeper than this, the rows in sight shift left together. */
const INDENTED_LEVELS = 14;
const ACTIONS: Record<string, 'in' | 'out' | 'toggle'> = {
  ArrowRight: 'in',
  ArrowLeft: 'out',
  Enter: 'toggle',
  ' ': 'toggle',
};

const fetchRows = async (first: number, count: number) => (await proof.value?.rows(first, count)) ?? [];

function onKeyDown(event: KeyboardEvent): void {
  const { key } = event;
  const action = ACTIONS[key];
  if (action) actOnRow(action);
  else if (rowAfterKey(key, 0, 1) !== undefined)
    moveRow((row) => rowAfterKey(key, row, layout.value.rows) ?? 0);
  else return;
  event.preventDefault();
}

interface RowProps {
  row: ProofRow;
  index: number;
  top: number;
  indent: number;
}

function Row({ row, index, top, indent }: RowProps) {
  const isCurrent = current.value?.row === index;
  const look = lookOfStep(row.step, row.kind);
  // A click on a closed row opens it. An open row closes by its arrow, or by a second click.
  const click = (event: MouseEvent) => {
    const onArrow = event.target instanceof Element && event.target.closest('.twisty');
    if (row.expandable && (onArrow || isCurrent || !row.expanded)) toggleRow(row);
    else moveRow(() => index);
  };
  return (
    <div
      id={`proof-row-${index}`}
      role="treeitem"
      class={`row proof-row step-${look}`}
      style={{ top: `${top}px`, '--indent': indent }}
      data-repeat={row.repeat || undefined}
      data-found={found.value.steps.includes(row.step) || undefined}
      aria-level={row.depth + 1}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-expanded={row.expandable ? row.expanded : undefined}
      aria-selected={isCurrent}
      onClick={click}
    >
      <span class="twisty">
        <Icon name={row.expandable ? 'right' : look === 'obligation' ? 'alert' : 'dot'} />
      </span>
      <RowTerm text={row.goal} />{' '}
      <span class="step-label">{row.repeat ? `see step ${row.step + 1}` : row.label}</span>
    </div>
  );
}

export function ProofRows() {
  const selected = current.value?.row;
  const { scroller, onScroll, height, first, count, offsetOf } = useWindow(layout.value.rows, selected);
  const page = useRows(fetchRows, first, count, layout.value);
  const depths = page.rows.map(({ depth }) => depth);
  const shallowest = Math.min(...depths);
  const deepest = Math.max(...depths);
  const shift = deepest > INDENTED_LEVELS ? shallowest : 0;
  const squeeze = Math.min(1, INDENTED_LEVELS / Math.max(1, deepest - shift));
  const isDrawn =
    selected !== undefined && selected >= page.first && selected < page.first + page.rows.length;
  return (
    <div
      ref={scroller}
      class="proof-rows"
      role="tree"
      aria-label="Proof"
      aria-activedescendant={isDrawn ? `proof-row-${selected}` : undefined}
      tabIndex={0}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      <div role="none" class="window" style={{ height: `${height}px` }}>
        {page.rows.map((row, offset) => {
          const index = page.first + offset;
          return (
            <Row
              key={index}
              row={row}
              index={index}
              top={offsetOf(index)}
              indent={(row.depth - shift) * squeeze}
            />
          );
        })}
      </div>
    </div>
  );
}
