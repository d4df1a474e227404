import type { Binding } from 'hornbook/playground';
import { request } from '../state/request.ts';
import { Code } from '../ui/Code.tsx';

/** A term from the last run, coloured as in the editor. */
export function Term({ text }: { text: string }) {
  return <Code text={text} notation={request.value?.notation ?? 'rules'} />;
}

/** More than any row shows. Drawing the rest of each row would slow scrolling. */
const ROW_LENGTH = 160;

export function RowTerm({ text }: { text: string }) {
  return <Term text={text.length > ROW_LENGTH ? `${text.slice(0, ROW_LENGTH)}…` : text} />;
}

const DOMAIN = /^(?:-?\d+|inf)(?:\.\.|\\\/)/;

/** With `domains`, a value such as `1..3` is what a variable may still become. */
export function Bindings({ bindings, domains }: { bindings: Binding[]; domains?: boolean }) {
  if (bindings.length === 0) return null;
  return (
    <dl class="bindings">
      {bindings.map(({ name, value }) => (
        <div>
          <dt class="token-variable" data-relation={domains && DOMAIN.test(value) ? 'in' : '='}>
            {name}
          </dt>
          <dd>
            <Term text={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
