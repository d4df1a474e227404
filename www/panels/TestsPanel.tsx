import type { TestBound, TestResult, TestRow, TestStatus, TestSummary } from 'hornbook/playground';
import { tester } from '../engine/connection.ts';
import { showProof } from '../state/prompt.ts';
import { goTo, openDialog } from '../state/screen.ts';
import { explainFailure, isStale, runTests, type Sheet, sheet, stopTests, testing } from '../state/tests.ts';
import { capitalised, figure } from '../text/format.ts';
import { Button } from '../ui/Button.tsx';
import { Code, Prose } from '../ui/Code.tsx';
import { Empty } from '../ui/Empty.tsx';
import { Icon, type IconName } from '../ui/Icon.tsx';
import { Scroller } from '../ui/Scroller.tsx';
import { Problems } from './Problems.tsx';

const ORDER: TestStatus[] = ['failed', 'skipped', 'passed'];
const ICONS: Record<TestStatus, IconName> = { failed: 'close', skipped: 'over', passed: 'check' };
const ADJUSTABLE: ReadonlySet<TestBound | undefined> = new Set(['inferences', 'depth', 'memory'] as const);

function counts({ passed, failed, skipped }: TestSummary): string {
  return `${figure(passed)} passed, ${figure(failed)} failed${skipped > 0 ? `, ${figure(skipped)} skipped` : ''}`;
}

function Contrast({ result: { expected, got, output } }: { result: TestResult }) {
  const values = Object.entries({ Expected: expected, Got: got });
  return (
    <dl class="test-values">
      {values.map(
        ([label, value]) =>
          value !== undefined && (
            <div>
              <dt>{label}</dt>
              <dd>
                <Code text={value} notation="prolog" />
              </dd>
            </div>
          ),
      )}
      {output && (
        <div>
          <dt>Output</dt>
          <dd>
            <pre>{output}</pre>
          </dd>
        </div>
      )}
    </dl>
  );
}

function Row({ row: { result, place } }: { row: TestRow }) {
  const { unit, name, status, message, whyNot, why, bound } = result;
  const line = place && `${place.in === 'file' ? `${place.file}, ` : ''}line ${place.line}`;
  return (
    <li class={`test test-${status}`}>
      <Icon name={ICONS[status]} />
      <div class="test-body">
        <p>
          <span class="visually-hidden">{status}: </span>
          <span class="muted">{unit}:</span>
          <strong>{name}</strong> {result.case && <Code text={result.case} notation="prolog" />}{' '}
          {place && place.in !== 'goal' && !isStale.value ? (
            <button type="button" class="link" onClick={() => goTo(place)}>
              {line}
            </button>
          ) : (
            <span class="muted">{line}</span>
          )}
        </p>
        {message && (
          <p>
            <Prose text={capitalised(message)} />
          </p>
        )}
        {status === 'failed' && <Contrast result={result} />}
      </div>
      <div class="test-actions">
        {whyNot && <Button label="Why not?" hint={whyNot} onClick={() => explainFailure(whyNot)} />}
        {why && <Button label="Why?" hint={why} onClick={() => showProof(why)} />}
        {ADJUSTABLE.has(bound) && (
          <Button look="quiet" label="Set limits" onClick={() => openDialog('limits')} />
        )}
      </div>
    </li>
  );
}

function Rows({ shown: { rows, summary, problems } }: { shown: Sheet }) {
  const unlisted = summary ? summary.passed + summary.failed + summary.skipped - rows.length : 0;
  return (
    <Scroller label="Test results" class={isStale.value ? 'tests tests-stale' : 'tests'}>
      <Problems label="Problems of the tests" problems={problems} />
      <ul>
        {ORDER.flatMap((status) => rows.filter(({ result }) => result.status === status)).map((row) => (
          <Row key={row} row={row} />
        ))}
        {unlisted > 0 && <li class="test muted">and {figure(unlisted)} more</li>}
      </ul>
    </Scroller>
  );
}

function Standing({ shown: { summary, failure } }: { shown: Sheet }) {
  const note = isStale.value
    ? 'The program has changed since.'
    : (failure ?? (testing.value ? (tester.loading ?? 'Running…') : summary?.problem));
  const look = isStale.value || !summary ? '' : summary.failed > 0 ? 'failed' : summary.ok ? 'passed' : '';
  return (
    <>
      {summary && <strong data-standing={look}>{counts(summary)}</strong>}{' '}
      {note && <Prose text={capitalised(note)} />}
    </>
  );
}

export function TestsPanel() {
  const shown = sheet.value;
  return (
    <div class="panel">
      <div class="toolbar">
        <Button
          look={testing.value ? 'outlined' : 'primary'}
          icon={testing.value ? 'stop' : 'play'}
          label={testing.value ? 'Stop tests' : 'Run tests'}
          onClick={testing.value ? stopTests : runTests}
        />
        <p class="tests-standing" role="status" aria-label="Tests run">
          {shown && <Standing shown={shown} />}
        </p>
      </div>
      {shown ? (
        <Rows shown={shown} />
      ) : (
        <Empty title="The tests have not been run">
          <p>A test that fails shows what was expected and what came.</p>
        </Empty>
      )}
    </div>
  );
}
