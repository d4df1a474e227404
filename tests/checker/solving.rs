//! The solutions that the checker computes for a builtin, against the engine's, in every mode of call.

use std::collections::HashMap;

use hornbook::{Limits, Notation, Program, Request};
use kernel::check::{Doubt, Solution, Solutions, solve, solves};
use kernel::library::{self, Entry};
use kernel::program::{Goal, Theory};
use kernel::syntax::FileId;
use kernel::term::{Atom, Term};

use crate::common::random::Random;
use crate::support::Subject;

const PROGRAM: &str = "p(1). p(X) :- q(X, _), X. p(f(X, X)) :- ( a -> b ; X ). q(a, b). a. b.";
const PROLOG_VALUES: &str = r#"0 § 1 § 2 § 3 § -1 § 97 § 1.0 § 1.5NaN § 100000000000000000000 § inf § a § b § ab § abab
§ 'A' § '1' § '007' § ' 1' § né § 'a,b' § ',' § '' § [] § '[]'(a) § "a" § "1" § "a b" § " " § "," § "" § 'f(X, Y, X)'
§ f(a) § f(X) § f(X, Y) § f(X, X) § 1 + 1 § [a] § [97] § [a, b] § [a, 98] § [b, a, b] § ['1'] § [48, 49] § [2, 1.0, 1] § [f, a]
§ [a|X] § [X] § [X, b] § [a|b] § [X, f(a)] § [b-1, a-2, b-0] § [X-1, Y-2] § (<) § (@>=) § (@>) § alpha § upper(a) § upper(X)
§ to_lower(a) § to_upper('A') § digit(1) § xdigit(X) § end_of_file § user_error § user_input § '$stream'(1) § atom(X)
§ codes(X, Y) § chars(X) § p(X) § p(1) § q(X, Y) § true § append(X, Y, [a]) § [quoted(true)] § [quoted(a)] § "~w" § '~a~n'
§ format("~d", [a]) § silent § p/1 § '$VAR'(1) § - 1"#;
const RULE_VALUES: &str =
    "0 § 1 § 2 § -1 § 2000 § 1.0 § 'a' § 'b' § 'ab' § '' § '<' § 'f' § [] § f('a') § f(X) § f(X, Y)
§ ['a'] § ['a', 'b'] § [97] § [X] § ['a', ...X] § ['f', 'a'] § [1, 2]";

/// Each directive of `format`, with arguments that mostly suit it.
const DIRECTIVES: &[(&str, &str)] = &[
    (
        "~w § ~q § ~p § ~k § ~a § ~s § ~i",
        r#"a § 'A b' § "s" § [] § [a, b] § [104] § 1.5 § 1 - -1 § '$VAR'(1) § X"#,
    ),
    (
        "~d § ~2d § ~D § ~1D § ~I § ~2I § ~8r § ~36R § ~r § ~:d",
        "0 § 7 § -5 § 1234567 § -123456 § 10 ^ 25 § 1.0 § a",
    ),
    (
        "~f § ~0f § ~2f § ~e § ~0e § ~3e § ~g § ~0g § ~10g",
        "0 § -3 § 2.5 § -0.0 § 1234567.891 § 1.0e-7 § 10 ^ 25 § inf § X",
    ),
    ("~c § ~3c § ~*t § ~*| § ~*n", "9 § 10 § 45 § -1 § a"),
    (
        "~*c § ~W",
        "2, 120 § 'A' + [1], [quoted(true), spacing(next_argument)] § +, [fullstop(true), nl(true)]",
    ),
    ("~t § ~t § ~`-t § ~| § ~7| § ~20| § ~+ § ~5+ § ~13+ § ~n § ~2n § ~N § ~~ § né § \\t § ~z", ""),
    ("~t § ~`*t § ~11| § ~9+ § ab", ""),
];

const CALLS: usize = 40;
const MOST_ANSWERS: usize = 12;

fn choices(text: &str) -> Vec<&str> {
    text.split('§').map(str::trim).collect()
}

struct Comparison {
    subject: Subject,
    program: Program,
    differences: Vec<String>,
    answered: usize,
    failed: usize,
    undecided: usize,
}

impl Comparison {
    fn new(notation: Notation, text: &str) -> Comparison {
        let subject = Subject::new(notation, text);
        let program = subject.program();
        Comparison { subject, program, differences: Vec::new(), answered: 0, failed: 0, undecided: 0 }
    }

    fn read(&self, text: &str) -> Term {
        self.subject.theory.read_goal(text, FileId::Goal(0)).expect(text).term
    }

    /// `None` if it raises.
    fn run(&self, text: &str) -> Option<Vec<Term>> {
        let mut limits = Limits::default();
        limits.inferences = Some(10_000_000);
        let request = Request::new().goal(text).max_answers(MOST_ANSWERS as u64).limits(limits);
        let answers = self.program.query(request).ok()?;
        answers.map(|answer| Some(self.read(answer.ok()?.text()).renumbered().0)).collect()
    }

