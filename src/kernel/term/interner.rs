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

fn adopt(nodes: &mut FxHashSet<Term>, candidate: Term, added: impl FnOnce(usize)) -> Term {
    let Term::Compound(node) = &candidate else { return candidate };
    if let Some(known) = nodes.get(&candidate) {
        return known.clone();
    }
    added(node.address());
    nodes.insert(candidate.clone());
    candidate
}
