// Whether a text speaks of a file, judged without reading it as a program.

export const stem = (name: string): string => name.replace(/\.[^.]*$/, '');

/** Whether a text loads the file of this name. */
export function loads(text: string, name: string): boolean {
  const calls = text.match(
    /\b(?:facts_from|include|consult|ensure_loaded|use_module)\((?!library\()[^)\n]*|^:- *\[.*/gm,
  );
  const words = calls?.flatMap((call) => call.split(/\s*[,[\]()'"/]\s*/));
  return words?.some((word) => word === name || word === stem(name)) ?? false;
}

/** Whether a text has this name in quotes, alone or at the end of a path. */
export function quotes(text: string, name: string): boolean {
  return [`'${name}'`, `"${name}"`, `/${name}'`, `/${name}"`].some((quoted) => text.includes(quoted));
}
