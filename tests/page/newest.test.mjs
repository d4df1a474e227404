// Questions about a text that is still being typed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { bundled } from '../../www/bundle.mjs';

const { newestOnly } = await bundled('www/engine/newest.ts');

test('behind a slow question, only the newest is asked', async () => {
  const asked = [];
  const ask = newestOnly((text) => {
    asked.push(text);
    return pause(20, text.length);
  });
  const first = ask('a');
  await pause(0);
  assert.deepEqual(await Promise.all([first, ask('ab'), ask('abc')]), [1, undefined, 3]);
  assert.deepEqual(asked, ['a', 'abc']);
});

test('a question that fails does not hold up the next', async () => {
  const ask = newestOnly(async (text) => text.length);
  await assert.rejects(ask(undefined));
  assert.equal(await ask('ab'), 2);
});
