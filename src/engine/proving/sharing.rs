//! Naming each large repeated subterm once, so that a document grows with the proof in memory.

use kernel::budget;
use kernel::proof::{Proof, Step};
use kernel::term::{Rewrite, Term};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A term with more nodes, or a text or integer with more bytes, is worth a name.
const LARGE_NODES: u32 = 16;
const LARGE_BYTES: usize = 100;
/// A part nested this deep is named even if it occurs once, to keep every line within the readers' bound.
const DEEP: u32 = 100_000;

/// The variable that stands for the definition at this index, and the reverse.
pub fn name_of(definition: usize) -> u32 {
    u32::MAX - definition as u32
}

pub fn definition_of(variable: u32) -> Option<u32> {
    (variable > u32::MAX / 2).then(|| u32::MAX - variable)
}

/// False if there is surely nothing to name.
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

/// A large term, with all that are equal to it.
struct Part<'a> {
    term: &'a Term,
    /// How often it would be written inside other terms, and as a goal.
    times: u8,
    times_as_goal: u8,
    /// As it is written, with names for its named parts.
    depth: u32,
    name: Option<u32>,
}

/// The names for a proof's terms. It copies none of them: each is shortened as it is written.
#[derive(Default)]
pub struct Names<'a> {
    /// In the order of their names.
    named: Vec<&'a Term>,
    of_compounds: FxHashMap<usize, u32>,
    of_leaves: FxHashMap<&'a Term, u32>,
}

impl<'a> Names<'a> {
    pub fn of(proof: &'a Proof) -> Names<'a> {
        let mut census = Census::default();
        proof.claims.iter().for_each(|claim| census.count_goal(claim));
        for step in proof.steps.iter().take_while(|_| !budget::is_spent()) {
            std::iter::once(&step.goal).chain(&step.uses).for_each(|goal| census.count_goal(goal));
            step.bindings.iter().for_each(|(_, value)| census.count(value));
        }
        if budget::is_spent() { Names::default() } else { census.into_names() }
    }

    /// The terms that have names, in the order of those. Each holds only earlier names.
    pub fn definitions(&self) -> impl Iterator<Item = Term> {
        self.named.iter().map(|term| self.shorten_arguments(term))
    }

    pub fn shorten(&self, term: &Term) -> Term {
        match self.shortening(term) {
            Rewrite::Keep => term.clone(),
            Rewrite::Replace(name) => name,
            Rewrite::Descend => self.shorten_arguments(term),
        }
    }

    /// A goal keeps its name and arguments in view.
    pub fn shorten_arguments(&self, term: &Term) -> Term {
        if !self.may_be_in(term) {
            return term.clone();
        }
        let mut is_root = true;
        term.rewrite(
            |part| if std::mem::take(&mut is_root) { Rewrite::Descend } else { self.shortening(part) },
        )
    }

    fn may_be_in(&self, term: &Term) -> bool {
        !self.of_leaves.is_empty() || (!self.named.is_empty() && is_large(term))
    }

    fn shortening(&self, term: &Term) -> Rewrite {
        let name = match term {
            _ if !self.may_be_in(term) => return Rewrite::Keep,
            Term::Compound(node) => self.of_compounds.get(&node.address()),
            _ => self.of_leaves.get(term),
        };
        name.map_or(Rewrite::Descend, |name| Rewrite::Replace(Term::Var(*name)))
    }
}

/// How often each large term of a proof would be written.
#[derive(Default)]
struct Census<'a> {
    /// Each after its own parts.
    parts: Vec<Part<'a>>,
    by_address: FxHashMap<usize, u32>,
    /// A part whose fingerprint is taken has the next free number.
    by_fingerprint: FxHashMap<u64, u32>,
}

impl<'a> Census<'a> {
    /// A goal is written as a use and as a step. Only a third time makes its arguments worth names.
    fn count_goal(&mut self, goal: &'a Term) {
        if is_large(goal) && !goal.args().is_empty() {
            let known = self.parts.len();
            let Some(place) = self.add(goal) else { return };
            let times = &mut self.parts[place].times_as_goal;
            *times = times.saturating_add(1);
            if place >= known || *times == 2 {
                return;
            }
        }
        goal.args().iter().for_each(|argument| self.count(argument));
    }

