// The checker's instance: what it is given, when it starts, and that the engine's memory has no say in a verdict.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { load } from '../../pkg/index.js';
import { inFreshProcess } from './fresh.mjs';

const path = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const COMMAND = process.env.HORNBOOK ?? path('target/ci/hornbook');
const [ENGINE, CHECKER] = [path('pkg/hornbook_bg.wasm'), path('pkg/hornbook-checker_bg.wasm')];

/** Notes the engine's memory, and then the checker's. Node and translated code make other instances. */
const WATCH_MEMORIES = `
  const memories = [];
  const note = ({ exports }) => exports.__wbindgen_malloc && memories.push(exports.memory);
  const { instantiate, Instance } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    note(instance);
    return instance;
  };
  WebAssembly.Instance = new Proxy(Instance, {
    construct(target, args) {
      const instance = new target(...args);
      note(instance);
      return instance;
    },
  });
`;

test('the checker imports only functions, and the engine carries the very same module', () => {
  const bytes = readFileSync(CHECKER);
  const kinds = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).map(({ kind }) => kind);
  assert.deepEqual([...new Set(kinds)], ['function']);
  const [carried] = WebAssembly.Module.customSections(
    new WebAssembly.Module(readFileSync(ENGINE)),
    'hornbook-checker',
  );
  assert.ok(bytes.equals(Buffer.from(carried)));
});

test('the checker starts at the first check, and once', () => {
  const printed = inFreshProcess(`${WATCH_MEMORIES}
    const program = (await hornbook.load('p(1).')).with({ add: { 'p/1': [[2]] } });
    program.count('p(_)');
    const before = memories.length;
    program.prove('p(_)');
    (await hornbook.load('q.')).prove('q');
    console.log(before, new Set(memories).size, memories.length);
  `);
  assert.equal(printed, '1 2 2\n');
});

test('a fact that is overwritten in the engine gives a wrong answer, and never a checked one', () => {
  const printed = inFreshProcess(`${WATCH_MEMORIES}
    const loaded = await hornbook.load('written(1234567890123).', { facts: { 'given/1': [[1234567890123]] } });
    const program = loaded.with({ add: { 'added/1': [[1234567890123]] } });
    const words = new BigInt64Array(memories[0].buffer);
    for (let at = words.indexOf(1234567890123n); at >= 0; at = words.indexOf(1234567890123n, at)) words[at] = 7n;
    for (const goal of ['written(X)', 'given(X)', 'added(X)']) {
      const { answers, verdict } = program.prove(goal).report;
      console.log(answers.join(), verdict);
    }
  `);
  assert.equal(printed, 'written(7) failed\ngiven(7) failed\nadded(7) failed\n');
});

test('checks under way come to their verdicts though all the memory of the engine is overwritten', () => {
  const printed = inFreshProcess(`${WATCH_MEMORIES}
    const program = await hornbook.load('down(0). down(N) :- N > 0, M is N - 1, down(M).');
    const goals = 'down(20000)';
    const { document } = program.prove(goals);
    // Each slice then ends its turn.
    let now = 0;
    performance.now = () => (now += 10);
    const checks = [document, document.replace('down(0)', 'down(-1)')].map((text) => program.checkAsync(text, { goals }));
    new Uint8Array(memories[0].buffer).fill(255);
    console.log((await Promise.all(checks)).map(({ verdict }) => verdict).join());
  `);
  assert.equal(printed, 'checked,failed\n');
});

test('a host that forbids compiling solves, and proves once it is handed the checker', () => {
  const withOptions = (options) =>
    inFreshProcess(`
      import { readFileSync } from 'node:fs';
      const [engine, checker] = ${JSON.stringify([ENGINE, CHECKER])}.map((file) => new WebAssembly.Module(readFileSync(file)));
      const refuse = () => { throw new WebAssembly.CompileError('not allowed here'); };
      WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: refuse });
      await hornbook.init(engine, ${options});
      let program = await hornbook.load('p(0).');
      for (let row = 1; row < 600; row++) program = program.with({ add: { 'p/1': [[row]] } });
      console.log(program.count('p(_)'));
      try { console.log(program.prove('p(599)').report.verdict); } catch (error) { console.log(error.message); }
    `);
  assert.match(withOptions('{}'), /^600\nthe checker could not be compiled here: .* \{ checker \}\n$/);
  assert.equal(withOptions('{ checker }'), '600\nchecked\n');
});

test('init takes the one file as bytes, or as a response of any media type', () => {
  const typed = "new Response(bytes, { headers: { 'Content-Type': 'application/wasm' } })";
  for (const source of ['bytes', 'new Response(bytes)', typed]) {
    const printed = inFreshProcess(`
      const bytes = (await import('node:fs')).readFileSync(${JSON.stringify(ENGINE)});
      await hornbook.init(${source});
      console.log((await hornbook.load('p.')).prove('p').report.verdict);
    `);
    assert.equal(printed, 'checked\n', source);
  }
});

