//! The shared node of a compound term.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Atom, Term};

/// Inline up to two, so that a list cell is one allocation.
pub type Arguments = SmallVec<[Term; 2]>;

#[derive(Clone)]
pub struct Compound(Rc<Node>);

struct Node {
    name: Atom,
    size: u32,
    /// The structural hash, with groundness in its lowest bit.
    summary: u64,
    arguments: Arguments,
}

pub(super) fn mix(seed: u64, value: u64) -> u64 {
    let product = (seed.wrapping_mul(0xD6E8_FEB8_6659_FD93) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ (product >> 29)
}

impl Compound {
    /// The memory of a list cell, with its counts of references.
    pub const BYTES: usize = size_of::<Node>() + 2 * size_of::<usize>();

    pub(super) fn new(name: Atom, arguments: Arguments) -> Compound {
        let (mut hash, mut size, mut ground) = (mix(5, u64::from(name.index())), 1_u32, true);
        for argument in &arguments {
            hash = mix(hash, argument.fingerprint());
            size = size.saturating_add(argument.size());
            ground &= argument.is_ground();
        }
        Compound(Rc::new(Node { name, size, summary: hash << 1 | u64::from(ground), arguments }))
    }

    pub fn name(&self) -> Atom {
        self.0.name
    }

    pub fn args(&self) -> &[Term] {
        &self.0.arguments
    }

    pub fn is_ground(&self) -> bool {
        self.0.summary & 1 == 1
    }

    pub fn size(&self) -> u32 {
        self.0.size
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.0.summary
    }

    /// The identity of this node while it lives: a key for visiting shared subterms once.
    pub fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    /// Whether a traversal could meet this node again, and it is large enough to be worth remembering.
    pub fn may_repeat(&self) -> bool {
        self.0.size > 16 && Rc::strong_count(&self.0) > 1
    }
}

/// Up to this size a term is shallow enough for the compiler's recursive drop.
const SHALLOW_SIZE: u32 = 64;

impl Drop for Node {
    fn drop(&mut self) {
        if self.size <= SHALLOW_SIZE {
            return;
        }
        let mut orphans: SmallVec<[Term; 8]> = self.arguments.drain(..).collect();
        while let Some(orphan) = orphans.pop() {
            if let Term::Compound(Compound(node)) = orphan
                && node.size > SHALLOW_SIZE
                && let Some(mut node) = Rc::into_inner(node)
            {
                node.size = 0;
                orphans.extend(node.arguments.drain(..));
            }
        }
    }
}