    /// Gives the checker's answers.
    fn compare(&mut self, text: &str) -> Vec<Term> {
        let computed = match answers(&self.subject.theory, &self.read(text)) {
            Ok(answers) => Some(answers),
            Err(Doubt::Argument) => None,
            Err(doubt) => {
                assert_eq!(doubt, Doubt::Undecided, "{text}");
                self.undecided += 1;
                return Vec::new();
            }
        };
        let ran = self.run(text);
        if computed != ran {
            self.differences.push(format!("{text} is computed as {computed:?} and runs as {ran:?}"));
        }
        self.answered += usize::from(computed.as_ref().is_some_and(|answers| !answers.is_empty()));
        self.failed += usize::from(computed.as_ref().is_some_and(Vec::is_empty));
        computed.unwrap_or_default()
    }

    /// Random arguments seldom fit each other, so each answer is also asked again with some of them changed.
    fn explore(&mut self, entry: &Entry, values: &[Term], random: &mut Random, calls: usize) {
        let mut known = vec![vec![Term::Var(0); entry.arguments.len()]];
        for _ in 0..if entry.arguments.is_empty() { 1 } else { calls } {
            let (mut arguments, keeps) = (random.pick(&known), known.len() > 1 && random.below(4) > 0);
            for (place, argument) in (2..).zip(&mut arguments) {
                match random.below(if keeps { 24 } else { 8 }) {
                    0 => *argument = Term::Var(0),
                    1..3 => *argument = Term::Var(place),
                    3..8 => *argument = random.pick(values),
                    _ => {}
                }
            }
            let (mut text, goal) = (String::new(), Term::compound(entry.name, arguments));
            let mut name = |out: &mut String, number: u32| out.push_str(&format!("V{number}"));
            self.subject.theory.write(&mut text, &goal, usize::MAX, &mut name).unwrap();
            let found = self.compare(&text);
            known.extend(found.iter().take(2).filter(|it| it.size() < 50).map(|it| it.args().to_vec()));
        }
    }

    fn explore_all(&mut self, values: &str, calls: usize) {
        let is_rules = self.subject.theory.notation == Notation::Rules;
        let value = |text| self.read(&format!("f({text})")).args()[0].clone();
        let (values, mut random): (Vec<_>, _) = (choices(values).into_iter().map(value).collect(), Random(1));
        for entry in library::entries().iter().filter(|entry| (entry.module == Atom::RULES) == is_rules) {
            if solves(entry) && entry.name.name() != "sleep" {
                self.explore(entry, &values, &mut random, calls);
            }
        }
    }

    #[track_caller]
    fn conclude(self, least_answered: usize, least_failed: usize, most_undecided: usize) {
        assert!(self.differences.is_empty(), "{}", self.differences.join("\n"));
        let counts = (self.answered, self.failed, self.undecided);
        assert!(
            counts.0 >= least_answered && counts.1 >= least_failed && counts.2 <= most_undecided,
            "{counts:?}"
        );
    }
}

/// The first instances of the goal that `solve` gives.
fn answers(theory: &Theory, goal: &Term) -> Result<Vec<Term>, Doubt> {
    let Goal::Predicate { key, .. } = theory.view(goal) else { panic!("{goal:?} is a control") };
    let entry = library::entry(key.module, key.name, key.arity).unwrap();
    let first_fresh = goal.variables().len() as u32;
    let solutions: Box<dyn Iterator<Item = _>> = match solve(theory, entry, goal.args(), first_fresh)? {
        Solutions::None => return Ok(Vec::new()),
        Solutions::One(solution) => Box::new(std::iter::once(Ok(solution))),
        Solutions::Many(solutions) => solutions,
    };
    let mut found = Vec::new();
    for (tried, solution) in solutions.enumerate() {
        found.extend(instance(goal, &solution?, first_fresh)?);
        if found.len() == MOST_ANSWERS {
            break;
        } else if tried > 100 {
            return Err(Doubt::Undecided);
        }
    }
    Ok(found)
}

fn instance(goal: &Term, solution: &Solution, first_fresh: u32) -> Result<Option<Term>, Doubt> {
    fn apply(term: &Term, values: &HashMap<u32, Term>) -> Term {
        term.substitute(|number| values.get(&number).map_or(Term::Var(number), |value| apply(value, values)))
    }
    let (mut pending, mut values) = (solution.equations.to_vec(), HashMap::new());
    let mut variables = pending.iter().flat_map(|(_, value)| value.variables());
    assert!(variables.all(|number| number < first_fresh + solution.fresh), "{goal:?}");
    while let Some((left, right)) = pending.pop() {
        match (apply(&left, &values), apply(&right, &values)) {
            (left, right) if left == right => {}
            (Term::Var(number), value) | (value, Term::Var(number)) => {
                if value.variables().contains(&number) {
                    return Err(Doubt::Undecided);
                }
                values.insert(number, value);
            }
            (Term::Compound(left), Term::Compound(right))
                if left.name() == right.name() && left.args().len() == right.args().len() =>
            {
                pending.extend(left.args().iter().cloned().zip(right.args().iter().cloned()));
            }
            _ => return Ok(None),
        }
    }
    Ok(Some(apply(goal, &values).renumbered().0))
}

