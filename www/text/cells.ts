/** What the first line of a program has, and a row of headings does not. */
const CODE = /^\s|:-|\?-|\w\(|^%|^\/\*|^# /;

/**
 * Whether a pasted text is cells of a spreadsheet: rows of the same width, with tabs between. `html` is the
 * clipboard's other form, which a spreadsheet gives as a table. So do some sites that show code.
 */
export function isCells(text: string, html: string): boolean {
  const [first = '', second = ''] = text.split('\n', 2);
  const tabs = (line: string) => line.split('\t').length - 1;
  if (tabs(first) === 0 || (second.trim() === '' && tabs(second) === 0)) return false;
  const isFromTable = /<table/i.test(html) && !/:-|\)\.|^\s+\w+\(/m.test(`${first}\n${second}`);
  return isFromTable || (tabs(first) === tabs(second) && !CODE.test(first));
}
