// What the text of each example claims, tried as its reader would.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { bundled } from '../../www/bundle.mjs';
import { checker, countCheck, verdictOn } from './checking.mjs';

const { examples } = await bundled('www/gallery/examples.ts');
const { openPlayground } = await bundled('pkg/src/playground.ts');
const playground = await openPlayground(readFileSync(new URL('../../pkg/hornbook_bg.wasm', import.meta.url)));

const AUTO = { kind: 'auto', transposed: false };
const ALL = Number.POSITIVE_INFINITY;

/** An example as the page runs it, or as it is after one edit. */
class Trial {
  constructor(example) {
    this.example = example;
  }

  edited(from, to) {
    const program = this.example.program.replace(from, to);
    assert.notEqual(program, this.example.program);
    return new Trial({ ...this.example, program });
  }

  /** The goal of the suggestion with these words, so that a claim cannot change without its test. */
  says(words) {
    const { explanation, suggestions, goal } = this.example;
    const claims = [...suggestions, ...explanation.map((text) => ({ text }))];
    const claim = claims.find(({ text }) => text.includes(words));
    assert.ok(claim, `${this.example.name} does not say "${words}"`);
    return claim.goal ?? goal;
  }

  request(goal) {
    const { program, notation, files } = this.example;
    return { program, notation, goal, files, limits: {} };
  }

  run(goal, wanted = ALL) {
    const { value } = playground.run(this.request(goal));
    return Object.assign(value, { progress: value.advance(wanted, ALL) });
  }

  answers = (goal, wanted) => this.run(goal, wanted).answers(0, 1000);
  texts = (goal, wanted) => this.answers(goal, wanted).map(({ text }) => text);
  values = (goal, wanted) => this.answers(goal, wanted).map(({ bindings }) => bindings.at(-1).value);
  whole = (goal) => this.run(goal, 1).answers(0, 1)[0].bindings[0].value;
  count = (goal) => this.run(goal).progress.answers;
  inferences = (goal) => this.run(goal, 1).progress.inferences;
  proof = (goal, answer = 0) => this.run(goal, answer + 1).prove(answer, ALL);
  verdict = (goal) => verdictOn(this.request(goal), this.run(goal, 1));
  whyNot = (goal) => playground.whyNot(this.request(goal), AUTO).value.advance(ALL);

  rows(goal, answer) {
    const proof = this.proof(goal, answer);
    proof.setAllExpanded(true);
    return proof.rows(0, proof.rowCount());
  }

  countCheck(goal) {
    return countCheck(playground, this.request(goal), this.run(goal));
  }

  /** Each move of the Search tab up to the first answer or the end, and the tree then. */
  search(goal) {
    const replay = this.run(goal, 1).replay(AUTO).value;
    const moves = [];
    do moves.push(replay.forward('change', 1, ALL).moment);
    while (!['answer', 'end'].includes(moves.at(-1).port));
    const nodes = replay.tree(10_000);
    const isLeaf = ({ id }) => !nodes.some(({ parent }) => parent === id);
    return { moves, deadEnds: nodes.filter((node) => node.state === 'failed' && isLeaf(node)) };
  }
}

const goals = (rows) => rows.map(({ goal }) => goal).join('\n');
const offenders = ({ picture }) => picture.marks.filter(({ offending }) => offending).length;

