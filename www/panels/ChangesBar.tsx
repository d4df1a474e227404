// What the goals so far have changed, and the way back.
import type { Changes } from 'hornbook/playground';
import { isCurrent, live, turns } from '../state/dialogue.ts';
import { downloadWritten } from '../state/files.ts';
import { notify } from '../state/notices.ts';
import { clearRun } from '../state/run.ts';
import { counted } from '../text/format.ts';
import { Button } from '../ui/Button.tsx';
import { selectGoal } from './focus.ts';

const NAMED_PREDICATES = 3;

function describe({ predicates, syntax, tracing }: Changes): string {
  const named = predicates
    .slice(0, NAMED_PREDICATES)
    .map(({ name, clauses }) => `${name} has ${counted(clauses, 'clause')}`);
  if (predicates.length > NAMED_PREDICATES) named.push(`and ${predicates.length - NAMED_PREDICATES} more`);
  const sentences = [
    named.length > 0 && `The database has changed: ${named.join(', ')}.`,
    syntax && 'Goals have changed how text is read.',
    tracing && 'Tracing is on, until notrace.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function reset(): void {
  if (document.querySelector('.changes-bar :focus-visible')) selectGoal();
  clearRun();
  notify('info', 'The database is as the program has it again.');
}

export function ChangesBar() {
  const changes = live.value?.changes.value;
  const changed = changes ? describe(changes) : '';
  const files = changes?.files ?? [];
  const isEdited = live.value && !isCurrent(live.value.request);
  if (turns.value.length < 2 && !changed && files.length === 0) return null;
  return (
    <div class="changes-bar">
      <p role="status" aria-label="Database">
        {changed && isEdited ? 'The program has changed, so the next goal resets the database.' : changed}
      </p>
      <Button
        look="quiet"
        icon="trash"
        label="Reset"
        hint="Forget these goals, and all that they changed"
        onClick={reset}
      />
      {files.length > 0 && (
        <ul aria-label="Written files">
          {files.map((name) => (
            <li key={name}>
              <Button
                icon="download"
                label={name}
                hint="Download this file"
                onClick={() => downloadWritten(name)}
              />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
