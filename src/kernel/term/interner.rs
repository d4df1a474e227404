//! Hash-consing.

use rustc_hash::FxHashSet;

use super::{Atom, Rewrite, Term};

/// Gives equal compounds one node, so that comparing two of its terms takes constant time.
#[derive(Default)]
pub struct Interner {
    nodes: FxHashSet<Term>,
    addresses: FxHashSet<usize>,
}

impl Interner {
    /// `Term::compound` for arguments that came from this interner.
    pub fn compound(&mut self, name: Atom, arguments: impl IntoIterator<Item = Term>) -> Term {
        adopt(&mut self.nodes, Term::compound(name, arguments), |address| {
            self.addresses.insert(address);
        })
    }

    /// The shared copy of any term, in time proportional to the part that is not shared yet.
    pub fn intern(&mut self, term: &Term) -> Term {
        let Interner { nodes, addresses } = self;
        let mut added = Vec::new();
        let shared = term.rebuild(
            &mut |subterm| match subterm {
                Term::Compound(node) if !addresses.contains(&node.address()) => Rewrite::Descend,
                _ => Rewrite::Keep,
            },
            &mut |node, arguments| {
                adopt(nodes, Term::compound(node.name(), arguments), |address| added.push(address))
            },
        );
        addresses.extend(added);
        shared
    }
}

/// Gives a compound the node of an equal one that was built a short while ago. Its size is fixed.
pub struct Recent(Box<[Term]>);

impl Default for Recent {
    fn default() -> Recent {
        Recent(vec![Term::Int(0); 1 << 13].into())
    }
}

impl Recent {
    /// `Term::substitute`, in time proportional to the whole term.
    pub fn substitute(&mut self, term: &Term, mut value: impl FnMut(u32) -> Term) -> Term {
        term.rebuild(
            &mut |subterm| match subterm {
                Term::Var(number) => Rewrite::Replace(value(*number)),
                _ => Rewrite::Descend,
            },
            &mut |node, arguments| {
                let built = Term::compound(node.name(), arguments);
                let slot = &mut self.0[(built.fingerprint() >> 32) as usize % self.0.len()];
                if *slot != built {
                    *slot = built;
                }
                slot.clone()
            },
        )
    }
}

fn adopt(nodes: &mut FxHashSet<Term>, candidate: Term, added: impl FnOnce(usize)) -> Term {
    let Term::Compound(node) = &candidate else { return candidate };
    if let Some(known) = nodes.get(&candidate) {
        return known.clone();
    }
    added(node.address());
    nodes.insert(candidate.clone());
    candidate
}