#[test]
fn chosen_goals_are_all_decided() {
    let goals = r#"sub_atom(héllo, B, L, A, S) § sub_atom(abab, B, L, A, ab) § sub_atom(aaa, B, L, A, aa) § sub_atom(né, B, L, A, '')
        § sub_atom(abc, B, 2, A, S) § sub_atom(abc, B, L, 1, S) § sub_atom(abc, 1, L, A, S) § sub_atom(abc, B, 1, 1, S)
        § sub_atom(abc, X, X, A, S) § sub_atom(abc, 1, 1, 0, S) § sub_atom(abc, 4, L, A, S) § sub_string("a1", B, L, 0, 1)
        § atom_concat(X, X, abab) § string_concat(X, Y, né) § atomic_list_concat([a, X], ', ', 'a, 1') § name(X, "007")
        § split_string("/a//b/ ", "/", " ", X) § split_string(" a  b ", " ", " ", X) § split_string("a, ,,b", ", ", " ", X)
        § number_codes(X, " 0x1A") § number_codes(10, "010") § number_chars(12, [X, Y]) § atom_chars(X, ['4', '2'])
        § length([a|T], N) § length([a|T], 3) § length(L, L) § between(1, inf, X) § numlist(-1, 2, [A|T]) § arg(I, f(a, b, a), a)
        § char_type(X, digit(W)) § code_type(X, space) § char_type(a, Class) § char_type(X, to_lower(a)) § code_type(X, xdigit(11))
        § sort(1, @>=, [f(1, a), f(2, b), f(1, c)], X) § msort([9.0, 2, a, "a", 2.0, f(X), X], L)
        § term_to_atom(T, 'p(X, _, X, "s")') § term_to_atom(f('A', 1 - -1), A) § atom_to_term('p(X, _, Y, X)', T, B)
        § numbervars(f(X, Y, X), 3, E) § clause(p(X), B) § clause(p(f(1, Y)), (A ; B)) § clause(append(X, Y, Z), B)
        § write_term(f(X), [variable_names(['X' = X])]) § format("~w~t~20|~w~n", [X, Y]) § format("~w and ~w", [a])
        § format(codes(C, T), "a~w", b) § tab(1 + 1) § tab(1.0) § sleep(0) § writef('%w %w\\n', [a]) § listing([p/1, q])"#;
    let mut comparison = Comparison::new(Notation::Prolog, PROGRAM);
    for goal in choices(goals) {
        comparison.compare(goal);
    }
    comparison.conclude(45, 2, 0);
}

#[test]
fn prolog_builtins_agree() {
    let mut comparison = Comparison::new(Notation::Prolog, PROGRAM);
    comparison.explore_all(PROLOG_VALUES, CALLS);
    comparison.conclude(1500, 400, 360);
}

#[test]
fn prolog_builtins_agree_under_flags() {
    let flags = ":- set_prolog_flag(iso, true). :- set_prolog_flag(double_quotes, codes).";
    let mut comparison = Comparison::new(Notation::Prolog, &format!("{flags} {PROGRAM}"));
    let decided = r#"term_to_atom(T, '"a"') § atom_length(ab, N) § atom_chars(A, [a]) § arg(1, f(a), b)"#;
    let lenient = "atom_length(1, 2) § atom_chars(A, [97]) § arg(N, f(a), b) § clause(p(X), B)";
    for goal in choices(decided).into_iter().chain(choices(lenient)) {
        comparison.compare(goal);
    }
    comparison.conclude(3, 1, 4);
}

#[test]
fn primitives_of_the_rule_language_agree() {
    let mut comparison = Comparison::new(Notation::Rules, "");
    comparison.explore_all(RULE_VALUES, CALLS * 2);
    comparison.conclude(380, 140, 10);
}

#[test]
fn formats_agree() {
    let (mut comparison, mut random) = (Comparison::new(Notation::Prolog, ""), Random(2));
    for _ in 0..CALLS * 25 {
        let (mut template, mut values) = (String::new(), Vec::new());
        let only_columns = random.below(3) == 0;
        for _ in 0..=random.below(if only_columns { 10 } else { 3 }) {
            let (directives, arguments) = random.pick(&DIRECTIVES[if only_columns { 5 } else { 0 }..]);
            template += random.pick(&choices(directives));
            values.extend(Some(random.pick(&choices(arguments))).filter(|value| !value.is_empty()));
        }
        let sink = random.pick(&["atom(T)", "string(T)", "string(T)", "user_output"]);
        comparison.compare(&format!("format({sink}, \"{template}\", [{}])", values.join(", ")));
    }
    comparison.conclude(650, 0, 40);
}
