// An example, read from the comment that heads its file.
//
// The header ends at the first blank line. Its first line is the title. Then come `Question:`, paragraphs of
// explanation, `Try:` with its `- ` items, `Goal:`, `Files:`, `Tags:` and `Also:`.
import type { Notation, OpenedFile } from 'hornbook/playground';

export interface Example {
  /** As in `#example=NAME`. */
  name: string;
  title: string;
  question: string;
  /** Paragraphs, in which `backticks` enclose code. */
  explanation: string[];
  /** Things to try. With a `goal`, running it is the thing to try. */
  suggestions: { text: string; goal?: string }[];
  tags: string[];
  /** What else its problem or its method is called. Only the search uses these. */
  otherNames: string[];
  notation: Notation;
  /** The file without its header. */
  program: string;
  /** The data that it reads. */
  files: OpenedFile[];
  /** Empty asks the program's own queries, or for its derived facts. */
  goal: string;
}

function paragraphs(header: string): string[] {
  const text = header.replace(/^[#%]* */gm, '');
  const parts = text.split(/\n(?=\n|- |Question:|Try:|Goal:|Files:|Tags:|Also:)/);
  return parts.map((part) => part.trim().replaceAll('\n', ' ')).filter(Boolean);
}

export function readExample(file: string, folder: Record<string, string>): Example {
  const read = (name: string) => (folder[name] ?? '').replaceAll('\r\n', '\n');
  const text = read(file);
  const headerEnd = text.indexOf('\n\n');
  const [title = '', ...rest] = paragraphs(text.slice(0, headerEnd));
  const after = (label: string) =>
    rest.filter((part) => part.startsWith(label)).map((part) => part.slice(label.length).trim());
  return {
    name: file.replace(/\.\w+$/, ''),
    title,
    question: after('Question:').join(' '),
    explanation: rest.filter((part) => !/^(- |Question:|Try:|Goal:|Files:|Tags:|Also:)/.test(part)),
    suggestions: after('- ').map((text) => ({ text, goal: /^`([^`]*)`/.exec(text)?.[1] })),
    tags: after('Tags:').flatMap((tags) => tags.split(', ')),
    otherNames: after('Also:').flatMap((names) => names.split(', ')),
    notation: file.endsWith('.py') ? 'rules' : 'prolog',
    program: text.slice(headerEnd + 2),
    files: after('Files:').flatMap((names) => names.split(', ').map((name) => ({ name, text: read(name) }))),
    goal: after('Goal:').join(' '),
  };
}
