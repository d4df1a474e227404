import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundled } from '../../www/bundle.mjs';

const { isCells } = await bundled('www/text/cells.ts');

const TABLE = '<table><tr><td>…</td></tr></table>';

test('rows with tabs between are cells', () => {
  assert.ok(isCells('Name\tAmount (EUR)\r\nAnn\t16,10\r\n', ''));
  assert.ok(isCells('Staff list\t\n\t\nName\tAge\n', ''));
  assert.ok(isCells('\tTotal(EUR)\nAnn\t16\n', TABLE));
});

test('a program with tabs is not, even from a site that lays code out as a table', () => {
  for (const html of ['', TABLE]) {
    assert.ok(!isCells('p(a).\t% first\np(b).\t% second\n', html));
    assert.ok(!isCells('\tfact(p(1))\n\tfact(p(2))\n', html));
    assert.ok(!isCells('p :-\tq,\n\tr.\n', html));
    assert.ok(!isCells('one\tline\n', html));
    assert.ok(!isCells('no tabs\nat all\n', html));
  }
});