test('the checker has a program as it was when it was loaded', async () => {
  const sources = [{ name: 'rules/main.pl', text: ":- include('part.pl')." }];
  const files = [{ name: 'rules/part.pl', text: 'p(1).' }];
  const rows = [[2]];
  const program = await load(sources, { files, facts: { 'p/1': rows } });
  sources[0].text = files[0].text = 'p(3).';
  rows[0][0] = 3;
  const { verdict, answers, completeness } = program.prove('p(_)', { complete: true }).report;
  assert.deepEqual([verdict, answers, completeness.all], ['checked', ['p(1)', 'p(2)'], true]);
});

test('each of many revisions is checked with its own rows, whichever others were checked or freed', async () => {
  let seed = 1;
  const random = (bound) => {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
  };
  const live = [{ program: await load('q(X) :- p(X).', { facts: { 'p/1': [] } }), rows: [] }];
  for (let turn = 0; turn < 1500; turn++) {
    // The first turns make one line of revisions, longer than may wait for the checker.
    const isLine = turn < 400;
    const { program, rows } = live[isLine ? live.length - 1 : random(live.length)];
    const [added, removed] = [random(12), random(12)];
    live.push({
      program: program.with({ add: { 'p/1': [[added]] }, remove: { 'p/1': [[removed]] } }),
      rows: [...rows.filter((row) => row !== removed), added],
    });
    if (live.length > 8) live.splice(random(live.length - 1), 1)[0].program.free();
    if (isLine || random(10) > 0) continue;
    const chosen = live[random(live.length)];
    const { verdict, answers, completeness } = chosen.program.prove('q(_)', { complete: true }).report;
    assert.deepEqual(
      [verdict, answers, completeness.all],
      ['checked', chosen.rows.map((row) => `q(${row})`), true],
    );
  }
});

test('a program that is freed leaves its checks to finish, and then nothing in the checker', () => {
  const printed = inFreshProcess(`${WATCH_MEMORIES}
    const facts = { 'p/1': Array.from({ length: 20000 }, (_, row) => [row]) };
    const [sizes, verdicts] = [[], new Set()];
    for (let round = 0; round < 12; round++) {
      const loaded = await hornbook.load('', { facts });
      const program = loaded.with({ add: { 'p/1': [[-1]] } });
      const proof = program.proveAsync('between(1, 100000, N), N = 100000, p(-1)');
      loaded.free();
      program.free();
      verdicts.add((await proof).report.verdict);
      sizes.push(memories[1].buffer.byteLength);
    }
    console.log([...verdicts].join(), sizes.at(-1) < 1.5 * sizes[1]);
  `);
  assert.equal(printed, 'checked true\n');
});

test('revisions that were left to the garbage collector do not pile up in the checker', () => {
  const memoryAfter = (leave) =>
    Number(
      inFreshProcess(`${WATCH_MEMORIES}
        (await import('node:v8')).setFlagsFromString('--expose-gc');
        const collect = (await import('node:vm')).runInNewContext('gc');
        const facts = { 'p/1': Array.from({ length: 20000 }, (_, row) => [row]) };
        let program = await hornbook.load('', { facts });
        for (let row = 1; row <= 200; row++) {
          const old = program;
          program = old.with({ add: { 'p/1': [[-row]] } });
          ${leave}
        }
        for (let round = 0; round < 5; round++) {
          collect();
          await new Promise((resolve) => setTimeout(resolve));
        }
        if (program.prove('p(-200)').report.verdict === 'checked') console.log(memories[1].buffer.byteLength);
      `),
    );
  const [freed, left] = [memoryAfter('old.free();'), memoryAfter('')];
  assert.ok(left > 0 && left < 1.5 * freed, `${left} bytes, against ${freed}`);
});

test('a report is the one that the command prints, for a sound proof and for a forged one', async () => {
  for (const [file, goal] of [
    ['tests/api/queens.pl', 'queens(5, Qs)'],
    ['examples/queens.py', 'queens(5, Board)'],
  ]) {
    const program = await load([{ name: file, text: readFileSync(path(file), 'utf8') }]);
    for (const complete of [false, true]) {
      const { document } = program.prove(goal, { complete });
      for (const input of [document, document.replace('[1, 3, 5', '[1, 5, 3')]) {
        const options = [
          path(file),
          '--goal',
          goal,
          '--check-proof',
          '-',
          ...(complete ? ['--complete'] : []),
        ];
        const { text, valid } = program.check(input, { goals: goal, complete });
        assert.equal(text, spawnSync(COMMAND, options, { input, encoding: 'utf8' }).stdout);
        assert.equal(valid, input === document);
      }
    }
  }
});
