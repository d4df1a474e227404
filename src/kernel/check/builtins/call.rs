//! A call of a builtin, its solutions, and the table that leads from the one to the other.

use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Answer, Doubt, booleans, clauses, dates, numbers, order, output, rules, terms, text};
use crate::library::Entry;
use crate::program::{Clause, Theory};
use crate::term::{Atom, Term};

/// No call makes a longer list, or a compound of more arguments.
const MOST_ITEMS: usize = 1 << 22;

#[derive(Default)]
pub struct Solution {
    /// To be unified: a part of the goal, and the value that it gets.
    pub equations: SmallVec<[(Term, Term); 2]>,
    /// How many new variables the values use.
    pub fresh: u32,
}

pub enum Solutions {
    None,
    One(Solution),
    /// In the order of a run.
    Many(Box<dyn Iterator<Item = Answer<Solution>>>),
}

impl Solution {
    pub(super) fn of(part: &Term, value: Term) -> Solution {
        Solution::default().and(part, value)
    }

    pub(super) fn and(mut self, part: &Term, value: Term) -> Solution {
        self.equations.push((part.clone(), value));
        self
    }

    pub(super) fn using(self, fresh: u32) -> Solution {
        Solution { fresh, ..self }
    }

    pub(super) fn only(self) -> Answer<Solutions> {
        Ok(Solutions::One(self))
    }
}

impl Solutions {
    /// Looks one ahead, so that a sole solution leaves no choice behind.
    pub(super) fn among(mut all: impl Iterator<Item = Answer<Solution>> + 'static) -> Answer<Solutions> {
        let Some(first) = all.next().transpose()? else { return Ok(Solutions::None) };
        Ok(match all.next() {
            None => Solutions::One(first),
            Some(second) => Solutions::Many(Box::new([Ok(first), second].into_iter().chain(all))),
        })
    }
}

pub(super) fn test(holds: bool) -> Answer<Solutions> {
    Ok(if holds { Solutions::One(Solution::default()) } else { Solutions::None })
}

pub(super) fn unify(part: &Term, value: Term) -> Answer<Solutions> {
    Solution::of(part, value).only()
}

#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub theory: &'a Theory,
    pub arguments: &'a [Term],
    pub fresh: Fresh,
    /// The goals that may have set the flag `iso`.
    pub startup: &'a [Rc<Clause>],
    /// Only a solution that binds nothing is of use, so nothing large is made for a variable.
    pub is_test: bool,
}

impl<'a> Call<'a> {
    pub fn arguments<const N: usize>(&self) -> Answer<&'a [Term; N]> {
        self.arguments.try_into().map_err(|_| Doubt::Undecided)
    }

    /// Call before making a list or a compound of a size that the program chose.
    pub fn afford(&self, items: usize) -> Answer<()> {
        if self.is_test || items > MOST_ITEMS { Err(Doubt::Undecided) } else { Ok(()) }
    }

    /// Call before doing what is an error under the flag `iso`.
    pub fn be_lenient(&self) -> Answer<()> {
        let may_be_strict = self.startup.iter().any(|goal| goal.body.holds_name(&["iso"]));
        if may_be_strict { Err(Doubt::Undecided) } else { Ok(()) }
    }

    pub fn solve(&self, entry: &Entry) -> Answer<Solutions> {
        solver(entry).ok_or(Doubt::NotMine)?(self)
    }
}

/// The number of a solution's first new variable.
#[derive(Clone, Copy)]
pub(super) struct Fresh(pub u32);

impl Fresh {
    pub fn variables(self, count: usize) -> Answer<impl DoubleEndedIterator<Item = Term>> {
        let end = u32::try_from(count).ok().and_then(|count| self.0.checked_add(count));
        Ok((self.0..end.filter(|_| count <= MOST_ITEMS).ok_or(Doubt::Undecided)?).map(Term::Var))
    }

    /// The term with new variables in place of its own, and how many those are.
    pub fn copy(self, term: &Term) -> Answer<(Term, u32)> {
        let (term, count) = term.renumbered();
        self.0.checked_add(count).ok_or(Doubt::Undecided)?;
        Ok((term.substitute(|number| Term::Var(self.0 + number)), count))
    }
}

/// A name, an arity, and the function that solves it.
pub(super) type Row = (&'static str, u32, Solver);
type Solver = fn(&Call) -> Answer<Solutions>;

#[derive(Clone, Copy)]
struct Builtin {
    solver: Solver,
    only_writes: bool,
}

/// By name and arity, and whether it is of the rule language.
static BUILTINS: LazyLock<FxHashMap<(Atom, u32, bool), Builtin>> = LazyLock::new(|| {
    let computing = [
        booleans::ROWS,
        clauses::ROWS,
        dates::ROWS,
        numbers::ROWS,
        order::ROWS,
        terms::ROWS,
        output::CAPTURING,
    ];
    let computing = computing.into_iter().chain(text::TABLES).map(|rows| (rows, false, false));
    let mut builtins = FxHashMap::default();
    for (rows, in_rules, only_writes) in
        computing.chain([(output::WRITING, false, true), (rules::ROWS, true, false)])
    {
        for &(name, arity, solver) in rows {
            builtins.insert((Atom::new(name), arity, in_rules), Builtin { solver, only_writes });
        }
    }
    builtins
});

fn builtin(entry: &Entry) -> Option<Builtin> {
    BUILTINS.get(&(entry.name, entry.arity(), entry.module == Atom::RULES)).copied()
}

fn solver(entry: &Entry) -> Option<Solver> {
    builtin(entry).map(|builtin| builtin.solver)
}

/// The solutions of a goal as it is called. `arguments` have all bindings applied, and their variables
/// are plain unbound ones below `first_fresh`. Every solution numbers its new ones from `first_fresh`.
///
/// Flags, operators and streams are taken to be as loading left them.
pub fn solve(theory: &Theory, entry: &Entry, arguments: &[Term], first_fresh: u32) -> Answer<Solutions> {
    Call { theory, arguments, fresh: Fresh(first_fresh), startup: &theory.startup, is_test: false }
        .solve(entry)
}

/// False exactly when `solve` gives `NotMine`.
pub fn solves(entry: &Entry) -> bool {
    builtin(entry).is_some()
}

/// Whether it binds nothing, and succeeds once unless it raises.
pub fn only_writes(entry: &Entry) -> bool {
    builtin(entry).is_some_and(|builtin| builtin.only_writes)
}
