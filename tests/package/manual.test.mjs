// Runs the JavaScript in the manual and in the package's README: each `js` block that starts with a file name, against the console
// block after it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const page = ['docs/javascript.md', 'pkg/README.md'].map(read).join('\n');
const examples = [...page.matchAll(/```js\n\/\/ (\S+)\n(.*?)```\n\n```console\n\$ node \1\n(.*?)```/gs)];

test('every example has its output', () => {
  assert.ok(examples.length > 0);
  assert.equal(examples.length, page.match(/^\$ node /gm).length);
});

for (const [, name, input, output] of examples) {
  test(name, () => {
    // Inside the package's folder, its name resolves to itself.
    const cwd = new URL('../../pkg', import.meta.url);
    assert.equal(
      execFileSync(process.execPath, ['--input-type=module'], { input, cwd, encoding: 'utf8' }),
      output,
    );
  });
}
