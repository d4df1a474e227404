import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function find(variable, names) {
  const directories = (process.env.PATH ?? '').split(delimiter);
  const onPath = names
    .flatMap((name) => directories.map((directory) => join(directory, name)))
    .find(existsSync);
  const path = process.env[variable] || onPath;
  if (!path) throw new Error(`${names[0]} is not on PATH. Install it, or set ${variable} to its executable.`);
  return path;
}

export const chromiumPath = () => find('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
export const firefoxPath = () => find('FIREFOX', ['firefox', 'firefox-esr']);
