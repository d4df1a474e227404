//! What is true of a random program, by trying every value. It shares no logic with the checker.

use std::collections::HashSet;

use kernel::program::{ClauseKind, Theory};
use kernel::term::Term;

use crate::programs::{PREDICATES, VALUES};

pub struct Model(HashSet<Term>);

/// Each variable that is left occurs once, and stands for any value.
fn fits(pattern: &Term, term: &Term) -> bool {
    match (pattern.callable(), term.callable()) {
        (Some((name, patterns)), Some((other, terms))) => {
            name == other
                && patterns.len() == terms.len()
                && patterns.iter().zip(terms).all(|(p, t)| fits(p, t))
        }
        _ => pattern.is_var() || term.is_var() || pattern == term,
    }
}

fn value(expression: &Term) -> Option<i64> {
    match expression.parts() {
        Some(("add" | "+", [left, right])) => Some(value(left)? + value(right)?),
        Some(("mod", [left, right])) => value(left)?.checked_rem_euclid(value(right)?),
        _ => expression.as_int(),
    }
}

impl Model {
    /// The clauses read as logic: a cut is `true`, and `once(G)` is `G`.
    pub fn of(theory: &Theory) -> Model {
        let mut model = Model(HashSet::new());
        for level in 0..PREDICATES {
            let name = format!("p{level}");
            let is_own = |head: &Term| head.parts().is_some_and(|(own, _)| own == name);
            let mut instances = Vec::new();
            for clause in theory.clauses.iter().filter(|clause| clause.kind != ClauseKind::Directive) {
                for choice in (0..VALUES.pow(3)).filter(|_| is_own(&clause.head)) {
                    let instance = |term: &Term| {
                        term.substitute(|number| {
                            match "XYZ".find(clause.variables[number as usize].name.name()) {
                                Some(place) => Term::Int((choice / VALUES.pow(place as u32) % VALUES) as i64),
                                None => Term::Var(number),
                            }
                        })
                    };
                    instances.push((instance(&clause.head), instance(&clause.body)));
                }
            }
            while let Some((head, _)) =
                instances.iter().find(|(head, body)| !model.0.contains(head) && model.holds(body))
            {
                model.0.insert(head.clone());
            }
        }
        model
    }

    pub fn contains(&self, atom: &Term) -> bool {
        self.0.contains(atom)
    }

    pub fn holds(&self, goal: &Term) -> bool {
        let compare = |left, right, accepts: fn(&i64, &i64) -> bool| {
            value(left).zip(value(right)).is_some_and(|(left, right)| accepts(&left, &right))
        };
        match goal.parts().unwrap_or(("fail", &[])) {
            ("true" | "!" | "[]", []) => true,
            ("," | ".", [first, second]) => self.holds(first) && self.holds(second),
            (";" | "or", [left, right]) => match left.parts() {
                Some(("->", [condition, then])) => {
                    self.holds(if self.holds(condition) { then } else { right })
                }
                _ => self.holds(left) || self.holds(right),
            },
            ("once" | "call", [inner]) => self.holds(inner),
            ("call", [Term::Atom(name), rest @ ..]) => self.holds(&Term::compound(*name, rest.to_vec())),
            ("not" | "\\+", [inner]) => !self.holds(inner),
            ("findall", [_, inner, list]) => list.is_nil() && !self.holds(inner),
            ("=" | "unify", [left, right]) => fits(left, right),
            ("\\=" | "not_unify", [left, right]) => !fits(left, right),
            ("member", [item, list]) => list.items().any(|member| member == item),
            ("is", [left, right]) => compare(left, right, i64::eq),
            ("=\\=" | "ne", [left, right]) => compare(left, right, i64::ne),
            ("<" | "lt", [left, right]) => compare(left, right, i64::lt),
            ("=<" | "le", [left, right]) => compare(left, right, i64::le),
            (">" | "gt", [left, right]) => compare(left, right, i64::gt),
            (">=", [left, right]) => compare(left, right, i64::ge),
            _ => self.0.iter().any(|atom| fits(goal, atom)),
        }
    }
}
