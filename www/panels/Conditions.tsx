import type { Judgement } from 'hornbook/playground';
import { capitalised, figure } from '../text/format.ts';

const conditionName = (name: string) => capitalised(name.replace(/^re_/, 're-').replaceAll('_', ' '));

/** While `pending`, only the names show, so that the page does not jump from one verdict to the next. */
export function Conditions({ conditions, pending }: Pick<Judgement, 'conditions'> & { pending: boolean }) {
  return (
    <ul class="conditions" aria-label="Conditions">
      {conditions.map(({ id, name, meaning, covered, failed }) => (
        <li class={failed > 0 && !pending ? 'tone-bad' : 'tone-good'}>
          <b>{id}</b>{' '}
          <span class="condition-text">
            <span class="condition-name">{conditionName(name)}</span>{' '}
            <span class="condition-meaning">{meaning}</span>
          </span>{' '}
          <span class="condition-outcome">
            {!pending && (failed > 0 ? `${figure(failed)} failed` : 'ok')}
          </span>{' '}
          <span class="condition-count">{pending ? '–' : figure(covered)}</span>
        </li>
      ))}
    </ul>
  );
}
