import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { bundled } from '../../www/bundle.mjs';

const { decodeLink, encodeLink, MAX_CONTENT_BYTES, MAX_LINK_BYTES } = await bundled('www/links/link.ts');

const FULL = {
  program: ':- include(facts).\nlikes(zoë, X) :- sweet(X). % ♛ 𝔸\n',
  notation: 'prolog',
  files: [{ name: 'facts.pl', text: 'sweet(fig).\r\n' }],
  goal: 'likes(Who, What)',
  answer: 3,
  view: { kind: 'chessboard', transposed: true },
  step: 51,
  tab: 'proof',
};
const LEAST = {
  program: 'fact(p(1))',
  notation: 'rules',
  files: [],
  goal: '',
  answer: 0,
  view: { kind: 'auto', transposed: false },
  step: undefined,
  tab: undefined,
};

const SAID = { goal: 'read(X)', input: ['a.\n', null], answers: 1, listed: 1, effects: 2, until: 'end' };
const DIALOGUE = { ...LEAST, dialogue: [SAID, { ...SAID, input: [], until: 'stop' }], turn: 0 };

const LIMITS = {
  inferences: undefined,
  depth: 9,
  iterations: undefined,
  memoryMb: 1024,
  rerunSteps: undefined,
};
const SCREEN = {
  ...LEAST,
  title: 'Mine',
  example: 'queens',
  main: 'mine.py',
  step: 3,
  entry: 7,
  expansion: [2, 5],
  find: 'p',
  dialogue: [{ ...SAID, limits: LIMITS, skipped: true }],
  parts: { listing: 'table', event: 4 },
};

const linkOf = (content) => `v1=${deflateSync(content).toString('base64url')}`;

// These have been shared. Add to the file, but never change a line of it.
test('saved links keep opening', async () => {
  const saved = readFileSync(new URL('links.txt', import.meta.url), 'utf8')
    .trim()
    .split(/\s+/);
  assert.deepEqual(await Promise.all(saved.map(decodeLink)), [FULL, LEAST, DIALOGUE, SCREEN]);
});

test('a link opens as it was made', async () => {
  const long = Array.from({ length: 40_000 }, (_, line) => `p(${(line * 7919) ** 2}, '𝔸é').`).join('\n');
  for (const state of [
    FULL,
    LEAST,
    DIALOGUE,
    SCREEN,
    { ...FULL, program: long },
    { ...FULL, program: '\ufeff\0"\\' },
  ]) {
    assert.deepEqual(await decodeLink(await encodeLink(state)), state);
  }
});

test('fields and views from the future are ignored', async () => {
  const future =
    '{"program":"fact(p(1))","notation":"rules","theme":"sepia","view":{"kind":"globe"},"step":null}';
  assert.deepEqual(await decodeLink(linkOf(future)), LEAST);
  await assert.rejects(decodeLink('#v2=anything'), /newer version/);
});

test('the end of a sentence is not part of a link', async () => {
  for (const ending of [').', '%3E', '%22,', '**'])
    assert.deepEqual(await decodeLink(`#${await encodeLink(FULL)}${ending}`), FULL);
});

test('no link ends in `_`, and an older one that Markdown cut there still opens', async () => {
  const states = Array.from({ length: 4000 }, (_, number) => ({
    ...LEAST,
    goal: `p(${(number ** 3).toString(36)})`,
  }));
  const atRisk = states.filter((state) => linkOf(JSON.stringify(state)).endsWith('_')).slice(0, 20);
  assert.ok(atRisk.length > 0);
  for (const state of atRisk) {
    assert.match(await encodeLink(state), /[a-z\d]$/i);
    assert.deepEqual(await decodeLink(linkOf(JSON.stringify(state)).slice(0, -1)), state);
  }
});

test('every truncation is reported', async () => {
  const link = await encodeLink(FULL);
  for (let length = 0; length < link.length; length++) {
    await assert.rejects(decodeLink(link.slice(0, length)), /damaged/, `${length}`);
  }
});

test('no changed character gives another state', async () => {
  const link = await encodeLink(FULL);
  for (let place = 3; place < link.length; place++) {
    for (const character of 'Az_%') {
      await decodeLink(link.slice(0, place) + character + link.slice(place + 1)).then(
        (state) => assert.deepEqual(state, FULL),
        (error) => assert.match(error.message, /damaged/),
      );
    }
  }
});

test('sizes are bounded before and after decompression', async () => {
  await assert.rejects(decodeLink(`v1=${'A'.repeat(MAX_LINK_BYTES)}`), /too large/);
  await assert.rejects(decodeLink(linkOf(' '.repeat(MAX_CONTENT_BYTES + 1))), /too large/);
  await assert.rejects(encodeLink({ ...FULL, program: ' '.repeat(MAX_CONTENT_BYTES) }), /too large/);
});

test('content of any other shape is refused', async () => {
  const changes = [
    { program: 1 },
    { notation: 'lisp' },
    { files: {} },
    { files: [null] },
    { files: [{ name: 'a' }] },
    { goal: [] },
    { answer: -1 },
    { answer: 0.5 },
    { step: '3' },
    { view: null },
    { tab: {} },
    { expansion: [-1] },
    { dialogue: [{ goal: 'p', limits: { depth: 0 } }] },
  ];
  const contents = changes.map((change) => JSON.stringify({ ...FULL, ...change }));
  for (const content of [
    ...contents,
    'null',
    '[]',
    '',
    '['.repeat(100_000),
    Buffer.from([0x22, 0xff, 0x22]),
  ]) {
    await assert.rejects(decodeLink(linkOf(content)), /damaged/, String(content).slice(0, 200));
  }
});
