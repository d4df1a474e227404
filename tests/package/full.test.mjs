// In a file of its own, since it leaves the engine of its process full.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from '../../pkg/index.js';

test('an engine that is full of kept atoms says so, and takes no more', async () => {
  const program = await load(`
    long(0, a).
    long(N, Atom) :- N > 0, M is N - 1, long(M, Half), atom_concat(Half, Half, Atom).
    keep(N) :- long(25, Atom), atom_concat(N, Atom, Key), nb_setval(Key, N).`);
  const outcomes = Array.from({ length: 150 }, (_, index) => {
    try {
      return program.count(`keep(${index})`);
    } catch (error) {
      return error.message;
    }
  });
  assert.equal(outcomes[0], 1);
  assert.match(outcomes.at(-1), /the engine's memory is full/);
  assert.throws(() => program.whyNot('keep(150)'), { kind: 'limit', limit: 'memoryMb' });
});
