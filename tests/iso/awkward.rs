//! Whatever it is given, a builtin ends in a result or an error.

use hornbook::{Error, Limit, Limits};
use kernel::library::{self, Evidence};

use crate::common::random::Random;
use crate::{fixture, run};

const PRELUDE: &str = "_Loop = f(_Loop), _Ring = [a|_Ring], freeze(_Frozen, true)";

const ARGUMENTS: &[&str] = &[
    "_",
    "_Same",
    "_Frozen",
    "_Loop",
    "_Ring",
    "a",
    "''",
    "'é~t'",
    "[]",
    "\"é, 1\"",
    "0",
    "1",
    "2",
    "-1",
    "1.5",
    "1152921504606846976",
    "-9223372036854775808",
    "100000000000000000000",
    "[a, b]",
    "[97|_]",
    "[_, 1]",
    "[b-1, a-_]",
    "f(_, a)",
    "a/1",
    "m:a",
    "atom(_)",
    "upper(_)",
    "user_input",
    "user_output",
    "'$stream'(7)",
];

const CALLS_PER_PREDICATE: usize = 25;

fn small_limits() -> Limits {
    let mut limits = Limits::default();
    (limits.inferences, limits.memory_mb) = (Some(2000), 16);
    limits
}

#[test]
fn no_arguments_make_a_builtin_panic() {
    let (program, mut random, mut failures) = (fixture(), Random(1), Vec::new());
    let builtins = library::entries().iter().filter(|entry| entry.module.name() == "system");
    for entry in builtins.filter(|entry| entry.arity() > 0 && entry.evidence != Evidence::Control) {
        for _ in 0..CALLS_PER_PREDICATE {
            let arguments: Vec<&str> = (0..entry.arity()).map(|_| random.pick(ARGUMENTS)).collect();
            let name = entry.name.name().replace('\\', "\\\\");
            let goal = format!("{PRELUDE}, catch('{name}'({}), _, true), fail", arguments.join(", "));
            let ending = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                matches!(run(&program, &goal, small_limits(), &[]), Ok(_) | Err(Error::Limit(_)))
            }));
            failures.extend((!ending.unwrap_or(false)).then_some(goal));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn what_would_not_fit_reaches_the_memory_limit() {
    let program = fixture();
    let mut limits = Limits::default();
    limits.memory_mb = 2;
    for goal in [
        "length(_, 100000000000)",
        "functor(_, f, 500000000)",
        "shared(100, a, T), write(T)",
        "shared(100, _, T), portray_clause(T)",
        "with_output_to(string(_), ( repeat, tab(1000), fail ))",
        "repeat, open_string(abc, _), fail",
        "nb_setval(k, \"ab\"), repeat, nb_getval(k, S), string_concat(S, S, T), nb_setval(k, T), fail",
        "format(string(S), '~*c', [500000, 0',]), split_string(S, \",\", \"\", _)",
    ] {
        let ending = run(&program, goal, limits, &[]).map(|(answers, _)| answers.len());
        assert!(matches!(ending, Err(Error::Limit(Limit::Memory(_)))), "{goal}: {ending:?}");
    }
}
