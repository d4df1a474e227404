//! A copy of a network that narrows schedules better, and in which a nogood can speak of the order of two tasks.
//!
//! A pair of unknowns gets a third for its gap, the one less the other, and what is said of the pair is said of
//! that. So the copy has the same solutions. Two tasks that cannot overlap leave a hole in their gap.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Unknown;
use super::domain::Domain;
use super::network::Network;
use super::nogoods::Test;
use super::rules::{Constraint, Linear, Relation, Rule};
use super::turns::Turns;
use crate::proof::{Comparison, Condition, Subject};

/// Larger numbers are left alone, so that no sum here overflows.
const MODEST: i64 = 1 << 40;
const MOST_GAPS: usize = 1 << 16;
/// The pairs of a larger `cumulative` are not looked at.
const MOST_TASKS: usize = 256;

/// An unknown plus a constant.
type Shifted = (Unknown, i64);

/// An item of a labeling.
#[derive(Clone, Copy)]
pub enum Item {
    Open(Unknown),
    /// With its value, if that is a machine integer.
    Known(Option<i64>),
}

/// Where the subjects of conditions are in the copy.
pub struct Gaps {
    /// Each modest unknown, in terms of the first of those from which it differs by a constant.
    bases: Vec<Option<Shifted>>,
    /// Later than every other base.
    zero: Unknown,
    /// The earlier base comes first.
    gaps: IndexMap<(Unknown, Unknown), Unknown, FxBuildHasher>,
    items: Vec<Option<Shifted>>,
}

pub struct Sharpened {
    pub network: Network,
    pub gaps: Gaps,
    /// Two unknowns and their gap, for each pair of tasks that must be put in some order.
    pub orders: Vec<[Unknown; 3]>,
    pub is_schedule: bool,
}

/// The root is narrowed. The copy tells all that it can of the `shown` unknowns and of the conditions.
pub fn sharpen(root: &Network, items: &[Item], shown: &[Unknown], nogoods: &[Vec<Condition>]) -> Sharpened {
    let mut network = root.clone();
    let constraints = network.take_constraints();
    network.domains.charge(root.bytes() / 4);
    let zero = network.unknown(Domain::single(0));
    let bases = bases(&network, shown, &constraints);
    let item = |item: &Item| match *item {
        Item::Open(unknown) => bases[unknown as usize],
        Item::Known(value) => Some((zero, modest(value?.into())?)),
    };
    let gaps = Gaps { items: items.iter().map(item).collect(), bases, zero, gaps: IndexMap::default() };
    let mut builder = Builder { network, gaps, cuts: FxHashSet::default(), turns: Turns::default() };
    for nogood in nogoods {
        builder.network.domains.charge(1 + 2 * nogood.len());
        for condition in nogood.iter().filter(|condition| matches!(condition.subject, Subject::Gap(..))) {
            if let Some(statement) = builder.gaps.read(condition) {
                builder.introduce(statement);
            }
        }
    }
    let has_resource = constraints.iter().any(|constraint| matches!(constraint.rule, Rule::Cumulative));
    builder.restate(constraints, shown);
    builder.finish(has_resource)
}

fn modest(value: i128) -> Option<i64> {
    (value.abs() < MODEST.into()).then_some(value as i64)
}

/// Says how the first unknown less the second compares with the value.
#[derive(Clone, Copy)]
struct Statement(Unknown, Unknown, Comparison, i64);

impl Statement {
    fn new(one: Shifted, other: Shifted, comparison: Comparison, value: i64) -> Statement {
        let value = value - one.1 + other.1;
        if one.0 <= other.0 {
            Statement(one.0, other.0, comparison, value)
        } else {
            Statement(other.0, one.0, comparison.mirrored(), -value)
        }
    }
}

/// The constraint as one unknown less another, compared with a value, if it is of that form.
fn as_difference(constraint: &Constraint) -> Option<(Unknown, Unknown, Comparison, i64)> {
    let Rule::Linear(linear) = &constraint.rule else { return None };
    let comparison = match linear.relation {
        Relation::Equal => Comparison::Equal,
        Relation::Unequal => Comparison::NotEqual,
        Relation::AtMost => Comparison::AtMost,
    };
    match (&linear.factors[..], &constraint.places[..]) {
        ([1, -1], &[one, other]) | ([-1, 1], &[other, one]) => {
            Some((one, other, comparison, modest(-linear.constant)?))
        }
        _ => None,
    }
}

