//! Walking and rebuilding terms. The loops take their closures by reference, so that each is
//! compiled once: a copy for every caller makes the wasm module much larger.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Atom, Compound, Term};

/// What `Term::rewrite` does with a subterm.
pub enum Rewrite {
    Keep,
    Replace(Term),
    /// Rewrite the arguments. The same as `Keep` for anything but a compound.
    Descend,
}

type Assemble<'a> = dyn FnMut(&Compound, smallvec::Drain<'_, [Term; 16]>) -> Term + 'a;

impl Term {
    /// Visits subterms in preorder, entering a compound when `visit` returns true. A large shared
    /// subterm is visited only the first time.
    pub fn walk<'a>(&'a self, mut visit: impl FnMut(&'a Term) -> bool) {
        self.walk_with(&mut visit);
    }

    fn walk_with<'a>(&'a self, visit: &mut dyn FnMut(&'a Term) -> bool) {
        let mut pending: SmallVec<[&Term; 16]> = SmallVec::new();
        let mut visited = FxHashSet::default();
        pending.push(self);
        while let Some(term) = pending.pop() {
            let repeated =
                matches!(term, Term::Compound(node) if node.may_repeat() && !visited.insert(node.address()));
            if !repeated && visit(term) {
                pending.extend(term.args().iter().rev());
            }
        }
    }

    /// The distinct variables, in order of first appearance.
    pub fn variables(&self) -> Vec<u32> {
        let mut found = IndexSet::with_hasher(FxBuildHasher);
        self.walk(|term| {
            if let Term::Var(number) = term {
                found.insert(*number);
            }
            !term.is_ground()
        });
        found.into_iter().collect()
    }

    /// Rebuilds the term from the top down, left to right. Sharing is preserved: `decide` is not
    /// asked again about the inside of a large subterm that occurs twice.
    pub fn rewrite(&self, mut decide: impl FnMut(&Term) -> Rewrite) -> Term {
        self.rebuild(&mut decide, &mut |node, arguments| Term::compound(node.name(), arguments))
    }

    /// Rebuilds the term from the bottom up: `make` is given each compound's name and new arguments.
    pub(crate) fn rewrite_upward(&self, mut make: impl FnMut(Atom, Vec<Term>) -> Term) -> Term {
        self.rebuild(&mut |_| Rewrite::Descend, &mut |node, arguments| make(node.name(), arguments.collect()))
    }

    /// `rewrite`, with `assemble` making each entered compound from its rewritten arguments.
    pub(super) fn rebuild(
        &self,
        decide: &mut dyn FnMut(&Term) -> Rewrite,
        assemble: &mut Assemble<'_>,
    ) -> Term {
        let mut open: SmallVec<[(&Compound, usize); 8]> = SmallVec::new();
        let mut done: SmallVec<[Term; 16]> = SmallVec::new();
        let mut rebuilt: FxHashMap<usize, Term> = FxHashMap::default();
        let mut current = self;
        loop {
            match (decide(current), current) {
                (Rewrite::Replace(replacement), _) => done.push(replacement),
                (Rewrite::Descend, Term::Compound(node)) => match rebuilt.get(&node.address()) {
                    Some(known) => done.push(known.clone()),
                    None => open.push((node, done.len())),
                },
                _ => done.push(current.clone()),
            }
            current = loop {
                let Some(&(node, start)) = open.last() else { return done.swap_remove(0) };
                if let Some(next) = node.args().get(done.len() - start) {
                    break next;
                }
                let repeats = node.may_repeat();
                let result = assemble(node, done.drain(start..));
                if repeats {
                    rebuilt.insert(node.address(), result.clone());
                }
                done.push(result);
                open.pop();
            };
        }
    }

    /// Replaces each variable by `value(number)`.
    pub fn substitute(&self, mut value: impl FnMut(u32) -> Term) -> Term {
        self.rewrite(|term| match term {
            Term::Var(number) => Rewrite::Replace(value(*number)),
            _ if term.is_ground() => Rewrite::Keep,
            _ => Rewrite::Descend,
        })
    }

    /// The term with its variables numbered from 0 in order of first appearance, and how many there
    /// are. Two terms are equal up to variable names exactly when these are equal.
    pub fn renumbered(&self) -> (Term, u32) {
        let mut numbers = IndexSet::with_hasher(FxBuildHasher);
        let term = self.substitute(|number| Term::Var(numbers.insert_full(number).0 as u32));
        (term, numbers.len() as u32)
    }
}
