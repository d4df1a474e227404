import type { Notation } from 'hornbook/playground';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Example } from '../gallery/example.ts';
import { examples } from '../gallery/examples.ts';
import { findExamples } from '../gallery/matching.ts';
import { type Draft, listDrafts, writeDraft } from '../state/drafts.ts';
import { discardDraft, openDocument, openDraft, openExample } from '../state/navigation.ts';
import { closeDialog } from '../state/screen.ts';
import { draftId, example, notation, save } from '../state/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { Prose } from '../ui/Code.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Empty } from '../ui/Empty.tsx';
import { SearchField } from '../ui/SearchField.tsx';

const when = (time: number) =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function NotationTag({ of }: { of: Notation }) {
  return <span class={`tag tag-${of}`}>{of === 'rules' ? 'Rules' : 'Prolog'}</span>;
}

function ExampleCard({ item }: { item: Example }) {
  const isOpen = item === example.value && !draftId.value;
  return (
    <li>
      <button type="button" class="card" aria-current={isOpen} onClick={() => openExample(item)}>
        <span class="card-title">
          {item.title} <NotationTag of={item.notation} />
        </span>{' '}
        <span class="card-text">
          <Prose text={item.question} />
        </span>{' '}
        <span class="card-foot">{item.tags.join(' · ')}</span>
      </button>
    </li>
  );
}

function DraftCard({ draft, onDelete }: { draft: Draft; onDelete: () => void }) {
  return (
    <li class="draft">
      <button
        type="button"
        class="card"
        aria-current={draft.id === draftId.value}
        onClick={() => openDraft(draft)}
      >
        <span class="card-title">
          {draft.title} <NotationTag of={draft.notation} />
        </span>{' '}
        <code class="card-text">{draft.goal || draft.program.trim().slice(0, 80)}</code>{' '}
        <span class="card-foot">{when(draft.savedAt)}</span>
      </button>
      <Button look="icon" icon="trash" label={`Delete the draft ${draft.title}`} onClick={onDelete} />
    </li>
  );
}

function Drafts({ drafts }: { drafts: Draft[] }) {
  const [deleted, setDeleted] = useState<Draft>();
  const remove = (draft: Draft) => {
    discardDraft(draft);
    setDeleted(draft);
  };
  const restore = (draft: Draft) => {
    writeDraft(draft);
    setDeleted(undefined);
  };
  if (drafts.length === 0 && !deleted) return null;
  return (
    <>
      <div class="gallery-heading">
        <h3 class="eyebrow">Your drafts</h3>
        {deleted && (
          <Button look="quiet" label={`Bring back ${deleted.title}`} onClick={() => restore(deleted)} />
        )}
      </div>
      <ul class="cards" aria-label="Your drafts">
        {drafts.map((draft) => (
          <DraftCard key={draft.id} draft={draft} onDelete={() => remove(draft)} />
        ))}
      </ul>
    </>
  );
}

export function Gallery() {
  const [query, setQuery] = useState('');
  useLayoutEffect(save, []);
  const words = query.toLowerCase().split(/\s+/);
  const matches = (...texts: string[]) =>
    words.every((word) => texts.some((text) => text.toLowerCase().includes(word)));
  const drafts = listDrafts().filter(({ title, goal, program }) => matches(title, goal, program));
  const shown = findExamples(examples, query);
  const startEmpty = () =>
    openDocument({ title: 'Untitled', program: '', notation: notation.value, files: [], goal: '' });
  const tools = (
    <>
      <SearchField
        label="Search examples"
        value={query}
        onInput={setQuery}
        onEnter={() => shown[0] && openExample(shown[0])}
      />
      <Button icon="plus" label="New program" onClick={startEmpty} />
    </>
  );
  return (
    <Dialog title="Examples" size="large" tools={tools} onClose={closeDialog}>
      <div class="gallery">
        <Drafts drafts={drafts} />
        {drafts.length > 0 && shown.length > 0 && <h3 class="eyebrow gallery-heading">Examples</h3>}
        <ul class="cards" aria-label="Examples">
          {shown.map((item) => (
            <ExampleCard key={item.name} item={item} />
          ))}
        </ul>
        {shown.length === 0 && <Empty title="No example matches" />}
      </div>
    </Dialog>
  );
}
