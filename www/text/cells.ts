/** What a program has, and headings do not. */
const PROLOG = /:-|\?-|\)\./;
/** What headings seldom have. */
const LIKE_CODE = /^\s|\w\(|^%|^\/\*|^# /;

/**
 * Whether a pasted text is cells of a spreadsheet: rows of the same width, with tabs between. `html` is the
 * clipboard's other form, which a spreadsheet gives as a table. So do some sites that show code.
 */
export function isCells(text: string, html: string): boolean {
  const [first = '', second = ''] = text.split('\n', 2);
  const tabs = (line: string) => line.split('\t').length - 1;
  const isOnlyIndented = !/\S *\t/.test(first) && !/\S *\t/.test(second);
  if (tabs(first) === 0 || tabs(second) === 0 || isOnlyIndented || PROLOG.test(first)) return false;
  return /<table/i.test(html) || (tabs(first) === tabs(second) && !LIKE_CODE.test(first));
}
