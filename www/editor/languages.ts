import { HighlightStyle, StreamLanguage, type StreamParser, syntaxHighlighting } from '@codemirror/language';
import { type Tag, tags } from '@lezer/highlight';
import type { Notation } from 'hornbook/playground';
import { readToken, type TokenKind, type TokenState } from '../text/tokens.ts';

const tagOf: Record<Exclude<TokenKind, 'plain'>, Tag> = {
  comment: tags.comment,
  string: tags.string,
  number: tags.number,
  variable: tags.variableName,
  keyword: tags.keyword,
  functor: tags.labelName,
  operator: tags.operator,
};

interface State extends TokenState {
  /** Brackets left open. */
  depth: number;
  /** In Prolog: a clause has begun and not ended. */
  inClause: boolean;
}

function parser(notation: Notation): StreamParser<State> {
  return {
    name: notation,
    tokenTable: Object.fromEntries(Object.entries(tagOf).map(([kind, tag]) => [`hb_${kind}`, tag])),
    languageData: {
      commentTokens: { line: notation === 'prolog' ? '%' : '#' },
      closeBrackets: { brackets: ['(', '[', '{'] },
      indentOnInput: /^\s*[)\]}]$/,
    },
    startState: () => ({ closer: undefined, depth: 0, inClause: false }),
    token(stream, state) {
      const [kind, end] = readToken(notation, stream.string, stream.pos, state);
      stream.pos = end;
      const text = stream.current();
      if (kind === 'comment' || text.trim() === '') return kind === 'comment' ? 'hb_comment' : null;
      state.inClause = notation === 'prolog' && text !== '.';
      if ('([{'.includes(text)) state.depth += 1;
      else if (')]}'.includes(text)) state.depth = Math.max(0, state.depth - 1);
      else if (notation === 'prolog' && text === '.') state.depth = 0;
      return kind === 'plain' ? null : `hb_${kind}`;
    },
    indent(state, after, context) {
      // A rule-language `for` block keeps the indent of the line above.
      if (state.closer || (notation === 'rules' && state.depth === 0 && after === '')) return null;
      const levels = state.depth + Number(state.inClause) - Number(/^[)\]}]/.test(after));
      return Math.max(0, levels) * context.unit;
    },
  };
}

export const languages: Record<Notation, StreamLanguage<State>> = {
  rules: StreamLanguage.define(parser('rules')),
  prolog: StreamLanguage.define(parser('prolog')),
};

export const highlighting = syntaxHighlighting(
  HighlightStyle.define(Object.entries(tagOf).map(([kind, tag]) => ({ tag, class: `token-${kind}` }))),
);
