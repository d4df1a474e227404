//! Domains as they are written: `1..3 \/ 7 \/ 9..sup`.

use kernel::term::Term;
use rustc_hash::FxHashSet;

use super::formula::{Truth, relate, tie_any};
use super::{LinearForm, ModelError, Posted, Relation};
use crate::constraints::int::INFINITY;
use crate::constraints::propagators::Membership;
use crate::constraints::ranges::Ranges;
use crate::constraints::{Int, Solver, Variable};

pub(super) struct Set {
    /// Increasing and apart.
    parts: Vec<(Int, Int)>,
    /// The same, if every end is a machine value or infinite.
    machine: Option<Ranges>,
}

enum Task<'a> {
    Read(&'a Term),
    /// Ends a complement, and goes back to the union around it.
    Complement(Union<'a>),
}

/// The parts gathered so far, and the shared terms that they came from.
#[derive(Default)]
struct Union<'a> {
    parts: Vec<(Int, Int)>,
    seen: FxHashSet<&'a Term>,
}

fn merged(mut parts: Vec<(Int, Int)>) -> Vec<(Int, Int)> {
    parts.retain(|(low, high)| low <= high);
    parts.sort_unstable();
    parts.dedup_by(|later, last| {
        let touches = later.0 <= &last.1 + 1;
        if touches && later.1 > last.1 {
            last.1 = later.1.clone();
        }
        touches
    });
    parts
}

fn complement(parts: &[(Int, Int)]) -> impl Iterator<Item = (Int, Int)> {
    let lows = [Int::Inf].into_iter().chain(parts.iter().map(|part| &part.1 + 1));
    let highs = parts.iter().map(|part| &part.0 - 1).chain([Int::Sup]);
    lows.zip(highs).filter(|(low, high)| *low != Int::Sup && *high != Int::Inf)
}

impl Set {
    pub fn read(domain: &Term) -> Posted<Set> {
        if !domain.is_ground() {
            return Err(ModelError::Unbound);
        }
        let malformed = || ModelError::Domain("clpfd_domain", domain.clone());
        let end = |term: &Term, open: Int| Int::from_term(term).or((*term == open.to_term()).then_some(open));
        let (mut tasks, mut union) = (vec![Task::Read(domain)], Union::default());
        let mut complements_left = 1 << 20;
        while let Some(task) = tasks.pop() {
            let term = match task {
                Task::Read(term) => term,
                Task::Complement(outer) => {
                    let inner = merged(std::mem::replace(&mut union, outer).parts);
                    // Nested complements cost their product, and no real domain comes near this.
                    complements_left =
                        usize::checked_sub(complements_left, inner.len() + 1).ok_or_else(malformed)?;
                    union.parts.extend(complement(&inner));
                    continue;
                }
            };
            match term.parts() {
                _ if matches!(term, Term::Compound(node) if node.may_repeat())
                    && !union.seen.insert(term) => {}
                Some(("\\/", [left, right])) => tasks.extend([Task::Read(right), Task::Read(left)]),
                Some(("\\", [inner])) => {
                    tasks.extend([Task::Complement(std::mem::take(&mut union)), Task::Read(inner)])
                }
                Some(("..", [low, high])) => {
                    union.parts.push(end(low, Int::Inf).zip(end(high, Int::Sup)).ok_or_else(malformed)?);
                }
                _ => union
                    .parts
                    .push(Int::from_term(term).map(|value| (value.clone(), value)).ok_or_else(malformed)?),
            }
        }
        let parts = merged(union.parts);
        let machine_end =
            |end: &Int| if end.is_finite() { end.machine() } else { Some(end.sign() * INFINITY) };
        let machine = parts.iter().map(|(low, high)| machine_end(low).zip(machine_end(high))).collect();
        Ok(Set { parts, machine })
    }

    /// Ties the variable's membership to a truth value.
    pub fn tie(&self, solver: &mut Solver, variable: Variable, truth: Truth) -> Posted {
        solver.afford(0)?;
        solver.visit(self.parts.len())?;
        match (&self.machine, truth, &self.parts[..]) {
            (Some(ranges), Truth::Known(true), _) => solver.restrict(variable, ranges)?,
            (Some(ranges), Truth::Known(false), _) => {
                ranges
                    .parts()
                    .iter()
                    .try_for_each(|&(low, high)| solver.remove_range(variable, low, high))?;
            }
            (Some(ranges), Truth::Of(truth), _) => {
                solver.add_propagator(Membership { variable, set: ranges.clone(), truth })
            }
            (None, Truth::Known(true), [(low, high)]) => solver.set_bounds(variable, low, high)?,
            (None, _, parts) => {
                if let (Truth::Known(true), [(low, _), .., (_, high)]) = (truth, parts) {
                    solver.set_bounds(variable, low, high)?;
                }
                let within = parts
                    .iter()
                    .map(|part| Set::within(solver, variable, part))
                    .collect::<Posted<Vec<_>>>()?;
                tie_any(solver, &within, truth)?;
            }
        }
        Ok(())
    }

    fn within(solver: &mut Solver, variable: Variable, (low, high): &(Int, Int)) -> Posted<Truth> {
        let mut beyond = Vec::new();
        for (end, relation) in [(low, Relation::Less), (high, Relation::Greater)] {
            if end.is_finite() {
                beyond.push(Truth::Of(solver.new_literal()));
                let distance = LinearForm::from(variable).minus(end.clone().into());
                relate(solver, distance, relation, beyond[beyond.len() - 1])?;
            }
        }
        let outside = solver.new_literal();
        tie_any(solver, &beyond, Truth::Of(outside))?;
        Ok(Truth::Of(outside.negated()))
    }
}
