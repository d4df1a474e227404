import { useLayoutEffect, useState } from 'preact/hooks';
import type { Example } from '../gallery/example.ts';
import { examples } from '../gallery/examples.ts';
import { findExamples } from '../gallery/matching.ts';
import { openExample } from '../state/navigation.ts';
import { startNewProgram } from '../state/new-program.ts';
import { closeDialog } from '../state/screen.ts';
import { draftId, example, save } from '../state/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { Prose } from '../ui/Code.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Empty } from '../ui/Empty.tsx';
import { NotationTag } from '../ui/NotationTag.tsx';
import { SearchField } from '../ui/SearchField.tsx';
import { Drafts } from './Drafts.tsx';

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

export function Gallery() {
  const [query, setQuery] = useState('');
  useLayoutEffect(save, []);
  const shown = findExamples(examples, query);
  const tools = (
    <>
      <SearchField
        label="Search examples"
        value={query}
        onInput={setQuery}
        onEnter={() => shown[0] && openExample(shown[0])}
      />
      <Button icon="plus" label="New program" onClick={startNewProgram} />
    </>
  );
  return (
    <Dialog title="Examples" size="large" tools={tools} onClose={closeDialog}>
      <div class="gallery">
        <Drafts query={query} />
        {shown.length > 0 && <h3 class="eyebrow gallery-heading examples-heading">Examples</h3>}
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
