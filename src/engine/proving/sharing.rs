//! Naming each large repeated subterm once, so that a document grows with the proof in memory.

use kernel::budget;
use kernel::proof::{Proof, Step};
use kernel::term::{Interner, Rewrite, Term};
use rustc_hash::FxHashMap;

/// A term with more nodes, or a text or integer with more bytes, is worth a name.
const LARGE_NODES: u32 = 16;
const LARGE_BYTES: usize = 100;
/// A large term that is no list stays in view if names for its parts bring it down to this many nodes.
const INLINE_NODES: u32 = 40;
/// A part nested this deep is named even if it occurs once, to keep every line within the readers' bound.
const DEEP: u32 = 100_000;

/// The variable that stands for the definition at this index, and the reverse.
pub fn name_of(definition: usize) -> u32 {
    u32::MAX - definition as u32
}

pub fn definition_of(variable: u32) -> Option<u32> {
    (variable > u32::MAX / 2).then(|| u32::MAX - variable)
}

#[derive(Default)]
struct Usage {
    is_repeated: bool,
    /// As it is written, with names for its named parts.
    depth: u32,
    nodes: u32,
    name: Option<u32>,
}

/// False if `shorten` would surely find nothing to name.
pub fn has_large_parts(proof: &Proof) -> bool {
    // The recursion ends at a large term, so it is shallow.
    fn holds_large(term: &Term) -> bool {
        is_large(term) || term.args().iter().any(holds_large)
    }
    let has_large = |step: &Step| {
        let values = step.bindings.iter().map(|(_, value)| value);
        holds_large(&step.goal) || step.uses.iter().chain(values).any(holds_large)
    };
    proof.claims.iter().any(holds_large) || proof.steps.iter().any(has_large)
}

/// The definitions, each using only earlier ones, and the proof in terms of them.
pub fn shorten(proof: &Proof) -> (Vec<Term>, Proof) {
    if budget::is_spent() {
        return Default::default();
    }
    let mut proof = proof.clone();
    make_equal_parts_identical(&mut proof);
    let mut names = Names::default();
    for (term, is_goal) in parts(&mut proof) {
        // A goal keeps its name and arguments in view.
        if is_goal {
            term.args().iter().for_each(|argument| names.count(argument))
        } else {
            names.count(term)
        }
    }
    let definitions = names.define();
    if budget::is_spent() {
        return Default::default();
    }
    if !definitions.is_empty() {
        for (term, is_goal) in parts(&mut proof) {
            *term = if is_goal { names.shorten_arguments(term) } else { names.shorten(term) };
        }
    }
    (definitions, proof)
}

/// Every term of the proof, and whether it is a goal.
fn parts(proof: &mut Proof) -> impl Iterator<Item = (&mut Term, bool)> {
    let steps = proof.steps.iter_mut().flat_map(|step| {
        let goals = std::iter::once(&mut step.goal).chain(&mut step.uses).map(|goal| (goal, true));
        goals.chain(step.bindings.iter_mut().map(|(_, value)| (value, false)))
    });
    proof.claims.iter_mut().map(|claim| (claim, true)).chain(steps)
}

/// All in one term, so that a subterm which they share is visited once.
fn make_equal_parts_identical(proof: &mut Proof) {
    let mut large: Vec<&mut Term> =
        parts(proof).map(|(term, _)| term).filter(|term| term.size() > LARGE_NODES).collect();
    let all = Interner::default().intern(&Term::compound("all", large.iter().map(|term| Term::clone(term))));
    large.iter_mut().zip(all.args()).for_each(|(term, shared)| **term = shared.clone());
}

fn is_large(term: &Term) -> bool {
    match term {
        Term::Compound(node) => node.size() > LARGE_NODES,
        Term::Atom(atom) => atom.name().len() > LARGE_BYTES,
        Term::Str(text) => text.len() > LARGE_BYTES,
        Term::Big(value) => dashu_base::BitTest::bit_len(&**value) / 3 > LARGE_BYTES,
        Term::Ratio(value) => {
            [value.numerator(), value.denominator().as_ibig()]
                .map(dashu_base::BitTest::bit_len)
                .iter()
                .sum::<usize>()
                / 3
                > LARGE_BYTES
        }
        _ => false,
    }
}

#[derive(Default)]
struct Names {
    usages: FxHashMap<Term, Usage>,
    /// The large terms, each after its parts.
    order: Vec<Term>,
    has_large_leaves: bool,
}

impl Names {
    fn count(&mut self, term: &Term) {
        let mut pending = smallvec::SmallVec::<[_; 16]>::from_iter([(term, false)]);
        while let Some((term, parts_counted)) = pending.pop() {
            if budget::is_spent() {
                return;
            }
            if parts_counted {
                self.order.push(term.clone());
                continue;
            }
            if is_large(term) {
                if let Some(usage) = self.usages.get_mut(term) {
                    usage.is_repeated = true;
                    continue;
                }
                self.usages.insert(term.clone(), Usage::default());
                self.has_large_leaves |= term.args().is_empty();
                pending.push((term, true));
            }
            pending.extend(term.args().iter().rev().map(|argument| (argument, false)));
        }
    }

    fn define(&mut self) -> Vec<Term> {
        let mut definitions = Vec::new();
        for term in std::mem::take(&mut self.order) {
            if budget::is_spent() {
                break;
            }
            let (mut depth, mut nodes) = (1, 1_u32);
            for argument in term.args() {
                let usage = is_large(argument).then(|| &self.usages[argument]);
                depth = depth.max(usage.map_or(0, |usage| usage.depth) + 1);
                nodes = nodes.saturating_add(usage.map_or(argument.size(), |usage| usage.nodes));
            }
            let is_bulky = nodes > INLINE_NODES || term.args().is_empty() || term.as_cons().is_some();
            let usage = if depth >= DEEP || (is_bulky && self.usages[&term].is_repeated) {
                definitions.push(self.shorten_arguments(&term));
                Usage { name: Some(name_of(definitions.len() - 1)), nodes: 1, ..Usage::default() }
            } else {
                Usage { depth, nodes, ..Usage::default() }
            };
            self.usages.insert(term, usage);
        }
        definitions
    }

    fn shorten(&self, term: &Term) -> Term {
        term.rewrite(|part| match is_large(part).then(|| self.usages.get(part)?.name) {
            Some(Some(name)) => Rewrite::Replace(Term::Var(name)),
            None if !self.has_large_leaves => Rewrite::Keep,
            _ => Rewrite::Descend,
        })
    }

    fn shorten_arguments(&self, term: &Term) -> Term {
        match term {
            Term::Compound(node) if self.has_large_leaves || is_large(term) => {
                Term::compound(node.name(), node.args().iter().map(|argument| self.shorten(argument)))
            }
            _ => term.clone(),
        }
    }
}
