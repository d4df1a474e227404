// Draws the manual from Markdown tokens. Text never becomes markup: there is no innerHTML here.

import type { Notation } from 'hornbook/playground';
import type { MarkedToken, Token, Tokens } from 'marked';
import { type ComponentChildren, h } from 'preact';
import { Button } from '../ui/Button.tsx';
import { Code } from '../ui/Code.tsx';

interface Actions {
  /** Whether a link's target is a page of the manual. */
  knows: (href: string) => boolean;
  onFollow: (href: string) => void;
  onTry: (text: string, notation: Notation) => void;
}

const notationOf: Record<string, Notation> = { prolog: 'prolog', python: 'rules' };
const startsWithFileName = /^[%#] \S+\.(pl|py)\n/;

const anchor = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');

/** Shown beside each cell where the table is too narrow for columns. */
const columnName = (heading: Tokens.TableCell | undefined) => heading?.text.replaceAll('`', '') || undefined;

function Block({ text, language, actions }: { text: string; language: string; actions: Actions }) {
  const notation = notationOf[language];
  return (
    <div class="manual-code">
      <pre>{notation ? <Code text={text} notation={notation} /> : <code>{text}</code>}</pre>
      {notation && startsWithFileName.test(text) && (
        <Button icon="play" label="Try it" onClick={() => actions.onTry(`${text}\n`, notation)} />
      )}
    </div>
  );
}

function Link({ href, actions, children }: { href: string; actions: Actions; children: ComponentChildren }) {
  if (href.startsWith('https://')) {
    return (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  }
  if (!actions.knows(href)) return <>{children}</>;
  return (
    <button type="button" class="link" onClick={() => actions.onFollow(href)}>
      {children}
    </button>
  );
}

function draw(token: MarkedToken, actions: Actions): ComponentChildren {
  const all = (tokens: Token[]) => tokens.map((inner) => draw(inner as MarkedToken, actions));
  switch (token.type) {
    case 'heading':
      return h(
        `h${Math.min(6, token.depth + 2)}`,
        { 'data-anchor': anchor(token.text), tabIndex: -1 },
        all(token.tokens),
      );
    case 'paragraph':
      return <p>{all(token.tokens)}</p>;
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, null, all(token.tokens));
    case 'list':
      return h(
        token.ordered ? 'ol' : 'ul',
        null,
        token.items.map((item) => <li>{all(item.tokens)}</li>),
      );
    case 'table':
      return (
        <table>
          <thead>
            <tr>{token.header.map((cell) => h(cell.text ? 'th' : 'td', null, all(cell.tokens)))}</tr>
          </thead>
          <tbody>
            {token.rows.map((row) => (
              <tr>
                {row.map((cell, column) =>
                  h('td', { 'data-column': columnName(token.header[column]) }, all(cell.tokens)),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      );
    case 'code':
      return <Block text={token.text} language={token.lang ?? ''} actions={actions} />;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'link':
      return (
        <Link href={token.href} actions={actions}>
          {all(token.tokens)}
        </Link>
      );
    case 'text':
      return token.tokens ? all(token.tokens) : token.text;
    case 'escape':
      return token.text;
    case 'html':
      // A table's cell has no other way to break a line.
      if (token.text === '<br>') return <br />;
      return token.text.startsWith('<!--') ? null : token.text;
    case 'br':
    case 'hr':
      return h(token.type, null);
    default:
      return null;
  }
}

export function Markdown({ tokens, ...actions }: Actions & { tokens: Token[] }) {
  return <>{tokens.map((token) => draw(token as MarkedToken, actions))}</>;
}
