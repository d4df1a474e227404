// In a file of its own, since it leaves the engine of its process full.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from '../../pkg/index.js';

test('an engine that is full of kept atoms says so, and takes no more', async () => {
  const program = await load(`keep(N) :- format(atom(Key), '~*c~w', [60000000, 97, N]), nb_setval(Key, N).`);
  const outcomes = Array.from({ length: 80 }, (_, index) => {
    try {
      return program.count(`keep(${index})`);
    } catch (error) {
      return error.message;
    }
  });
  assert.equal(outcomes[0], 1);
  assert.match(outcomes.at(-1), /the engine's memory is full/);
  assert.throws(() => program.whyNot('keep(80)'), { kind: 'limit', limit: 'memoryMb' });
});
