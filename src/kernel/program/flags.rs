//! Prolog's flags as a program finds them, alike while it loads and while it runs.

use super::Theory;
use crate::term::Term;

/// The release of SWI-Prolog that Hornbook follows. Programs ask for it to choose between ways.
const VERSION: [i64; 3] = [9, 0, 4];
pub const MAX_ARITY: usize = (1 << 29) - 1;

/// The flags that can be set, each with its values. The first is the default.
pub const SETTABLE: &[(&str, &[&str])] = &[
    ("char_conversion", &["off", "on", "false", "true"]),
    ("debug", &["off", "on", "false", "true"]),
    ("double_quotes", &["string", "codes", "chars", "atom"]),
    ("iso", &["false", "true"]),
    ("occurs_check", &["false", "true", "error"]),
    ("unknown", &["error", "fail", "warning"]),
];

/// The flag that lists the arguments of the command. It may be set to any list.
pub const ARGUMENTS: &str = "argv";

pub const FIXED: &[&str] = &[
    "bounded",
    "max_integer",
    "min_integer",
    "integer_rounding_function",
    "prefer_rationals",
    "rational_syntax",
    "max_arity",
    "dialect",
    "version",
    "version_data",
    "hornbook",
    "threads",
];

/// The value of a flag that cannot be set.
pub fn fixed(flag: &str) -> Option<Term> {
    Some(match flag {
        "bounded" | "threads" | "prefer_rationals" => Term::atom("false"),
        "max_integer" => Term::Int(i64::MAX),
        "min_integer" => Term::Int(i64::MIN),
        "integer_rounding_function" => Term::atom("toward_zero"),
        "rational_syntax" => Term::atom("compatibility"),
        "max_arity" => Term::Int(MAX_ARITY as i64),
        "dialect" => Term::atom("swi"),
        "version" => Term::Int(VERSION.into_iter().fold(0, |number, part| 100 * number + part)),
        "version_data" => Term::compound("swi", VERSION.map(Term::Int).into_iter().chain([Term::NIL])),
        "hornbook" => Term::TRUE,
        _ => return None,
    })
}

/// The value of a flag that no program has set.
pub fn initial(flag: &str) -> Option<Term> {
    match SETTABLE.iter().find(|(name, _)| *name == flag) {
        Some((_, values)) => Some(Term::atom(values[0])),
        None if flag == ARGUMENTS => Some(Term::NIL),
        None => fixed(flag),
    }
}

impl Theory {
    /// The same program, whose runs start with these atoms in the flag `argv`.
    pub fn with_arguments(&self, arguments: &[String]) -> Theory {
        let mut rest = self.with_definitions(Vec::new(), self.strata.clone());
        rest.flags.push((ARGUMENTS.into(), Term::list(arguments.iter().map(|word| Term::atom(word)))));
        Theory { names: self.names.clone(), own: self.own.clone(), ..rest }
    }
}
