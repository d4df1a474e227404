//! Finds, among many terms of one predicate, those that unify with a given one.
//!
//! Each term is filed under the symbol that it has at each path. A search takes the path at which
//! the fewest terms have either the same symbol, or a variable on the way there.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use crate::term::Term;

/// So few terms are tried one by one.
const FEW: usize = 8;
/// How many paths of a term are looked at, shortest first.
const PATHS: usize = 48;
/// A pair of terms that takes longer than this is taken to unify.
const UNIFICATION_STEPS: usize = 100_000;

pub struct PatternIndex<T> {
    entries: SmallVec<[(Term, T); 1]>,
    /// The entries by path and symbol, once there are more than `FEW`.
    files: Option<Box<FxHashMap<u64, SmallVec<[u32; 2]>>>>,
}

impl<T> Default for PatternIndex<T> {
    fn default() -> Self {
        PatternIndex { entries: SmallVec::new(), files: None }
    }
}

/// A subterm, where it is, and the node above it.
struct Node<'a> {
    term: &'a Term,
    path: u64,
    parent: Option<usize>,
}

impl Node<'_> {
    fn symbol_key(&self) -> u64 {
        match self.term {
            Term::Compound(node) => FxBuildHasher.hash_one((self.path, node.name(), node.args().len())),
            term => FxBuildHasher.hash_one((self.path, term.fingerprint())),
        }
    }
}

/// The upper nodes of a term, each with whether it stands for any term: a variable, or a compound
/// whose arguments are left out.
fn outline(term: &Term) -> Vec<(Node<'_>, bool)> {
    let mut nodes = Vec::new();
    let mut queue = VecDeque::from([Node { term, path: 0, parent: None }]);
    while let Some(node) = queue.pop_front() {
        let arguments = node.term.args();
        let fits = nodes.len() + queue.len() + arguments.len() < PATHS || nodes.is_empty();
        if fits {
            let (above, parent) = (node.symbol_key(), Some(nodes.len()));
            let path = |place: usize| FxBuildHasher.hash_one((above, place));
            queue.extend(arguments.iter().enumerate().map(|(place, term)| Node {
                term,
                path: path(place),
                parent,
            }));
        }
        let open = node.term.is_var() || (!fits && !arguments.is_empty());
        nodes.push((node, open));
    }
    nodes
}

impl<T> PatternIndex<T> {
    pub fn insert(&mut self, pattern: Term, value: T) {
        self.entries.push((pattern, value));
        if self.entries.len() <= FEW {
            return;
        }
        let first = if self.files.is_some() { self.entries.len() - 1 } else { 0 };
        let files = self.files.get_or_insert_default();
        for (place, (pattern, _)) in self.entries.iter().enumerate().skip(first) {
            for (node, open) in outline(pattern) {
                files.entry(if open { node.path } else { node.symbol_key() }).or_default().push(place as u32);
            }
        }
    }

    /// The values of the terms that unify with `term`, whose variables are its own.
    pub fn unifying<'a>(&'a self, term: &'a Term) -> impl Iterator<Item = &'a T> {
        let (all, files) = match self.narrowest(term) {
            Some(files) => (0..0, files),
            None => (0..self.entries.len() as u32, SmallVec::new()),
        };
        let candidates =
            all.chain(files.into_iter().flatten().copied()).map(|place| &self.entries[place as usize]);
        candidates.filter(move |(pattern, _)| may_unify(pattern, term)).map(|(_, value)| value)
    }

    fn narrowest(&self, term: &Term) -> Option<SmallVec<[&[u32]; 4]>> {
        let files = self.files.as_ref()?;
        let file = |key: u64| files.get(&key).map_or(&[][..], |file| file);
        let nodes = outline(term);
        let choices = nodes.iter().filter(|(node, _)| !node.term.is_var()).map(|(node, _)| {
            let way = std::iter::successors(Some(node), |node| node.parent.map(|parent| &nodes[parent].0));
            way.map(|node| file(node.path)).chain([file(node.symbol_key())]).collect::<SmallVec<[_; 4]>>()
        });
        choices.min_by_key(|files| files.iter().map(|file| file.len()).sum::<usize>())
    }
}

/// A term, and which of the two terms' variables it uses.
type Side<'a> = (&'a Term, bool);
type Bindings<'a> = SmallVec<[((u32, bool), Side<'a>); 8]>;

/// Whether two terms that share no variables unify, with the occurs check.
pub fn may_unify(left: &Term, right: &Term) -> bool {
    let mut bindings = Bindings::new();
    let mut pending: SmallVec<[(Side<'_>, Side<'_>); 8]> = smallvec![((left, false), (right, true))];
    let mut steps = 0;
    while let Some((left, right)) = pending.pop() {
        steps += 1 + bindings.len();
        if steps > UNIFICATION_STEPS {
            break;
        }
        let (left, right) = (resolve(left, &bindings), resolve(right, &bindings));
        let (left, right) = if right.0.is_var() { (right, left) } else { (left, right) };
        match (left.0, right.0) {
            (Term::Var(first), Term::Var(second)) if (first, left.1) == (second, right.1) => {}
            (Term::Var(number), _) => {
                if occurs((*number, left.1), right, &bindings, &mut steps) {
                    return false;
                }
                bindings.push(((*number, left.1), right));
            }
            (Term::Compound(first), Term::Compound(second)) if !(first.is_ground() && second.is_ground()) => {
                if (first.name(), first.args().len()) != (second.name(), second.args().len()) {
                    return false;
                }
                let pairs = first.args().iter().zip(second.args());
                pending.extend(pairs.map(|(first, second)| ((first, left.1), (second, right.1))));
            }
            (first, second) if first != second => return false,
            _ => {}
        }
    }
    true
}

fn resolve<'a>(mut side: Side<'a>, bindings: &Bindings<'a>) -> Side<'a> {
    while let Term::Var(number) = side.0
        && let Some((_, value)) = bindings.iter().find(|(variable, _)| *variable == (*number, side.1))
    {
        side = *value;
    }
    side
}

fn occurs<'a>(variable: (u32, bool), within: Side<'a>, bindings: &Bindings<'a>, steps: &mut usize) -> bool {
    let mut pending: SmallVec<[Side<'a>; 8]> = smallvec![within];
    while let Some(side) = pending.pop().filter(|_| *steps <= UNIFICATION_STEPS) {
        *steps += 1 + bindings.len();
        match resolve(side, bindings) {
            (Term::Var(number), side) if (*number, side) == variable => return true,
            (term, side) if !term.is_ground() => pending.extend(term.args().iter().map(|part| (part, side))),
            _ => {}
        }
    }
    false
}
