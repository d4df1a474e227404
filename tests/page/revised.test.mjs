// The verdict on one answer, once the complete check has its say.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundled } from '../../www/bundle.mjs';

const { revised } = await bundled('www/state/revised.ts');

const absent = { kind: 'absent', key: '\\+left(ann)', step: 1 };
const assumed = { kind: 'assumed', key: 'get_time(1.0)', step: 2 };
const commit = { kind: 'commit', key: 'max(3, 1, 3)', step: 3 };
const own = {
  verdict: 'checked_with_obligations',
  steps: 4,
  trusted: 3,
  conditions: [{ id: 'C1' }],
  failures: [],
  obligations: [absent, assumed, commit],
};
const check = { standing: 'confirmed', conditions: [{ id: 'C9' }, { id: 'C10' }], failures: [], settled: [] };

test('with every obligation settled, listed or not, the verdict is checked', () => {
  const { verdict, summary, obligations } = revised({ ...own, trusted: 500 }, { ...check, settlesAll: true });
  assert.deepEqual([verdict, summary, obligations], ['checked', '4 steps, none taken on trust.', []]);
});

test('only what was settled leaves the list', () => {
  const partly = { ...check, standing: 'open', settled: [{ ...absent, step: 40 }] };
  assert.deepEqual(revised(own, partly).obligations, [assumed, commit]);
  const { verdict, summary, conditions } = revised(own, { ...partly, settlesCommits: true });
  assert.deepEqual([verdict, summary], [own.verdict, '4 steps, with 1 obligation taken on trust.']);
  assert.deepEqual(conditions, [{ id: 'C1' }, { id: 'C9' }]);
});

test('a failure of either check stands', () => {
  const failures = [{ condition: 'C10', detail: 'an answer is missing' }];
  const failed = revised(own, { ...check, standing: 'failed', failures });
  assert.deepEqual([failed.verdict, failed.failures], ['failed', failures]);
  assert.equal(revised({ ...own, verdict: 'failed' }, { ...check, settlesAll: true }).verdict, 'failed');
});