const CLAIMS = {
  queens(it) {
    assert.equal(it.count(it.says('has four answers')), 4);
    assert.equal(it.count(it.says('has 92')), 92);
    assert.match(it.whyNot(it.says('which test rejects it')).summary, /stops at `ne\(2, /);
    assert.match(goals(it.rows(it.says('third queen is safe in column 8'))), /^clear\(8, \[5, 1\], 1\)$/m);
  },
  'constraint-queens'(it) {
    assert.equal(it.count(it.says('has ten answers')), 10);
    assert.match(it.whyNot(it.says('which constraint rejects it')).summary, /stops at `4#\\=8-4`/);
    const rows = it.rows(it.says('each constraint is one step')).filter(({ goal }) => goal.includes('#'));
    assert.ok(rows.length > 0 && rows.every(({ expandable }) => !expandable));
    const goal = it.says('compare the two in the Search tab');
    assert.notDeepEqual(it.search(goal).deadEnds, it.edited('[ff]', '[]').search(goal).deadEnds);
  },
  'permutation-queens'(it) {
    const first = new Trial(examples[0]);
    it.says('same boards as the first example, in the same order, but does far more work');
    assert.deepEqual(it.values('queens(7, B)'), first.values('queens(7, B)'));
    assert.ok(it.inferences('queens(8, B)') > 10 * first.inferences('queens(8, B)'));
    assert.ok(it.search(it.says('small enough to watch')).moves.length < 100);
    assert.equal(it.count(it.says('has four answers')), 4);
    assert.equal(offenders(it.whyNot(it.says('which two queens clash'))), 2);
  },
  'binary-queens'(it) {
    const boards = it.values(it.says('four answers, each given once'));
    assert.deepEqual([boards.length, new Set(boards).size], [4, 4]);
    const { rows, columns } = it.run(it.says('1,024 variables')).picture(0, AUTO);
    assert.equal(rows * columns, 1024);
    assert.equal(it.edited('[auto]', '[down]').answers(it.says('`[down]`'), 1).length, 1);
  },
  'search-strategies'(it) {
    assert.equal(it.verdict(it.says('the verdict lists obligations')).verdict, 'checked_with_obligations');
    assert.notEqual(it.countCheck(it.example.goal).standing, 'confirmed');
    assert.equal(JSON.parse(it.values(it.says('gathers all four'))[0]).length, 4);
    assert.ok(it.inferences(it.says('never explores')) < it.inferences(it.says('keeps no boards')) / 5);
  },
  'constant-width'(it) {
    assert.equal(it.values(it.says('the only two'))[0].split('], [').length, 2);
    assert.deepEqual(it.values(it.says('the 92 placements')), ['92']);
    assert.equal(it.count(it.says('the 168 figures')), 168);
    it.says('Remove the three equations');
    const plain = it.edited(/ +Sum #= Y.*?XX\),\n/s, '');
    const [tied, untied] = [it, plain].map((model) => model.run('figure(6, 6, 2, Squares)').progress);
    assert.deepEqual([tied.answers, untied.answers], [2, 2]);
    assert.ok(untied.choices > 2 * tied.choices);
  },
  'figure-construction'(it) {
    const widths = it.answers(it.says('widths 4, 3, 2 and 1')).map(({ bindings }) => bindings[1].value);
    assert.deepEqual(widths, ['4', '3', '2', '1']);
    assert.equal(it.count(it.says('does not for `four`').replace('five', 'four')), 0);
  },
  family(it) {
    const used = it.rows(it.says('rests on another derived fact')).slice(1);
    assert.equal(goals(used.filter(({ kind }) => kind === 'rule')), "sibling('bruno', 'clara')");
    assert.ok(it.count(it.says('some of them only')) < it.count(''));
    assert.match(it.whyNot(it.says('what is missing')).summary, /`parent\(.*not among the facts/);
  },
  'lending-library'(it) {
    assert.equal(it.verdict(it.says('starts as an obligation')).obligations.length, 1);
    assert.equal(it.countCheck(it.says('The checker settles it')).standing, 'confirmed');
    assert.match(it.whyNot(it.says('what bars him')).text, /fine\('otto', 14\)/);
    assert.equal(it.verdict(it.says('nothing to settle')).verdict, 'checked');
    assert.ok(it.edited('Amount, 10', 'Amount, 20').values(it.says('from 10 to 20')).includes("'otto'"));
  },
  'access-policy'(it) {
    assert.equal(goals(it.rows(it.says('two inherited roles'))).match(/^above\(/gm).length, 2);
    assert.match(it.whyNot(it.says('she wrote that invoice')).text, /wrote\('uma', 'invoice_7'\)/);
    assert.match(it.whyNot(it.says('want of a grant')).summary, /stops at `grant\(/);
  },
  expenses(it) {
    const all = it.says('All 6 answers, checked');
    assert.deepEqual([it.count(all), it.countCheck(all).standing], [6, 'confirmed']);
    assert.match(it.whyNot(it.says('for two reasons')).summary, /needs a receipt.*night in a hotel/);
    assert.equal(it.count(it.says('exactly 100.00')), 1);
    assert.ok(16.1 + 48.2 + 35.7 > 100);
    assert.deepEqual(it.values(it.says('each person is to be paid')), ['168', '138.4', '74.9', '100']);
  },
  witnesses(it) {
    const insured = it.says('does not mention the witness, but its proof does');
    assert.doesNotMatch(it.texts(insured).join(), /skolem/);
    assert.match(goals(it.rows(insured)), /skolem/);
    const goal = it.says('watch C8 fail');
    const honest = it.proof(goal).document();
    const forged = honest.replaceAll(/skolem\([^)]*\)/g, "'noor'");
    const { failures } = checker
      .judge(it.request(goal), playground.context(it.request(goal)).value, forged)
      .advance(ALL);
    assert.deepEqual([...new Set(failures.map(({ condition }) => condition))], ['C8']);
  },
  'double-booking'(it) {
    const last = it.count(it.says('Go to the last answer')) - 1;
    assert.match(goals(it.rows('', last)), /^'?false'?$.*booked\('algebra'.*booked\('choir'/ms);
    const moved = it.edited("'hall', 10, 12", "'hall', 12, 14");
    assert.equal(moved.run(it.says('Move the choir to 12 and 14')).progress.ending.kind, 'finished');
  },
  'merge-sort'(it) {
    const shown = goals(it.rows(it.says('which comparison chose its branch')));
    assert.match(shown, /^5=<8$/m);
    assert.match(shown, /^\\\+ ?7=<6$/m);
    assert.match(it.whyNot(it.says('which merge disagrees')).summary, /stops at `merged\(/);
  },
  hanoi(it) {
    assert.equal(it.whole(it.says('31 moves')).match(/move\(/g).length, 31);
    const proof = it.proof(it.says('thousands of steps. Type `moves(9`'));
    assert.ok(proof.steps() > 2000);
    assert.equal(proof.search('moves(9').length, 8);
    assert.equal(it.verdict(it.says('thousands of steps')).verdict, 'checked');
  },
  'map-colouring'(it) {
    const three = it.says('see how far it gets');
    assert.match(it.whyNot(three).text, /colour\(LU, .* fails/);
    it.says('to see every dead end');
    // France clashes in 3 ways, Germany in 6 × 2, and Luxembourg in 6 × 3.
    assert.equal(it.search(three).deadEnds.length, 3 + 12 + 18);
  },
  'river-crossing'(it) {
    const plans = it.values(it.says('a second plan of seven crossings'), 3);
    assert.deepEqual(plans.map((plan) => plan.split(', ').length).join(), '7,7,9');
    assert.match(it.whyNot(it.says('who gets eaten')).summary, /nobody_eaten\(at\(near, far, far, near\)\)/);
  },
  zebra(it) {
    const solved = it.run(it.says('the whole solution'));
    const cells = solved.picture(0, { ...AUTO, kind: 'grid' }).marks.map(({ text }) => text);
    assert.deepEqual([solved.progress.answers, new Set(cells).size], [1, 25]);
    assert.ok(cells.includes('zebra') && cells.includes('water'));
    assert.match(
      it.whyNot(it.says('which clue stops')).summary,
      /stops at `\w+\('Polo is played beside the fox'/,
    );
  },
  sentences(it) {
    assert.equal(it.count(it.says('two parses')), 2);
    assert.match(it.whyNot(it.says('where agreement fails')).summary, /verb_form\(watches, many/);
    assert.match(it.texts(it.says('fills in the gaps'))[0], /\[a, fox, watches, the, fox\]/);
  },
  calculator(it) {
    assert.deepEqual(it.values(it.says('gives 3, not 7')), ['3']);
    assert.match(it.whyNot(it.says('gets stuck')).text, /factor\(First, \[\*, '3'\].* fails/);
  },
  'leap-years'(it) {
    const remarks = (trial) => {
      const sheet = playground.test(trial.request('')).value;
      const batches = [];
      while (!batches.at(-1)?.ended) batches.push(sheet.advance(ALL));
      const results = batches.flatMap(({ rows }) => rows.map(({ result }) => result));
      const remarkable = results.filter(({ status, message }) => status !== 'passed' || message);
      return remarkable.map(({ name, status }) => `${name} ${status}`);
    };
    it.says('One of them fails');
    assert.deepEqual(remarks(it), ['every_fourth_century failed']);
    const rule = 'leap(Year) :- Year mod 400 =:= 0.';
    it.says(rule);
    assert.deepEqual(remarks(it.edited('\n', `\n${rule}\n`)), []);
    assert.match(it.whyNot(it.says('what is wrong with 1900')).summary, /1900 mod 100/);
  },
  ferries(it) {
    const islands = it.values(it.says('gives each island once'));
    assert.deepEqual(islands.sort(), ['harbour', 'holm', 'ness', 'skerry', 'stack']);
    assert.equal(it.run(it.says('the search still ends')).progress.ending.kind, 'finished');
    const untabled = it.edited(/:- table.*/, '');
    assert.equal(untabled.run(it.says('Remove the `table` line')).progress.ending.kind, 'limit');
  },
  'edit-distance'(it) {
    assert.ok(it.inferences(it.says('still immediate')) < 10_000);
    const goal = it.says('several times the inferences');
    assert.ok(it.edited(/:- table.*/, '').inferences(goal) > 3 * it.inferences(goal));
    assert.ok(it.rows(it.says('used twice is proved once')).some(({ repeat }) => repeat));
  },
  sudoku(it) {
    const { moves } = it.search(it.says('step by Moves'));
    const filled = moves.filter(({ port }) => port === 'domain').map(({ picture }) => picture.marks.length);
    assert.ok(new Set(filled).size > 2);
    assert.equal(it.count(it.example.goal), 1);
    assert.ok(
      it.edited('[_, 7, _, 2, _, 4, _, _, 8]', '[_, _, _, _, _, _, _, _, _]').count(it.says('All answers')) >
        1,
    );
    assert.match(
      it.edited('[_, 7, _, 2', '[_, 7, _, 7').whyNot(it.says('already has')).summary,
      /7 occurs twice/,
    );
  },
  'send-more-money'(it) {
    const { moves } = it.search(it.says('watch the domains shrink'));
    const posted = moves.findLast(({ port }) => port === 'domain');
    it.says('settle three of the letters');
    assert.match(
      posted.bindings[0].value + posted.bindings[1].value,
      /^\[9, [A-Z_]+, [A-Z_]+, [A-Z_]+\]\[1, 0, [A-Z_]/,
    );
    assert.match(it.whyNot(it.says('which constraint objects')).summary, /stops at `fd_eq\(/);
  },
  'magic-square'(it) {
    assert.equal(it.count(it.says('has eight answers')), 8);
  },
  knapsack(it) {
    const worths = it.values(it.says('best first')).map(Number);
    assert.deepEqual(
      worths,
      worths.toSorted((first, second) => second - first),
    );
    assert.equal(it.countCheck(it.says('no better one')).standing, 'confirmed');
    assert.match(it.whyNot(it.says('which constraint rules it out')).summary, /stops at `scalar_product\(/);
  },
  workshop(it) {
    it.says('13 hours is the least');
    assert.deepEqual(it.values(it.example.goal), ['13']);
    assert.match(it.countCheck(it.example.goal).best[0].detail, /^It reaches 13,/);
    assert.deepEqual(it.values(it.says('is done sooner'), 1), ['10']);
    const { value: rush } = playground.run(it.request(it.says('Make it 15').replace('4', '15')));
    let progress;
    do progress = rush.advance(1, 0);
    while (!progress.bestSoFar?.canKeep && progress.answers === 0);
    assert.equal(rush.keepBest(ALL).kept.answer, 0);
    it.says('to follow each piece');
    const { chart } = it.run(it.example.goal).picture(0, { ...AUTO, transposed: true });
    assert.deepEqual(chart.lanes, ['desk', 'chair', 'shelf', 'stool']);
  },
  'type-inference'(it) {
    assert.deepEqual(it.values(it.says('ignores its second argument')), ['arrow(_A, arrow(_B, _A))']);
    assert.match(it.whyNot(it.says('no type can contain itself')).summary, /no term can contain itself/);
  },
  fibonacci(it) {
    assert.ok(it.proof(it.says('follow by eye')).steps() < 40);
    assert.ok(it.whole(it.says('over a thousand digits')).length > 1000);
    assert.match(it.whyNot(it.says('where 55 comes out')).summary, /55, 89, 56/);
  },
};

for (const example of examples) {
  test(`what ${example.name} says is true of it`, () => CLAIMS[example.name](new Trial(example)));
}
