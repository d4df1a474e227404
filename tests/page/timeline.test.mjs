import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundled } from '../../www/bundle.mjs';

const { lanesOf, neighbour, ticks, timeText } = await bundled('www/pictures/timeline.ts');

const bar = ([lane, start, end], mark) => ({ lane, name: '', start, end, mark });
const axis = (from, to, width) => ticks({ from, to, bars: [bar([0, from, to])] }, width).times.map(timeText);

test('an axis has round times that fit', () => {
  assert.deepEqual(axis(0, 3, 900), ['0', '1', '2', '3']);
  assert.deepEqual(axis(-7, 12, 200), ['-5', '0', '5', '10']);
  assert.deepEqual(axis(0.1, 0.45, 300), ['0.1', '0.2', '0.3', '0.4']);
  assert.deepEqual(axis(0, 1e12, 300), ['0', '500000000000', '1000000000000']);
  assert.deepEqual(axis(101, 199, 0), ['101']);
});

test('tasks that overlap get rows of their own, and the keys go by time', () => {
  const bars = [
    [0, 4, 6],
    [0, 0, 4],
    [0, 2, 5],
    [2, 0, 1],
    [2, 5, 6],
  ].map(bar);
  const lanes = lanesOf({ lanes: ['a', 'b', 'c'], bars });
  assert.deepEqual(
    lanes.map(({ placed }) => placed.map(({ index, row }) => `${index} in ${row}`)),
    [['1 in 0', '2 in 1', '0 in 0'], [], ['3 in 0', '4 in 0']],
  );
  const keys = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Home', 'End'];
  assert.deepEqual(
    keys.map((key) => neighbour(lanes, lanes[0].placed[2], key)?.index),
    [2, 3, undefined, 4, 1, 4],
  );
});