    fn count(&mut self, term: &'a Term) {
        if !is_large(term) {
            term.args().iter().for_each(|argument| self.count(argument));
        } else if let Some(place) = self.add(term) {
            self.parts[place].times = self.parts[place].times.saturating_add(1);
        }
    }

    /// The place of a large term. If it is new, its arguments are counted. `None` once the budget is spent.
    fn add(&mut self, term: &'a Term) -> Option<usize> {
        let is_new = |census: &Census, term: &Term| matches!(term, Term::Compound(node) if is_large(term) && !census.by_address.contains_key(&node.address()));
        if let Some(place) = self.place_of(term) {
            return Some(place);
        }
        let mut open: SmallVec<[_; 16]> = smallvec::smallvec![(term, term.args().iter())];
        while !budget::is_spent() {
            let (current, arguments) = open.last_mut()?;
            if let Some(argument) = arguments.find(|argument| is_new(self, argument)) {
                open.push((argument, argument.args().iter()));
                continue;
            }
            let place = self.add_after_arguments(current);
            open.pop();
            if open.is_empty() {
                return Some(place);
            }
        }
        None
    }

    fn add_after_arguments(&mut self, term: &'a Term) -> usize {
        let place = self.find_equal(term).unwrap_or_else(|| {
            term.args().iter().for_each(|argument| self.count(argument));
            let is_free = |key: &u64| !self.by_fingerprint.contains_key(key);
            let key = keys(term).find(is_free).unwrap_or_default();
            self.by_fingerprint.insert(key, self.parts.len() as u32);
            self.parts.push(Part { term, times: 0, times_as_goal: 0, depth: 0, name: None });
            self.parts.len() - 1
        });
        if let Term::Compound(node) = term {
            self.by_address.insert(node.address(), place as u32);
        }
        place
    }

    fn place_of(&self, term: &Term) -> Option<usize> {
        match term {
            Term::Compound(node) => self.by_address.get(&node.address()).map(|place| *place as usize),
            _ => self.find_equal(term),
        }
    }

    /// Its large compound arguments must have their places, by which they are compared.
    fn find_equal(&self, term: &Term) -> Option<usize> {
        let is_same = |(left, right): (&Term, &Term)| match (left, right) {
            (Term::Compound(first), Term::Compound(second)) if is_large(left) => {
                first.address() == second.address() || self.place_of(left) == self.place_of(right)
            }
            _ => left == right,
        };
        let is_equal = |known: &Term| match (term, known) {
            (Term::Compound(new), Term::Compound(known)) => {
                (new.name(), new.args().len()) == (known.name(), known.args().len())
                    && new.args().iter().zip(known.args()).all(is_same)
            }
            _ => term == known,
        };
        let places = keys(term).map_while(|key| self.by_fingerprint.get(&key));
        places.map(|place| *place as usize).find(|place| is_equal(self.parts[*place].term))
    }

    fn into_names(mut self) -> Names<'a> {
        let mut names = Names::default();
        for place in 0..self.parts.len() {
            let inner = self.parts[place].term.args().iter().filter(|argument| is_large(argument));
            let depths = inner.filter_map(|argument| Some(self.parts[self.place_of(argument)?].depth));
            let (depth, part) = (1 + depths.max().unwrap_or(0), &mut self.parts[place]);
            if depth < DEEP && part.times <= 1 {
                part.depth = depth;
                continue;
            }
            let name = *part.name.insert(name_of(names.named.len()));
            names.named.push(part.term);
            if part.term.args().is_empty() {
                names.of_leaves.insert(part.term, name);
            }
        }
        drop(self.by_fingerprint);
        let places = self.by_address.into_iter();
        names.of_compounds =
            places.filter_map(|(address, place)| Some((address, self.parts[place as usize].name?))).collect();
        names
    }
}

fn keys(term: &Term) -> impl Iterator<Item = u64> + use<> {
    std::iter::successors(Some(term.fingerprint()), |key| Some(key.wrapping_add(1)))
}
