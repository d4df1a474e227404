// A data file, as the table that the program reads or as its text.
import type { DataSummary } from 'hornbook/playground';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { isEngineUnavailable, reader } from '../engine/connection.ts';
import { addToProgram, asText, reading, readTable, sheet, showAs } from '../state/data-file.ts';
import { shownFile } from '../state/tabs.ts';
import { notation, workspace } from '../state/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { Code } from '../ui/Code.tsx';
import { Empty } from '../ui/Empty.tsx';
import { Segmented } from '../ui/Segmented.tsx';
import { DataTable } from './DataTable.tsx';
import { Problems } from './Problems.tsx';

const FORMS = [
  ['table', 'Rows'],
  ['text', 'Text'],
] as const;

function Use({ summary: { isRead, goal, statement } }: { summary: DataSummary }) {
  if (!isRead) {
    return (
      <>
        <span>The program does not read this table yet.</span>
        <Button label="Read it as facts" hint={`Adds ${statement}`} onClick={() => addToProgram(statement)} />
      </>
    );
  }
  return goal ? (
    <span>
      Each row is a fact: <Code text={goal} notation={notation.value} />
    </span>
  ) : null;
}

/** Its child is the editor of the file's text. */
export function DataFile({ name, children }: { name: string; children: ComponentChildren }) {
  const isEmpty = !/\S/.test(shownFile.value.text);
  const form = isEmpty || asText.value.has(name) ? 'text' : 'table';
  // The first key typed into an empty file must not take the editor away.
  useLayoutEffect(() => (isEmpty ? showAs(name, 'text') : undefined), [isEmpty]);
  useLayoutEffect(
    () => (form === 'table' ? readTable(name) : undefined),
    [form, workspace.value, isEngineUnavailable.value],
  );
  const isCurrent =
    form === 'table' && reading.value?.name === name && reading.value.workspace === workspace.value;
  const { summary, failure } = (isCurrent && reading.value) || {};
  return (
    <>
      <div class="data-bar">
        <Segmented label="Show as" options={FORMS} value={form} onChange={(chosen) => showAs(name, chosen)} />
        <p class="data-use">
          {isEmpty && 'Copy cells in a spreadsheet, with their headings, and paste them here.'}
          {summary && <Use summary={summary} />}
        </p>
      </div>
      {form === 'text' && children}
      {form === 'table' && !summary && <Empty title={failure ?? reader.loading ?? 'Reading the table…'} />}
      {summary && sheet.value && <DataTable name={name} table={sheet.value} summary={summary} />}
      {/* Those of a table that the program reads are among the program's. */}
      {summary && !summary.isRead && <Problems label={`Problems of ${name}`} problems={summary.problems} />}
    </>
  );
}