/// Follows the equations of two unknowns, from the shown ones first.
fn bases(network: &Network, shown: &[Unknown], constraints: &[Constraint]) -> Vec<Option<Shifted>> {
    let count = network.domains.count();
    let is_modest = |unknown: Unknown| {
        let domain = &network.domains[unknown];
        -MODEST < domain.low && domain.high < MODEST
    };
    let mut equals: FxHashMap<Unknown, Vec<Shifted>> = FxHashMap::default();
    for constraint in constraints.iter().filter(|constraint| constraint.truth.is_none()) {
        if let Some((one, other, Comparison::Equal, value)) = as_difference(constraint) {
            equals.entry(other).or_default().push((one, value));
            equals.entry(one).or_default().push((other, -value));
        }
    }
    let mut bases = vec![None; count];
    for base in shown.iter().copied().chain(0..count as Unknown) {
        let mut reached = vec![(base, 0)];
        while let Some((unknown, offset)) = reached.pop() {
            if bases[unknown as usize].is_none() && is_modest(unknown) && modest(offset.into()).is_some() {
                bases[unknown as usize] = Some((base, offset));
                let others = equals.get(&unknown).into_iter().flatten();
                reached.extend(others.map(|&(other, more)| (other, offset + more)));
            }
        }
    }
    bases
}

impl Gaps {
    /// The same condition on an unknown of the copy, if there is one for it.
    pub fn test(&self, condition: &Condition) -> Option<Test> {
        self.locate(self.read(condition)?)
    }

    fn read(&self, condition: &Condition) -> Option<Statement> {
        let item = |place: u32| *self.items.get(place as usize)?;
        let (one, other) = match condition.subject {
            Subject::Item(place) => (item(place)?, (self.zero, 0)),
            Subject::Gap(one, other) => (item(one)?, item(other)?),
        };
        Some(Statement::new(one, other, condition.comparison, modest(condition.value.into())?))
    }

    fn locate(&self, Statement(one, other, comparison, value): Statement) -> Option<Test> {
        let unknown = match other {
            _ if other == one => self.zero,
            _ if other == self.zero => one,
            _ => *self.gaps.get(&(one, other))?,
        };
        Some(Test { unknown, comparison, value })
    }

    /// What a constraint says of two different bases, if that is all that it says.
    fn statement(&self, constraint: &Constraint) -> Option<Statement> {
        let (one, other, comparison, value) = as_difference(constraint)?;
        let (one, other) = (self.bases[one as usize]?, self.bases[other as usize]?);
        (one.0 != other.0).then(|| Statement::new(one, other, comparison, value))
    }
}

struct Builder {
    network: Network,
    gaps: Gaps,
    /// For a gap, the values just above which some test changes its mind.
    cuts: FxHashSet<(Unknown, i64)>,
    turns: Turns,
}

impl Builder {
    /// Makes an unknown for the statement's gap, unless there are too many.
    fn introduce(&mut self, statement: Statement) -> Option<Test> {
        let Statement(one, other, comparison, value) = statement;
        if self.gaps.locate(statement).is_none() && self.gaps.gaps.len() < MOST_GAPS {
            let (first, second) = (&self.network.domains[one], &self.network.domains[other]);
            let possible = Domain::between(first.low - second.high, first.high - second.low);
            self.gaps.gaps.insert((one, other), self.network.unknown(possible));
        }
        let test = self.gaps.locate(statement)?;
        if comparison != Comparison::AtLeast {
            self.cuts.insert((test.unknown, value));
        }
        if comparison != Comparison::AtMost {
            self.cuts.insert((test.unknown, value - 1));
        }
        Some(test)
    }

    /// One of the two statements holds. True if that is now known as a hole in a gap.
    fn either(&mut self, first: Statement, second: Statement) -> bool {
        let (below, above) = if first.2 == Comparison::AtMost { (first, second) } else { (second, first) };
        let (Statement(one, other, Comparison::AtMost, most), Statement(.., Comparison::AtLeast, least)) =
            (below, above)
        else {
            return false;
        };
        if (one, other) != (above.0, above.1) || one == other {
            return false;
        }
        let (Some(below), Some(above)) = (self.introduce(below), self.introduce(above)) else { return false };
        let allowed = Domain::of_ranges(below.set().ranges().chain(above.set().ranges()).collect());
        self.network.add(Constraint::new(Rule::Within(allowed), [below.unknown], None));
        if most < 0 && 0 < least {
            self.turns.note([one, other], [-most, least]);
        }
        true
    }

    fn restate(&mut self, constraints: Vec<Constraint>, shown: &[Unknown]) {
        let mut uses = vec![0_u32; self.network.domains.count()];
        for unknown in constraints.iter().flat_map(Constraint::unknowns).chain(shown.iter().copied()) {
            uses[unknown as usize] += 1;
        }
        let mut meanings = FxHashMap::default();
        for constraint in &constraints {
            if let (Some(truth), Some(statement)) = (constraint.truth, self.gaps.statement(constraint)) {
                self.introduce(statement);
                meanings.insert(truth, statement);
            }
        }
        // Truth values that served only to say what a hole now says.
        let mut spare = FxHashSet::default();
        for constraint in &constraints {
            if let Rule::Cumulative = constraint.rule {
                self.separate_tasks(&constraint.places);
            } else if let Some(truths) = as_disjunction(constraint)
                && let [Some(&first), Some(&second)] = truths.map(|truth| meanings.get(&truth))
                && self.either(first, second)
                && truths.iter().all(|&truth| uses[truth as usize] == 2 && self.is_unbound(truth))
            {
                spare.extend(truths);
            }
        }
        for constraint in constraints {
            if !constraint.unknowns().any(|unknown| spare.contains(&unknown)) {
                self.add(constraint);
            }
        }
    }

