// A worker that begins with the starters gives what the whole modules give, wherever it moves to those.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { bundled, NO_FINALIZERS } from '../../www/bundle.mjs';

const ALL = Number.POSITIVE_INFINITY;
const VIEW = { kind: 'auto', transposed: false };

const { examples } = await bundled('www/gallery/examples.ts');
const { STARTER_EXAMPLES } = await bundled('www/starter/choice.ts');
const { Instance } = await bundled('www/engine/instance.ts');
const { rehearse } = await bundled('www/starter/rehearsal.ts', NO_FINALIZERS);
const engine = await bundled('pkg/src/playground.ts', NO_FINALIZERS);
const checker = await bundled('pkg/src/page-checker.ts', NO_FINALIZERS);

const compiled = (name) =>
  new WebAssembly.Module(readFileSync(new URL(`../../www/generated/${name}.wasm`, import.meta.url)));
const wholes = { engine: compiled('engine'), checker: compiled('checker') };
const starters = { engine: compiled('engine-starter'), checker: compiled('checker-starter') };

/** `moveAt` is the call before which the whole module arrives unasked. At 0 there is no starter. */
function worker(name, moveAt) {
  const glue = name === 'engine' ? engine.ENGINE_GLUE : checker;
  let calls = 0;
  const own = {
    demands: 0,
    perform(call) {
      if (++calls === moveAt) own.instance.moveTo(wholes[name]);
      return own.instance.perform(call);
    },
  };
  const fetchWhole = async () => {
    own.demands += 1;
    return wholes[name];
  };
  own.instance =
    moveAt === 0 ? new Instance(glue, wholes[name]) : new Instance(glue, starters[name], fetchWhole);
  return own;
}

/** All that the page would show of an example's first answer. */
async function visit({ program, notation, files, goal }, moveAt) {
  const request = { main: 'example', program, notation, files, goal, limits: { memoryMb: 1024 } };
  const [runner, judge] = [worker('engine', moveAt), worker('checker', moveAt)];
  const playground = await runner.perform(() => new engine.PlaygroundHandle());
  const { value: run } = await runner.perform(() => playground.run(request));
  const progress = await runner.perform(() => run.reach(1, 0, ALL));
  const [row] = await runner.perform(() => run.answers(0, 1));
  const proof = await runner.perform(() => run.prove(0, ALL));
  const picture = await runner.perform(() => proof.picture(VIEW));
  const document = await runner.perform(() => proof.document());
  const context = await runner.perform(() => proof.context());
  const root = await judge.perform(() => new checker.CheckerHandle());
  const check = await judge.perform(() => root.judge(request, context, document, row));
  let verdict;
  while (!verdict) verdict = await judge.perform(() => check.advance(0));
  return { shown: { progress, row, picture, document, verdict }, demands: [runner.demands, judge.demands] };
}

test('visits that the build did not rehearse need no more than the starters', () => {
  for (let seed = 10_000; seed < 10_020; seed += 1) rehearse(starters, seed);
});

test('the whole modules can arrive between any two calls', async () => {
  const expected = await visit(examples[0], 0);
  for (let moveAt = 1; moveAt <= 9; moveAt += 1) assert.deepEqual(await visit(examples[0], moveAt), expected);
});

test('a call that a starter cannot finish is made again on the whole module', async () => {
  const demanded = [0, 0];
  for (const example of examples) {
    const [expected, { shown, demands }] = [await visit(example, 0), await visit(example, ALL)];
    assert.deepEqual(shown, expected.shown, example.name);
    assert.ok(Math.max(...demands) <= (STARTER_EXAMPLES.includes(example.name) ? 0 : 1), example.name);
    for (const [index, count] of demands.entries()) demanded[index] += count;
  }
  assert.ok(Math.min(...demanded) > 0);
});

test('what is freed on a starter is freed once the whole module has come', async () => {
  const runner = worker('engine', ALL);
  const playground = await runner.perform(() => new engine.PlaygroundHandle());
  runner.instance.free(playground);
  runner.instance.moveTo(wholes.engine);
  assert.throws(() => playground.recognise('', 'p.'), /null pointer/);
});

test('a large memory is not copied for each call, but moved', async () => {
  let exports;
  let demands = 0;
  const glue = { restart: (module) => (exports = checker.restart(module)) };
  const instance = new Instance(glue, starters.checker, async () => {
    demands += 1;
    return wholes.checker;
  });
  const size = 40 * 2 ** 20;
  const lastByte = (address) => new Uint8Array(exports.memory.buffer, address + size - 1, 1);
  const address = await instance.perform(() => exports.__wbindgen_malloc(size, 1));
  lastByte(address).set([7]);
  assert.deepEqual([await instance.perform(() => lastByte(address)[0]), demands], [7, 1]);
});

test('nothing is translated on a starter, and hot code is after it', async () => {
  const { program, notation } = examples[0];
  const request = { main: 'example', program, notation, files: [], goal: 'queens(10, C)', limits: {} };
  // The whole module stands in for a starter that has all that the goal needs.
  const instance = new Instance(engine.ENGINE_GLUE, wholes.engine, assert.fail);
  const playground = await instance.perform(() => new engine.PlaygroundHandle());
  const { value: run } = await instance.perform(() => playground.run(request));
  await instance.perform(() => run.advance(300, ALL));
  assert.equal(engine.translatedModules(), 0);
  instance.moveTo(wholes.engine);
  assert.equal((await instance.perform(() => run.advance(ALL, ALL))).answers, 724);
  assert.ok(engine.translatedModules() > 0);
});
