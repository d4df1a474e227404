// Seeded random programs that between them use every instruction, on operands of every kind.

const SMALLEST = -(2n ** 60n);
const EDGES = [
  SMALLEST,
  SMALLEST + 1n,
  -SMALLEST - 1n,
  -SMALLEST,
  2n ** 59n,
  2n ** 53n + 1n,
  2n ** 31n,
  -(2n ** 30n),
];
const FLOATS = ['0.0', '-0.0', '1.5', '-2.0', '3.0', '1.0e308'];
const FUNCTIONS = ['+', '+', '-', '-', '*', '//', 'mod', 'rem', 'div', '/', '>>', '<<', '/\\', '\\/', 'xor'];
const COMPARISONS = ['<', '=<', '>', '>=', '=:=', '=\\='];
const TERM_TESTS = ['==', '\\==', '\\=', '@<', '@>='];
const TYPE_TESTS = ['var', 'nonvar', 'atom', 'integer', 'number', 'atomic', 'compound', 'float'];
const PREDICATES = 4;

/** A program whose `main(X)` calls each predicate often, first with one kind of data and then with others. */
export function randomProgram(seed) {
  let state = seed * 2654435761 + 1;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % count;
  };
  const pick = (items) => items[below(items.length)];
  const several = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const oneOf = (...makers) => pick(makers)();

  const variable = () => pick(['A', 'A', 'B', 'B', 'C', 'C', 'D', 'E']);
  const small = () => `${below(7) - 2}`;
  const number = () =>
    `(${oneOf(
      small,
      small,
      small,
      small,
      () => pick(EDGES),
      () => pick(FLOATS),
    )})`;
  const constant = () => oneOf(small, number, () => pick(['a', 'b', '[]', '[]', '"s"']));
  const term = (depth, leaf = variable) =>
    oneOf(
      leaf,
      leaf,
      leaf,
      constant,
      () => (depth ? `[${term(depth - 1, leaf)}|${term(depth - 1, leaf)}]` : leaf()),
      () => (depth ? `${pick(['f', 'g'])}(${several(1 + below(3), () => term(depth - 1, leaf))})` : '_'),
    );
  const expression = (depth) =>
    depth === 0
      ? oneOf(variable, variable, () => pick(['A', 'B']), number)
      : oneOf(
          () => expression(0),
          () => `(${expression(depth - 1)} ${pick(FUNCTIONS.slice(0, 10))} ${expression(depth - 1)})`,
          // A shift by a huge count would only test the limit on memory.
          () => `(${expression(depth - 1)} ${pick(FUNCTIONS)} (${pick([small(), small(), 59, 61, 64])}))`,
          () => `${pick(['min', 'max'])}(${expression(0)}, ${expression(0)})`,
          () => `${pick(['abs', '-'])}(${expression(depth - 1)})`,
        );
  // Some programs have more arguments than translated code keeps in locals.
  const padding = below(6) === 0 ? several(23 + below(10), (index) => `P${index % 7}, `).join('') : '';
  const goalOf = (predicate, argument) => `p${predicate}(${padding}${several(3, argument).join(', ')})`;
  const waits = below(3) === 0;
  const simpleGoal = (predicate) =>
    oneOf(
      ...several(4, () => () => (predicate ? goalOf(below(predicate), () => term(1)) : 'true')),
      () => `${variable()} = ${term(2)}`,
      () => `${variable()} ${pick(TERM_TESTS)} ${term(1)}`,
      () => `${pick(TYPE_TESTS)}(${variable()})`,
      () => `${pick(['C', 'D', 'E', variable()])} is ${expression(2)}`,
      () => `${expression(0)} ${pick(COMPARISONS)} ${expression(1)}`,
      () =>
        oneOf(
          () => `functor(${term(1)}, ${term(0)}, ${pick(['_', 'D', '2'])})`,
          () => '!',
        ),
      () => `(compound(A) -> arg(${pick([small(), small(), 'D'])}, A, ${term(1)}) ; true)`,
      () =>
        oneOf(
          () => `append(${variable()}, ${variable()}, [1, ${variable()}])`,
          () => `member(${variable()}, [1, B])`,
        ),
      () => (waits ? pick([`freeze(${variable()}, note(woke))`, `dif(${variable()}, ${term(1)})`]) : '!'),
    );
  const goal = (predicate, depth) => {
    const inner = () => goal(predicate, depth - 1);
    if (depth === 0) return simpleGoal(predicate);
    return oneOf(
      inner,
      () => `${inner()}, ${inner()}`,
      () => `${inner()}, ${inner()}`,
      () => `(${inner()} ${pick(['->', '->', '*->'])} ${inner()} ; ${inner()})`,
      () =>
        oneOf(
          () => `(true, ${inner()} ; ${inner()})`,
          () => `\\+ (${inner()})`,
        ),
      () => oneOf(inner, inner, () => `catch((${inner()}), error(_, _), true)`),
    );
  };
  const clause = (predicate) => `${goalOf(predicate, () => term(below(3)))} :- ${goal(predicate, below(4))}.`;
  const fresh = () => pick(['_', 'V', 'W']);
  const kinds = [small, small, fresh, number, () => pick(FLOATS), () => `[${small()}|${term(1, fresh)}]`];
  const calls = (predicate) => {
    const usual = several(3, () => pick(kinds));
    const round = (argument) => `call_of(${goalOf(predicate, argument)}).`;
    return [
      ...several(12, () => round((place) => usual[place]())),
      ...several(8, () => round(() => term(2, fresh))),
    ];
  };
  return [
    below(2) ? ':- set_prolog_flag(occurs_check, true).' : '',
    below(5) ? '' : `:- dynamic p1/${padding.split(',').length + 2}.`,
    'note(Event) :- write(Event), nl.',
    'main(X) :- between(1, 3, _), call_of(X), catch(limit(6, X), error(E, _), (print_error(E), fail)), acyclic_term(X).',
    'print_error(E) :- functor(E, Name, _), note(Name).',
    ...several(PREDICATES, (predicate) => several(1 + below(5), () => clause(predicate))).flat(),
    ...several(PREDICATES, calls).flat(),
  ].join('\n');
}
