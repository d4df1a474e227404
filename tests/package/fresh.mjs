import { execFileSync } from 'node:child_process';

/** What a script prints in a process of its own, where `hornbook` is the package. */
export function inFreshProcess(script) {
  const imports = `import * as hornbook from '${new URL('../../pkg/index.js', import.meta.url)}';`;
  return execFileSync(process.execPath, ['--input-type=module', '-e', imports + script], {
    encoding: 'utf8',
  });
}
