// What "Try it" asks of a program of the manual: the same as the first command after it that names its file.
export interface Trial {
  goal: string;
  /** The command runs its tests. */
  tests: boolean;
  inferences?: number;
  /** The data files that it names, as the page has written them before it. */
  files?: { name: string; text: string }[];
}

/** The value of an option, or else the last of the goals that are piped to the top level and have a named variable. */
const GOAL =
  /(?:--goal|-g|--why|--why-not) (?:'([^']*)'|"([^"]*)"|(\S+))|^\$ printf.*'([^']*\b[A-Z][^']*)\.'.*--interactive/;

const WRITTEN = /^\$ printf '([^']*)' > (\S+)$/gm;

export function trialOf(program: string, page: string): Trial {
  const file = program.slice(2, program.indexOf('\n'));
  const lines = page.slice(page.indexOf(program)).split('\n');
  const command = lines.find((line) => line.startsWith('$ ') && line.split(' ').includes(file)) ?? '';
  const inferences = /--max-inferences (\d+)/.exec(command)?.[1];
  const files = [...page.slice(0, page.indexOf(program)).matchAll(WRITTEN)]
    .map(([, text = '', name = '']) => ({ name, text: text.replaceAll('\\n', '\n') }))
    .filter(({ name }) => program.includes(`'${name}'`));
  return {
    goal: GOAL.exec(command)?.slice(1).find(Boolean) ?? '',
    tests: command.split(' ').includes('--test'),
    ...(inferences && { inferences: Number(inferences) }),
    ...(files.length > 0 && { files }),
  };
}
