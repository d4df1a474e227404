// The data file on view, as a table.
import { batch, computed, signal } from '@preact/signals';
import type { DataHandle, DataSummary, Workspace } from 'hornbook/playground';
import { reader } from '../engine/connection.ts';
import { Job, Slot } from '../engine/job.ts';
import { messageOf } from '../text/format.ts';
import { edit, fileOnView, program, workspace } from './workspace.ts';

/** The data files that show as text. */
export const asText = signal<ReadonlySet<string>>(new Set());
export const sheet = new Slot<DataHandle>();
/** What `sheet` was read from, and what came of it. */
export const reading = signal<
  { workspace: Workspace; name: string; summary?: DataSummary; failure?: string } | undefined
>(undefined);

const job = new Job();

/** It is kept, since stepping through a proof turns to a data file and away again all the time. */
export function readTable(name: string): void {
  const from = { workspace: workspace.value, name };
  const known = reading.peek();
  if (known?.summary && known.workspace === from.workspace && known.name === name) return;
  void job.start(
    async (wait) => {
      const started = await wait(reader.playground.data(from.workspace, name));
      if (!started.ok) throw new Error(started.problems[0]?.message);
      const summary = await wait(started.value.summary());
      batch(() => {
        sheet.set(started.value);
        reading.value = { ...from, summary };
      });
    },
    (error) => {
      reading.value = { ...from, failure: messageOf(error) };
    },
  );
}

/** Puts the statement below the comments that head the program. */
export function addToProgram(statement: string): void {
  const head = /^(?:(?:[#%].*\n)+\n)?/.exec(program.value)?.[0] ?? '';
  edit({ program: `${head}${statement}\n${program.value.slice(head.length)}` });
}

export function showAs(name: string, form: 'table' | 'text'): void {
  const others = [...asText.peek()].filter((other) => other !== name);
  asText.value = new Set(form === 'text' ? [...others, name] : others);
}

export const isShownAsText = computed(
  () => fileOnView.value !== undefined && asText.value.has(fileOnView.value),
);

/** For a document that opens: its tables show as such, but perhaps for the file on view. */
export function openAsText(isText: boolean): void {
  asText.value = new Set(isText && fileOnView.value !== undefined ? [fileOnView.value] : []);
}
