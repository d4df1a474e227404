// Loaded when Help is first opened. The build gathers docs/*.md as the module `manual`.

import pages from 'folder:docs';
import type { Notation } from 'hornbook/playground';
import { Lexer } from 'marked';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { openDocument } from '../state/navigation.ts';
import { tab } from '../state/screen.ts';
import { runTests } from '../state/tests.ts';
import { Scroller } from '../ui/Scroller.tsx';
import { Markdown } from './Markdown.tsx';
import { trialOf } from './trial.ts';

const ORDER = [
  'tutorial',
  'playground',
  'top-level',
  'rules',
  'prolog',
  'decisions',
  'data',
  'loading',
  'files',
  'constraints',
  'booleans',
  'numbers',
  'proofs',
  'explanations',
  'testing',
  'predicates',
  'limits',
];

const rank = (file: string) => ORDER.indexOf(file.replace('.md', '')) + 1 || ORDER.length + 1;
const files = Object.keys(pages).sort((a, b) => rank(a) - rank(b));
const titleOf = (file: string) => /^# (.*)/m.exec(pages[file] ?? '')?.[1] ?? file;

async function tryProgram(program: string, notation: Notation, page: string): Promise<void> {
  const title = program.slice(2, program.indexOf('\n'));
  const { goal, tests, inferences, files: data = [] } = trialOf(program, page);
  await openDocument({ title, program, notation, files: data, goal }, inferences);
  if (!tests) return;
  tab.value = 'tests';
  runTests();
}

/** Help opens again where it was left. */
const bookmark = { file: files[0] ?? '', top: 0 };

interface Target {
  file: string;
  anchor?: string;
  /** The keyboard stays in the list of pages while it moves through that. */
  takesFocus: boolean;
}

function Contents({ file, onChoose }: { file: string; onChoose: (target: Target) => void }) {
  return (
    <nav aria-label="Manual">
      <select
        class="select"
        aria-label="Page"
        value={file}
        onChange={(event) => onChoose({ file: event.currentTarget.value, takesFocus: false })}
      >
        {files.map((name) => (
          <option value={name}>{titleOf(name)}</option>
        ))}
      </select>
      {files.map((name) => (
        <button
          type="button"
          aria-current={name === file && 'page'}
          onClick={() => onChoose({ file: name, takesFocus: true })}
        >
          {titleOf(name)}
        </button>
      ))}
    </nav>
  );
}

export default function Manual() {
  const [target, setTarget] = useState<Target>({ file: bookmark.file, takesFocus: true });
  const { file, anchor, takesFocus } = target;
  const article = useRef<HTMLElement>(null);
  const tokens = useMemo(() => Lexer.lex(pages[file] ?? ''), [file]);
  const parse = (href: string): Target => {
    const [page, anchor] = href.split('#');
    return { file: page || file, anchor, takesFocus: true };
  };

  useLayoutEffect(() => {
    const frame = article.current?.parentElement;
    if (!frame) return;
    const heading = anchor ? frame.querySelector<HTMLElement>(`[data-anchor="${CSS.escape(anchor)}"]`) : null;
    frame.scrollTop = file === bookmark.file ? bookmark.top : 0;
    heading?.scrollIntoView();
    if (takesFocus) (heading ?? frame).focus({ preventScroll: true });
    frame.onscroll = () => Object.assign(bookmark, { top: frame.scrollTop });
    Object.assign(bookmark, { file, top: frame.scrollTop });
  }, [target]);

  return (
    <div class="manual">
      <Contents file={file} onChoose={setTarget} />
      <Scroller label={titleOf(file)} class="manual-page">
        <article key={file} ref={article}>
          <Markdown
            tokens={tokens}
            knows={(href) => files.includes(parse(href).file)}
            onFollow={(href) => setTarget(parse(href))}
            onTry={(program, notation) => tryProgram(program, notation, pages[file] ?? '')}
          />
        </article>
      </Scroller>
    </div>
  );
}
