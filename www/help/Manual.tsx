// Loaded when Help is first opened. The build gathers docs/*.md as the module `manual`.

import pages from 'folder:docs';
import type { Notation } from 'hornbook/playground';
import { Lexer } from 'marked';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { openDocument } from '../state/navigation.ts';
import { Scroller } from '../ui/Scroller.tsx';
import { Markdown } from './Markdown.tsx';

const ORDER = [
  'tutorial',
  'playground',
  'top-level',
  'rules',
  'prolog',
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

function tryProgram(program: string, notation: Notation): void {
  const title = program.slice(2, program.indexOf('\n'));
  openDocument({ title, program, notation, files: [], goal: '' });
}

/** Help opens again where it was left. */
const bookmark = { file: files[0] ?? '', top: 0 };

export default function Manual() {
  const [{ file, anchor }, setTarget] = useState<{ file: string; anchor?: string }>({ file: bookmark.file });
  const article = useRef<HTMLElement>(null);
  const tokens = useMemo(() => Lexer.lex(pages[file] ?? ''), [file]);
  const parse = (href: string) => {
    const [page, anchor] = href.split('#');
    return { file: page || file, anchor };
  };

  useLayoutEffect(() => {
    const frame = article.current?.parentElement;
    if (!frame) return;
    frame.scrollTop = file === bookmark.file ? bookmark.top : 0;
    if (anchor) frame.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`)?.scrollIntoView();
    frame.onscroll = () => Object.assign(bookmark, { top: frame.scrollTop });
    Object.assign(bookmark, { file, top: frame.scrollTop });
  }, [file, anchor]);

  return (
    <div class="manual">
      <nav aria-label="Manual">
        {files.map((name) => (
          <button
            type="button"
            aria-current={name === file && 'page'}
            onClick={() => setTarget({ file: name })}
          >
            {titleOf(name)}
          </button>
        ))}
      </nav>
      <Scroller label={titleOf(file)} class="manual-page">
        <article key={file} ref={article}>
          <Markdown
            tokens={tokens}
            knows={(href) => files.includes(parse(href).file)}
            onFollow={(href) => setTarget(parse(href))}
            onTry={tryProgram}
          />
        </article>
      </Scroller>
    </div>
  );
}
