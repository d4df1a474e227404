import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { bundled } from '../../www/bundle.mjs';

const { trialOf } = await bundled('www/help/trial.ts');

const docs = new URL('../../docs/', import.meta.url);
const programs = readdirSync(docs)
  .filter((name) => name.endsWith('.md'))
  .flatMap((name) => {
    const page = readFileSync(new URL(name, docs), 'utf8');
    const blocks = [...page.matchAll(/^```(?:prolog|python)\n([%#] (\S+\.p[ly])\n.*?)^```/gms)];
    return blocks.map(([, program, file]) => ({
      name: `${name}: ${file}`,
      program,
      trial: trialOf(program, page),
    }));
  });

test('every program of the manual asks something when it is tried', () => {
  assert.ok(programs.length > 30);
  const asksItself = /^(?:%% )?\?- |^:- initialization|^(?:query|implies)\(/m;
  const idle = programs.filter(
    ({ program, trial }) => !trial.goal && !trial.tests && !asksItself.test(program),
  );
  assert.deepEqual(
    idle.map(({ name }) => name),
    [],
  );
});

test('the goal and its limit are those of the first command for the file', () => {
  const trial = (name) => programs.find((program) => program.name === name).trial;
  assert.deepEqual(trial('limits.md: spin.pl'), { goal: 'spin', tests: false, inferences: 100000 });
  assert.equal(trial('explanations.md: expenses.pl').goal, 'pay(c2)');
  assert.equal(trial('top-level.md: pub.pl').goal, 'likes(Who, What)');
  assert.equal(trial('prolog.md: routes.pl').goal, '');
  assert.match(trial('data.md: claims.py').files[0].text, /^Id,Kind,Amount,Day\nc1,meal,/);
  assert.equal(trial('testing.md: week.pl').tests, true);
});
