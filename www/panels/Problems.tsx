import type { Problem } from 'hornbook/playground';
import { applyFix } from '../state/problems.ts';
import { goTo } from '../state/screen.ts';
import { capitalised, figure, placeName } from '../text/format.ts';
import { Button } from '../ui/Button.tsx';
import { Prose } from '../ui/Code.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Scroller } from '../ui/Scroller.tsx';

const LISTED = 50;

function Item({ problem, fixable }: { problem: Problem; fixable: boolean }) {
  const { severity, message, help, place, fix } = problem;
  return (
    <li class={`problem problem-${severity}`}>
      <Icon name="alert" />
      <div>
        <span class="visually-hidden">{severity}: </span>
        {place && (
          <button type="button" class="link" onClick={() => goTo(place)}>
            {placeName(place)}
          </button>
        )}{' '}
        <Prose text={capitalised(message)} />
        {help && (
          <p class="muted">
            <Prose text={capitalised(help)} />
          </p>
        )}
      </div>
      {fixable && fix && <Button label={fix.label.replaceAll('`', '')} onClick={() => applyFix(fix)} />}
    </li>
  );
}

export function Problems({
  label,
  problems,
  fixable = false,
}: {
  label: string;
  problems: Problem[];
  fixable?: boolean;
}) {
  if (problems.length === 0) return null;
  return (
    <Scroller label={label} class="problems">
      <ul>
        {problems.slice(0, LISTED).map((problem) => (
          <Item problem={problem} fixable={fixable} />
        ))}
        {problems.length > LISTED && (
          <li class="problem muted">and {figure(problems.length - LISTED)} more</li>
        )}
      </ul>
    </Scroller>
  );
}
