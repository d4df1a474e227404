import type { ComponentChildren } from 'preact';
import { counted, figure } from '../text/format.ts';
import { SearchField } from './SearchField.tsx';

interface Props {
  label: string;
  filter: string;
  onFilter: (filter: string) => void;
  /** How many rows pass the filter, and how many there are. */
  shown: number;
  total: number;
  /** There may be more rows. */
  isOpen?: boolean;
  children?: ComponentChildren;
}

/** The filter above a grid. */
export function GridTools({ label, filter, onFilter, shown, total, isOpen, children }: Props) {
  const all = isOpen ? `${figure(total)} so far` : counted(total, 'row');
  return (
    <div class="grid-tools">
      <SearchField label={label} value={filter} onInput={onFilter} onEnter={() => undefined} />
      <span role="status">{filter.trim() ? `${figure(shown)} of ${all}` : all}</span>
      {children}
    </div>
  );
}
