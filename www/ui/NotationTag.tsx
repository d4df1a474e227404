import type { Notation } from 'hornbook/playground';

export function NotationTag({ of }: { of: Notation }) {
  return <span class={`tag tag-${of}`}>{of === 'rules' ? 'Rules' : 'Prolog'}</span>;
}
