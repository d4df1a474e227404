//! What the conditions may assume of a primitive, in one table.

use super::{numbers, only_writes, terms};
use crate::library::{Entry, Evidence, SolverUse};
use crate::term::{Atom, Term};

#[derive(Clone, Copy)]
pub struct Properties {
    /// It never binds a variable.
    pub only_tests: bool,
    /// Its arguments decide it as they stand: no binding of them gives another solution.
    pub has_one_solution: bool,
    /// A call that succeeded has always left the values that make it hold.
    pub never_waits: bool,
    /// Its outcome can depend on how far its arguments are bound when it is called.
    pub sees_variables: bool,
    /// It can have held when it was called, and be false on its final values.
    pub may_stop_holding: bool,
    /// If it holds on its final values, a call at any earlier moment raises or has a solution that covers them.
    pub is_logical: bool,
}

const NONE: Properties = Properties {
    only_tests: false,
    has_one_solution: false,
    never_waits: false,
    sees_variables: false,
    may_stop_holding: false,
    is_logical: false,
};
const TEST: Properties = Properties { only_tests: true, has_one_solution: true, ..NONE };

impl Properties {
    pub fn of(entry: &Entry) -> Properties {
        let is_timed = entry.evidence == Evidence::Timed;
        let test_of_terms = Properties { sees_variables: true, may_stop_holding: is_timed, ..TEST };
        let other = Properties { sees_variables: is_timed, may_stop_holding: is_timed, ..NONE };
        let properties = match (entry.name.name(), entry.arity()) {
            ("=" | "unify", _) => Properties { has_one_solution: true, never_waits: true, ..other },
            ("is", _) => Properties { never_waits: true, ..NONE },
            (name, 2) if numbers::comparison(name).is_some() => Properties { never_waits: true, ..TEST },
            ("\\=" | "not_unify", 2) => Properties { may_stop_holding: false, ..test_of_terms },
            ("==" | "\\==" | "identical" | "not_identical", 2)
            | ("@<" | "@=<" | "@>" | "@>=" | "=@=" | "\\=@=" | "?=" | "subsumes_term", 2)
            | ("ground" | "is_ground" | "is_list", 1) => test_of_terms,
            (name, 1) if terms::has_type(name, &Term::NIL).is_some() => test_of_terms,
            _ => other,
        };
        Properties { is_logical: is_logical(entry), ..properties }
    }
}

fn is_logical(entry: &Entry) -> bool {
    if let Some(solver_use) = entry.solver_use {
        return solver_use != SolverUse::Domain;
    }
    match (entry.name.name(), entry.arity()) {
        ("true" | "otherwise" | "fail" | "false" | "repeat", 0)
        | ("=" | "unify" | "unify_with_occurs_check" | "dif" | "is" | "succ" | "length" | "clause", 2)
        | ("between" | "plus" | "numlist", 3)
        | ("functor" | "arg" | "compound_name_arity" | "compound_name_arguments", 3)
        | ("=.." | "univ", 2)
        | ("acyclic_term" | "$report_timer", 1)
        | ("$expect", 2) => true,
        // Each has one result, and takes it in no other form.
        ("atom_length" | "string_length" | "char_code" | "atomic_list_concat", 2)
        | ("string_code", 3)
        | ("split_string", 4) => true,
        ("stamp_date_time" | "parse_time", 3) | ("parse_time", 2) => true,
        ("sat" | "labeling", 1) => true,
        // There a text is always an atom.
        ("atom_chars" | "atom_codes" | "atom_concat", _) => entry.module == Atom::RULES,
        (name, 2) if numbers::comparison(name).is_some() => true,
        _ => only_writes(entry),
    }
}
