// Splits either notation into coloured tokens. Errors come from the real parser, never from here.
import type { Notation } from 'hornbook/playground';

export type TokenKind =
  'comment' | 'string' | 'number' | 'variable' | 'keyword' | 'functor' | 'operator' | 'plain';

/** Carried from line to line: the text that will close an open comment or docstring. */
export interface TokenState {
  closer: string | undefined;
}

type Rule = readonly [RegExp, TokenKind];

const variable: Rule = [/[\p{Lu}_][\p{L}\p{N}_]*/uy, 'variable'];
const functor: Rule = [/\p{L}[\p{L}\p{N}_]*(?=\()/uy, 'functor'];
const word: Rule = [/\p{L}[\p{L}\p{N}_]*|\s+/uy, 'plain'];
const quoted: Rule = [/f?(?:'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?)/y, 'string'];
const number: Rule = [/0[xob][\da-fA-F_]+|\d[\d_]*r\d[\d_]*|\d[\d_]*(?:\.\d+)?(?:[eE][+-]?\d+)?/y, 'number'];

const rules: Record<Notation, readonly Rule[]> = {
  rules: [
    [/#.*|(?<=^\s*)\/\/.*/y, 'comment'],
    quoted,
    number,
    [
      /(?:facts_from|fact|implied_by|implies|query|contradiction)(?=\()|(?:for|in|from|import)\b(?!\()/y,
      'keyword',
    ],
    variable,
    functor,
    word,
    [/[-+*/%<>=&|^~!]+|\.\.\./y, 'operator'],
  ],
  prolog: [
    [/%.*/y, 'comment'],
    [/0'(?:\\.|''|.)|\d+'[\da-zA-Z]+/y, 'number'],
    quoted,
    [/`[^`]*`?/y, 'string'],
    number,
    [/:-|\?-|-->|!|(?:dynamic|discontiguous|table|initialization|use_module|module)\b/y, 'keyword'],
    [
      /(?:is|mod|rem|div|xor|ins|in)\b(?!\()|\.(?=\S)[-+*/\\^<>=~:.?@#&$]*|[-+*/\\^<>=~:?@#&$][-+*/\\^<>=~:.?@#&$]*|[;|]/y,
      'operator',
    ],
    variable,
    functor,
    word,
  ],
};

const blocks: Record<Notation, readonly (readonly [string, string])[]> = {
  rules: [
    ['"""', '"""'],
    ["'''", "'''"],
  ],
  prolog: [['/*', '*/']],
};

/** The kind of the token that starts at `start`, and where it ends. */
export function readToken(
  notation: Notation,
  line: string,
  start: number,
  state: TokenState,
): [TokenKind, number] {
  const block = state.closer
    ? undefined
    : blocks[notation].find(([opener]) => line.startsWith(opener, start));
  const closer = block?.[1] ?? state.closer;
  if (closer) {
    const end = line.indexOf(closer, start + (block?.[0].length ?? 0));
    state.closer = end < 0 ? closer : undefined;
    return ['comment', end < 0 ? line.length : end + closer.length];
  }
  for (const [pattern, kind] of rules[notation]) {
    pattern.lastIndex = start;
    if (pattern.test(line)) return [kind, pattern.lastIndex];
  }
  return ['plain', start + 1];
}

/** A whole text as runs of one kind. */
export function tokenise(notation: Notation, text: string): [TokenKind, string][] {
  const runs: [TokenKind, string][] = [];
  const state: TokenState = { closer: undefined };
  for (const line of text.split(/(\n)/)) {
    for (let start = 0; start < line.length; ) {
      const [kind, end] = readToken(notation, line, start, state);
      const last = runs.at(-1);
      if (last?.[0] === kind) last[1] += line.slice(start, end);
      else runs.push([kind, line.slice(start, end)]);
      start = end;
    }
  }
  return runs;
}