    /// Whether only constraints say anything of the truth value.
    fn is_unbound(&self, truth: Unknown) -> bool {
        !self.network.domains.is_known(truth) && !self.network.is_kept_apart(truth)
    }

    /// Two tasks that together need more than the limit take turns.
    fn separate_tasks(&mut self, places: &[Unknown]) {
        self.network.add(Constraint::new(Rule::Energy, places.iter().copied(), None));
        let (domains, mut tasks) = (&self.network.domains, Vec::new());
        let limit = domains[places[0]].clone();
        for &[start, duration, _, demand] in places[1..].as_chunks().0 {
            let least_length = modest(domains[duration].low.into());
            if let (Some(start), Some(length)) = (self.gaps.bases[start as usize], least_length) {
                tasks.push((start, length, domains[demand].low));
            }
        }
        if tasks.len() > MOST_TASKS || !limit.is_finite() {
            return;
        }
        self.network.domains.charge(tasks.len() * tasks.len());
        for (place, &(one, one_length, one_demand)) in tasks.iter().enumerate() {
            for &(other, other_length, other_demand) in &tasks[place + 1..] {
                if one_demand + other_demand > limit.high && self.gaps.gaps.len() < MOST_GAPS {
                    self.either(
                        Statement::new(one, other, Comparison::AtMost, -one_length),
                        Statement::new(one, other, Comparison::AtLeast, other_length),
                    );
                }
            }
        }
    }

    fn add(&mut self, constraint: Constraint) {
        let statement = self.gaps.statement(&constraint).filter(|it| self.gaps.locate(*it).is_some());
        if let Some(test) = statement.and_then(|statement| self.introduce(statement)) {
            let rule = Rule::Within(test.set());
            return self.network.add(Constraint::new(rule, [test.unknown], constraint.truth));
        }
        if let (Rule::Linear(linear), &[a, b, c]) = (&constraint.rule, &constraint.places[..]) {
            let summands = [(a, linear.factors[0]), (b, linear.factors[1]), (c, linear.factors[2])];
            for [one, other, third] in [[0, 1, 2], [0, 2, 1], [1, 2, 0]].map(|it| it.map(|at| summands[at])) {
                self.add_with_gap([one, other, third], linear, constraint.truth);
            }
        }
        self.network.add(constraint);
    }

    /// Says a sum of three again, with the gap in place of the first two, if they have one.
    fn add_with_gap(&mut self, summands: [(Unknown, i64); 3], linear: &Linear, truth: Option<Unknown>) {
        let [(one, factor), (other, opposite), third] = summands;
        if let (Some(one), Some(other)) = (self.gaps.bases[one as usize], self.gaps.bases[other as usize])
            && let Some(&gap) = self.gaps.gaps.get(&(one.0.min(other.0), one.0.max(other.0)))
            && factor == -opposite
        {
            let constant = linear.constant + i128::from(factor) * i128::from(one.1 - other.1);
            let summands = vec![(gap, if one.0 < other.0 { factor } else { opposite }), third];
            self.network.add(Linear::constraint(summands, constant, linear.relation, truth));
        }
    }

    fn finish(self, has_resource: bool) -> Sharpened {
        let Builder { mut network, gaps, cuts, turns } = self;
        let mut cuts: Vec<(Unknown, i64)> = cuts.into_iter().collect();
        cuts.sort_unstable();
        network.domains.charge(8 * cuts.len());
        network.domains.held += size_of_val(&cuts[..]);
        let mut orders = Vec::new();
        for (&(one, other), &gap) in &gaps.gaps {
            let own = cuts[cuts.partition_point(|cut| cut.0 < gap)..].iter().take_while(|cut| cut.0 == gap);
            let own: Rc<[i64]> = own.map(|cut| cut.1).collect();
            network.add(Constraint::new(Rule::Gap(own), [one, other, gap], None));
            if turns.lead(one, other).is_some() {
                orders.push([one, other, gap]);
            }
        }
        turns.add_sequences(&mut network);
        Sharpened { network, gaps, is_schedule: has_resource || !orders.is_empty(), orders }
    }
}

/// The two truth values, if the constraint says just that one of them is 1.
fn as_disjunction(constraint: &Constraint) -> Option<[Unknown; 2]> {
    match (&constraint.rule, &constraint.places[..], constraint.truth) {
        (
            Rule::Linear(Linear { factors, constant: 1, relation: Relation::AtMost, .. }),
            &[one, other],
            None,
        ) if factors[..] == [-1, -1] => Some([one, other]),
        _ => None,
    }
}
