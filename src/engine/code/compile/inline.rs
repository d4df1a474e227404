//! The builtins of both notations that compile to instructions.

use kernel::Notation::{self, Prolog, Rules};
use kernel::program::PredicateKey;
use kernel::term::Atom;

use crate::engine::code::bytecode::kind;
use crate::engine::code::bytecode::order::{EQUAL, GREATER, LESS};

#[derive(Clone, Copy)]
pub(super) enum Inline {
    True,
    Fail,
    Unify,
    NotUnifiable,
    Identical(bool),
    Order(u8),
    Is(Notation),
    Compare(Notation, u8),
    IsKind(u16),
    Findall,
    Forall,
}

pub fn is_inline(key: PredicateKey) -> bool {
    inline(key).is_some()
}

pub(super) fn inline(key: PredicateKey) -> Option<Inline> {
    let notation = match key.module {
        Atom::SYSTEM => Prolog,
        Atom::RULES => Rules,
        _ => return None,
    };
    let compare = |orders| Inline::Compare(notation, orders);
    Some(match (notation, key.name.name(), key.arity) {
        (_, "true" | "otherwise", 0) => Inline::True,
        (_, "fail" | "false", 0) => Inline::Fail,
        (_, "is", 2) => Inline::Is(notation),
        (_, "findall", 3) | (Prolog, "findall", 4) => Inline::Findall,
        (Prolog, "forall", 2) => Inline::Forall,
        (Prolog, "=", 2) | (Rules, "unify", 2) => Inline::Unify,
        (Prolog, "\\=", 2) | (Rules, "not_unify", 2) => Inline::NotUnifiable,
        (Prolog, "==", 2) | (Rules, "identical", 2) => Inline::Identical(true),
        (Prolog, "\\==", 2) | (Rules, "not_identical", 2) => Inline::Identical(false),
        (Prolog, "@<", 2) => Inline::Order(LESS),
        (Prolog, "@=<", 2) => Inline::Order(LESS | EQUAL),
        (Prolog, "@>", 2) => Inline::Order(GREATER),
        (Prolog, "@>=", 2) => Inline::Order(GREATER | EQUAL),
        (Prolog, "=:=", 2) | (Rules, "eq", 2) => compare(EQUAL),
        (Prolog, "=\\=", 2) | (Rules, "ne", 2) => compare(LESS | GREATER),
        (Prolog, "<", 2) | (Rules, "lt", 2) => compare(LESS),
        (Prolog, "=<", 2) | (Rules, "le", 2) => compare(LESS | EQUAL),
        (Prolog, ">", 2) | (Rules, "gt", 2) => compare(GREATER),
        (Prolog, ">=", 2) | (Rules, "ge", 2) => compare(GREATER | EQUAL),
        (Prolog, "var", 1) | (Rules, "is_var", 1) => Inline::IsKind(kind::VAR),
        (Prolog, "nonvar", 1) | (Rules, "is_nonvar", 1) => Inline::IsKind(!kind::VAR),
        (Prolog, "atom", 1) | (Rules, "is_atom", 1) => Inline::IsKind(kind::ATOM),
        (Prolog, "number", 1) | (Rules, "is_number", 1) => {
            Inline::IsKind(kind::INTEGER | kind::RATIO | kind::FLOAT)
        }
        (Prolog, "$is_ratio", 1) => Inline::IsKind(kind::RATIO),
        (Prolog, "integer", 1) | (Rules, "is_int", 1) => Inline::IsKind(kind::INTEGER),
        (Prolog, "float", 1) | (Rules, "is_float", 1) => Inline::IsKind(kind::FLOAT),
        (Prolog, "compound", 1) | (Rules, "is_compound", 1) => Inline::IsKind(kind::COMPOUND),
        (Prolog, "atomic", 1) => Inline::IsKind(!(kind::VAR | kind::COMPOUND)),
        (Prolog, "callable", 1) => Inline::IsKind(kind::ATOM | kind::COMPOUND),
        _ => return None,
    })
}
