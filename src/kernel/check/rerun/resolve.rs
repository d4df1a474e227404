//! Values as terms, with their bindings applied.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::heap::{Attribute, Heap, MOST_VISITS, Value};
use super::{Outcome, Unsettled};
use crate::term::Term;

/// A term with no more compounds than this is resolved by recursion, without a table.
const SMALL: u32 = 24;

/// Makes absolute terms. A part that several of them share is made once.
pub struct Resolver<'a> {
    heap: &'a Heap,
    /// By address and base. `None` while its arguments are being made, so meeting that is a cycle.
    made: FxHashMap<(usize, u32), Option<Term>>,
    /// The variables met that have an attribute, perhaps more than once.
    pub attributed: Vec<(u32, Attribute)>,
    pub work: u64,
}

impl<'a> Resolver<'a> {
    pub fn new(heap: &'a Heap) -> Resolver<'a> {
        Resolver { heap, made: FxHashMap::default(), attributed: Vec::new(), work: 0 }
    }

    pub fn resolve(&mut self, term: &'a Term, base: u32) -> Outcome<Term> {
        let mut allowance = SMALL;
        let small = self.small(term, base, &mut allowance);
        self.work += u64::from(SMALL - allowance);
        small.map_or_else(|| self.large(term, base), Ok)
    }

    fn small(&mut self, term: &Term, base: u32, allowance: &mut u32) -> Option<Term> {
        let heap = self.heap;
        match heap.follow(term, base) {
            (Term::Compound(node), base) if !node.is_ground() => {
                *allowance = allowance.checked_sub(1 + node.args().len() as u32 / 8)?;
                let arguments = node.args().iter().map(|argument| self.small(argument, base, allowance));
                Some(Term::compound(node.name(), arguments.collect::<Option<SmallVec<[Term; 4]>>>()?))
            }
            (leaf, base) => Some(self.leaf(leaf, base)),
        }
    }

    fn leaf(&mut self, term: &Term, base: u32) -> Term {
        let Some((cell, attribute)) = self.heap.unbound(term, base) else { return term.clone() };
        if attribute != Attribute::Plain {
            self.attributed.push((cell, attribute));
        }
        Term::Var(cell)
    }

    fn large(&mut self, term: &'a Term, base: u32) -> Outcome<Term> {
        let (mut pending, mut done) = (vec![(term, base, false)], Vec::new());
        let end = self.work + 2 * MOST_VISITS;
        while let Some((term, base, is_entered)) = pending.pop() {
            self.work += 1;
            if self.work > end || self.heap.has_hopped_too_far() {
                return Err(Unsettled::Memory);
            }
            let (term, base) = self.heap.follow(term, base);
            let Term::Compound(node) = term else {
                done.push(self.leaf(term, base));
                continue;
            };
            let key = (node.address(), base);
            if node.is_ground() {
                done.push(term.clone());
            } else if is_entered {
                let made = Term::compound(node.name(), done.drain(done.len() - node.args().len()..));
                self.made.insert(key, Some(made.clone()));
                done.push(made);
            } else if let Some(known) = self.made.get(&key) {
                done.push(known.clone().ok_or(Unsettled::CyclicTerm)?);
            } else {
                self.made.insert(key, None);
                pending.push((term, base, true));
                pending.extend(node.args().iter().rev().map(|argument| (argument, base, false)));
            }
        }
        done.pop().ok_or(Unsettled::Unsupported)
    }
}

/// An absolute term, and its variables that have an attribute.
pub struct Resolved {
    pub term: Term,
    pub attributed: Vec<(u32, Attribute)>,
}

impl Heap {
    pub fn resolve(&mut self, value: &Value) -> Outcome<Resolved> {
        let mut resolver = Resolver::new(self);
        let term = resolver.resolve(&value.term, value.base);
        let Resolver { attributed, work, .. } = resolver;
        self.work += work;
        Ok(Resolved { term: term?, attributed })
    }

    /// For a value whose constraints would matter.
    pub fn resolve_plain(&mut self, value: &Value) -> Outcome<Term> {
        let Resolved { term, attributed } = self.resolve(value)?;
        if attributed.is_empty() { Ok(term) } else { Err(Unsettled::Propagation) }
    }

    /// A copy that outlives backtracking, with the number of its variables.
    pub fn export(&mut self, value: &Value) -> Outcome<(Term, u32)> {
        Ok(self.resolve_plain(value)?.renumbered())
    }

    /// The term, if it is ground and that is quick to see.
    pub fn small_ground(&self, term: &Term, base: u32) -> Option<Term> {
        Resolver::new(self).small(term, base, &mut { SMALL }).filter(Term::is_ground)
    }

    /// False only if the value cannot become the term, however its variables are bound.
    pub fn may_become(&mut self, value: &Value, term: &Term) -> bool {
        let (mut pending, mut visits) = (vec![(&value.term, value.base, term)], 0);
        let mut agrees = true;
        while agrees
            && visits < MOST_VISITS
            && let Some((part, base, wanted)) = pending.pop()
        {
            visits += 1;
            match self.follow(part, base) {
                (Term::Var(_), _) => {}
                (part, _) if part.is_ground() => agrees = part == wanted,
                (part, base) => {
                    agrees = !clash(part, wanted) && !wanted.is_var();
                    pending.extend(part.args().iter().zip(wanted.args()).map(|(part, it)| (part, base, it)));
                }
            }
        }
        self.work += visits / 2;
        agrees
    }
}

/// Whether the roots of two terms keep them from unifying.
pub fn clash(one: &Term, other: &Term) -> bool {
    match (one, other) {
        (Term::Var(_), _) | (_, Term::Var(_)) => false,
        (Term::Compound(one), Term::Compound(other)) => {
            one.name() != other.name() || one.args().len() != other.args().len()
        }
        _ => one != other,
    }
}
