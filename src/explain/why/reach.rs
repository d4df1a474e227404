//! What a goal may come to call, judged from the program's text. It errs on the side of more.

use kernel::library::{self, Entry, Evidence, MetaArgument};
use kernel::program::{ClauseKind, Theory};
use kernel::term::{Atom, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::explain::conclusions;

type Name = (Atom, usize);

pub struct CallGraph {
    /// The bodies of the rules that conclude each predicate, in any module.
    bodies: FxHashMap<Name, Vec<Term>>,
}

pub struct Reach(FxHashSet<Name>);

fn name_of(term: &Term) -> Option<Name> {
    term.callable().map(|(name, arguments)| (name, arguments.len()))
}

fn entry((name, arity): Name) -> Option<&'static Entry> {
    library::public(name, arity as u32).or_else(|| library::entry(Atom::RULES, name, arity as u32))
}

impl CallGraph {
    pub fn new(theory: &Theory) -> CallGraph {
        let mut bodies: FxHashMap<Name, Vec<Term>> = FxHashMap::default();
        for clause in theory.clauses.iter().filter(|clause| clause.kind != ClauseKind::Fact) {
            for name in conclusions(theory, clause).iter().filter_map(name_of) {
                bodies.entry(name).or_default().push(clause.body.clone());
            }
        }
        CallGraph { bodies }
    }

    pub fn reach(&self, goal: &Term) -> Reach {
        let (mut reached, mut pending) = (FxHashSet::default(), vec![goal]);
        while let Some(goal) = pending.pop() {
            let mut names = Vec::new();
            goal.walk(|part| {
                let Some(name) = name_of(part) else { return false };
                names.push(name);
                let roles = entry(name).map_or(&[][..], |entry| &entry.arguments);
                for (role, argument) in roles.iter().zip(part.args()) {
                    let extra = match role {
                        MetaArgument::Closure(count) => usize::from(*count),
                        MetaArgument::Grammar => 2,
                        _ => continue,
                    };
                    names.extend(name_of(argument).map(|(name, arity)| (name, arity + extra)));
                }
                true
            });
            for name in names.into_iter().filter(|name| reached.insert(*name)) {
                pending.extend(self.bodies.get(&name).into_iter().flatten());
            }
        }
        Reach(reached)
    }

    /// How many rules conclude the goal's predicate.
    pub fn rule_count(&self, goal: &Term) -> usize {
        name_of(goal).and_then(|name| self.bodies.get(&name)).map_or(0, Vec::len)
    }

    pub fn is_recursive(&self, goal: &Term) -> bool {
        let Some(name) = name_of(goal) else { return false };
        let bodies = self.bodies.get(&name).into_iter().flatten().cloned();
        self.reach(&Term::list(bodies)).0.contains(&name)
    }
}

impl Reach {
    pub fn has(&self, name: Atom, arity: u32) -> bool {
        self.0.contains(&(name, arity as usize))
    }

    /// A builtin whose result depends on more than its arguments, or that changes something.
    pub fn has_state(&self) -> bool {
        self.entries().any(|entry| entry.evidence == Evidence::Assumed)
    }

    /// A builtin that can put a condition on a variable, which a copy of the variable would lack.
    pub fn has_constraints(&self) -> bool {
        self.entries().any(|entry| {
            entry.is_constraint() || matches!(entry.module.name(), "coroutines" | "clpb" | "reif")
        })
    }

    fn entries(&self) -> impl Iterator<Item = &'static Entry> {
        self.0.iter().filter_map(|name| entry(*name))
    }
}
