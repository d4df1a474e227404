// The user's own programs, above the examples.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import {
  amendDraft,
  type DraftEntry,
  deleteDraft,
  eraseDraft,
  findDraft,
  listDrafts,
  restoreDraft,
  storagePersists,
  titleOf,
} from '../state/drafts.ts';
import { openDraft } from '../state/navigation.ts';
import { draftId } from '../state/workspace.ts';
import { startOf } from '../storage/large-texts.ts';
import { refusedIds } from '../storage/shelf.ts';
import { counted } from '../text/format.ts';
import { firstLines, UNTITLED } from '../text/titles.ts';
import { Button } from '../ui/Button.tsx';
import { Code } from '../ui/Code.tsx';
import { NameForm } from '../ui/NameForm.tsx';
import { NotationTag } from '../ui/NotationTag.tsx';

const PREVIEW_LINES = 3;

const when = (time: number) =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function matches(draft: DraftEntry, query: string): boolean {
  const names = [draft.main ?? '', ...draft.files.map(({ name }) => name)];
  const text = [titleOf(draft), draft.goal, startOf(draft.program), ...names].join('\n').toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function Summary({ draft }: { draft: DraftEntry }) {
  const lines = firstLines(startOf(draft.program), PREVIEW_LINES);
  const fileCount = draft.files.length > 0 && counted(draft.files.length + 1, 'file');
  return (
    <>
      <span class="card-title">
        <span class="draft-title">{titleOf(draft)}</span> <NotationTag of={draft.notation} />
      </span>{' '}
      <span class="draft-preview" aria-hidden="true">
        {lines.map((line) => (
          <Code text={line.slice(0, 120)} notation={draft.notation} />
        ))}
        {lines.length === 0 && <span class="muted">Empty</span>}
      </span>{' '}
      <code class="draft-goal">{draft.goal}</code>{' '}
      <span class="card-foot">
        {refusedIds().includes(draft.id) && <strong>Not stored · </strong>}
        {[when(draft.savedAt), fileCount].filter(Boolean).join(' · ')}
      </span>
    </>
  );
}

/** A deleted draft keeps its place while the list is open, so that no other slides under the pointer. */
function DraftCard({
  draft,
  isDeleted,
  onDelete,
}: {
  draft: DraftEntry;
  isDeleted: boolean;
  onDelete(): void;
}) {
  const item = useRef<HTMLLIElement>(null);
  const [isNaming, setNaming] = useState(false);
  const hasChanged = useRef(false);
  const title = titleOf(draft);
  // The button that was pressed is gone.
  useLayoutEffect(() => {
    if (hasChanged.current && !isNaming && document.activeElement === document.body)
      item.current?.querySelector('button')?.focus();
    hasChanged.current = true;
  }, [isNaming, isDeleted]);
  const rename = (name: string) => {
    amendDraft(draft.id, { title: name || UNTITLED });
    setNaming(false);
  };
  if (isDeleted) {
    return (
      <li ref={item} class="draft draft-gone">
        <span class="draft-title muted">Deleted: {title}</span>
        <Button icon="undo" label="Bring back" onClick={() => restoreDraft(draft.id)} />
      </li>
    );
  }
  if (isNaming) {
    return (
      <li ref={item} class="draft">
        <div key="naming" class="card">
          <NameForm
            label="Name of the draft"
            action="Rename"
            initial={title}
            onName={rename}
            onCancel={() => setNaming(false)}
          />
          <Summary draft={draft} />
        </div>
      </li>
    );
  }
  return (
    <li ref={item} class="draft">
      <button
        key="card"
        type="button"
        class="card"
        aria-current={draft.id === draftId.value}
        onClick={() => openDraft(draft)}
      >
        <Summary draft={draft} />
      </button>
      <div class="draft-tools">
        <Button
          look="icon"
          icon="pencil"
          label={`Rename the draft ${title}`}
          onClick={() => setNaming(true)}
        />
        <Button look="icon" icon="trash" label={`Delete the draft ${title}`} onClick={onDelete} />
      </div>
    </li>
  );
}

/** The rows move up as they go, so the second half of a double click would fall on another. */
function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

function DeletedDrafts({ drafts }: { drafts: DraftEntry[] }) {
  return (
    <details class="deleted-drafts">
      <summary>Deleted drafts ({drafts.length})</summary>
      <ul class="cards" aria-label="Deleted drafts">
        {drafts.map((draft) => (
          <li key={draft.id} class="card">
            <Summary draft={draft} />
            <div class="deleted-tools">
              <Button icon="undo" label="Restore" onClick={() => restoreDraft(draft.id)} />
              <Button look="quiet" label="Delete for good" onClick={() => eraseDraft(draft.id)} />
            </div>
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Drafts({ query }: { query: string }) {
  const [justDeleted, setJustDeleted] = useState<string[]>([]);
  const remove = (id: string) => {
    deleteDraft(id);
    setJustDeleted([...new Set([...justDeleted, id])]);
  };
  const gone = justDeleted.flatMap((id) => findDraft(id, 'deleted') ?? []);
  const drafts = [...listDrafts(), ...gone]
    .filter((draft) => matches(draft, query))
    .sort((a, b) => b.savedAt - a.savedAt);
  const deleted = listDrafts('deleted').filter((draft) => matches(draft, query));
  if (drafts.length + deleted.length === 0) return null;
  return (
    <div class="drafts" onClickCapture={ignoreRepeatedClick}>
      <h3 class="eyebrow gallery-heading">Your drafts</h3>
      {storagePersists.value !== true && (
        <p class="muted drafts-note">
          Drafts are kept in this browser, which may clear them if you stay away. Save what you cannot lose.
        </p>
      )}
      {drafts.length > 0 && (
        <ul class="cards" aria-label="Your drafts">
          {drafts.map((draft) => (
            <DraftCard
              key={draft.id}
              draft={draft}
              isDeleted={gone.includes(draft)}
              onDelete={() => remove(draft.id)}
            />
          ))}
        </ul>
      )}
      {deleted.length > 0 && <DeletedDrafts drafts={deleted} />}
    </div>
  );
}
