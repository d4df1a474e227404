// A policy over a spreadsheet: loading, deciding and the complete check, at ten times the rows.

import { median, printTable } from '../harness/figures.mjs';
import { HORNBOOK, runMetered, scratchFile } from '../harness/process.mjs';

const CLAIMS_PER_PERSON = 10;
const KINDS = ['meal', 'hotel', 'train', 'taxi', 'flight', 'books', 'course', 'phone'];
const GRADES = ['junior', 'senior', 'manager'];

const csv = (header, count, row) =>
  `${[header, ...Array.from({ length: count }, (_, n) => row(n).join(','))].join('\n')}\n`;
const twoDigits = (value) => String(value).padStart(2, '0');

function writeTables(claims) {
  const people = claims / CLAIMS_PER_PERSON;
  const person = (n) => [
    `p${n}`,
    GRADES[n % 3],
    `p${(n * 7 + 3 * (n % 2)) % people}`,
    n % 41 === 0 ? 'left' : 'active',
  ];
  const claim = (n) => [
    `c${n}`,
    `p${(n * 7) % people}`,
    KINDS[(n + Math.floor(n / people)) % KINDS.length],
    `${(n * 7919) % (n % 19 === 0 ? 997 : 97)}.${twoDigits((n * 31) % 100)}`,
    `2026-${twoDigits(1 + (n % 12))}-${twoDigits(1 + (n % 28))}`,
    n % 23 === 0 ? 'no' : 'yes',
  ];
  const approval = (n) => [`c${2 * n}`, `p${(n * 13) % people}`];
  scratchFile('staff.csv', csv('name,grade,boss,status', people, person));
  scratchFile('claim.csv', csv('id,person,kind,amount,day,receipt', claims, claim));
  scratchFile('approval.csv', csv('claim,approver', claims / 2, approval));
}

const NOTATIONS = {
  prolog: {
    extension: 'pl',
    table: (name) => `:- facts_from('${name}.csv').`,
    rule: ([head, ...body]) => `${head} :- ${body.join(', ')}.`,
    not: (goal) => `\\+ ${goal}`,
  },
  rules: {
    extension: 'py',
    table: (name) => `facts_from('${name}.csv')`,
    rule: ([head, ...body]) => `implied_by(${head}, [${body.join(', ')}])`,
    not: (goal) => `not_(${goal})`,
  },
};

/** All that can be derived is, but for the two helpers that need their arguments given. */
NOTATIONS.forward = {
  ...NOTATIONS.rules,
  rule: ([head, ...body]) =>
    /^(spent_on|claims)\(/.test(head)
      ? NOTATIONS.rules.rule([head, ...body])
      : `implies([${body.join(', ')}], ${head})`,
};

/** Thirty rules, each a head and its goals. */
const policy = ({ not }) => [
  ['approved(C)', 'approval(claim=C, approver=P)', 'staff(name=P, status=active)'],
  ['by_manager(C)', 'approval(claim=C, approver=P)', 'staff(name=P, grade=manager)'],
  ['spent(P, T)', 'staff(name=P)', 'aggregate_all(sum(A), claim(person=P, amount=A), T)'],
  ['spent_on(P, K, T)', 'aggregate_all(sum(A), claim(person=P, kind=K, amount=A), T)'],
  ['claims(P, N)', 'aggregate_all(count, claim(person=P), N)'],
  ...KINDS.map((kind, n) => [
    `breach(C, ${kind})`,
    `claim(id=C, kind=${kind}, amount=A)`,
    `A > ${200 + 80 * n}.50`,
  ]),
  ...GRADES.map((grade, n) => [
    'breach(C, budget)',
    'claim(id=C, person=P)',
    `staff(name=P, grade=${grade})`,
    'spent(P, T)',
    `T > ${1300 + 100 * n}`,
  ]),
  ...['meal', 'taxi', 'phone'].map((kind) => [
    'breach(C, share)',
    `claim(id=C, person=P, kind=${kind})`,
    `spent_on(P, ${kind}, T)`,
    'T > 900',
  ]),
  ['breach(C, receipt)', 'claim(id=C, receipt=no, amount=A)', 'A > 25'],
  ['breach(C, unapproved)', 'claim(id=C, amount=A)', 'A > 150', not('approved(C)')],
  ['breach(C, flight)', 'claim(id=C, kind=flight, amount=A)', 'A > 90', not('by_manager(C)')],
  ['breach(C, own)', 'claim(id=C, person=P)', 'approval(claim=C, approver=P)'],
  ['breach(C, left)', 'claim(id=C, person=P)', 'staff(name=P, status=left)'],
  [
    'breach(C, no_boss)',
    'claim(id=C, person=P)',
    'staff(name=P, boss=B)',
    not('staff(name=B, status=active)'),
  ],
  ['breach(C, stranger)', 'claim(id=C, person=P)', not('staff(name=P)')],
  ['breach(C, late)', 'claim(id=C, day=D)', 'D > date(2026, 12, 20)'],
  ['breach(C, many)', 'claim(id=C, person=P, kind=course)', 'claims(P, N)', 'N > 20'],
  ['decision(C, pay)', 'claim(id=C)', not('breach(C, _)')],
  ['decision(C, refuse(Why))', 'claim(id=C)', 'breach(C, Why)'],
];

function decide(file) {
  const result = runMetered(HORNBOOK, [file, '--goal', 'decision(C, D)', '-c', '--complete', '--json']);
  const { verdict, claims, completeness } = JSON.parse(result.stdout);
  if (verdict !== 'checked' || claims === 0 || !completeness.all) {
    throw new Error(`the decisions are not completely checked: ${verdict}`);
  }
  return result;
}

export function rows({ runs, only }) {
  const small = Number(process.env.ROWS ?? 10_000);
  const chosen = Object.entries(NOTATIONS).filter(([name]) => only?.includes(name) ?? true);
  const lines = chosen.map(([name, notation]) => {
    const text = [
      ...['staff', 'claim', 'approval'].map(notation.table),
      ...policy(notation).map(notation.rule),
    ];
    const file = scratchFile(`policy.${notation.extension}`, `${text.join('\n')}\n`);
    const [few, many] = [small, 10 * small].map((claims) => {
      writeTables(claims);
      const samples = Array.from({ length: runs }, () => decide(file));
      return ['ms', 'megabytes'].map((key) => median(samples.map((sample) => sample[key])));
    });
    return [name, small.toLocaleString('en'), ...few, ...many, many[0] / few[0], many[1] / few[1]];
  });
  printTable(
    ['native', 'claims', 'ms', 'MiB', 'ms at 10x', 'MiB at 10x', 'time growth', 'memory growth'],
    lines,
  );
}
