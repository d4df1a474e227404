import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from '../../pkg/index.js';

const program = await load(`
:- dynamic likes/2.
:- initialization(writeln(hello)).
likes(mary, wine).
spin :- spin.
`);
const drinks = (asked) => [...asked.query('likes(_, What)')].map(({ bindings }) => bindings.What);

test('a session keeps what its goals change, and nothing else sees that', () => {
  const [session, other] = [program.session(), program.session()];
  assert.ok(session.solveOnce('assertz(likes(john, beer))'));
  assert.deepEqual(drinks(session), ['wine', 'beer']);
  assert.equal(session.count('likes(_, _)'), 2);
  assert.deepEqual([drinks(program), drinks(other)], [['wine'], ['wine']]);
  session.reset();
  assert.deepEqual(drinks(session), ['wine']);
});

test('the startup goals run once, and each goal has its own input and output', () => {
  const session = program.session();
  const heard = [[], []];
  const ask = (input, turn) =>
    session.solveOnce('read(X), write(X)', { input, onOutput: (text) => heard[turn].push(text) });
  assert.deepEqual([ask('a. b.', 0).bindings.X, ask('c.', 1).bindings.X], ['a', 'c']);
  assert.deepEqual(
    heard.map((pieces) => pieces.join('')),
    ['hello\na', 'c'],
  );
});

test('an error, a limit or a halt ends only its goal', async () => {
  const session = program.session();
  session.solveOnce('assertz(likes(john, beer))');
  assert.throws(() => session.solveOnce('foo('), { kind: 'invalid' });
  assert.throws(() => session.solveOnce('throw(up)'), /up/);
  assert.throws(() => session.solveOnce('spin', { limits: { inferences: 1000 } }), { limit: 'inferences' });
  assert.throws(() => session.solveOnce('spin', { limits: { timeoutMs: 20 } }), { limit: 'timeoutMs' });
  await assert.rejects(session.countAsync('spin', { signal: AbortSignal.timeout(20) }), {
    name: 'TimeoutError',
  });
  assert.equal(session.solveOnce('halt'), undefined);
  assert.equal(session.count('likes(_, _)', { limits: { inferences: 1000 } }), 2);
});

test('a goal that was left says so, and gives no answer of the next', () => {
  const session = program.session();
  const earlier = session.query('member(X, [1, 2, 3])');
  assert.equal(earlier.next().value.bindings.X, 1);
  const later = session.query('member(Y, [a, b])');
  assert.equal(later.next().value.bindings.Y, 'a');
  assert.throws(() => earlier.next(), /was left/);
  assert.equal(later.next().value.bindings.Y, 'b');
  session.free();
  assert.throws(() => session.solveOnce('true'), /freed/);
});
