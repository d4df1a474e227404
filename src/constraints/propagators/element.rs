//! `element`: the value is the item at the index, counted from 1.

use kernel::term::Term;

use super::{Equality, Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::ranges::Ranges;
use crate::constraints::solver::{Event, Priority};
use crate::constraints::word::ones;
use crate::constraints::{Int, Narrowed, Solver, Variable};

/// Fewer ranges than this always fit in memory.
const MANY_PARTS: usize = 1 << 16;

/// The index is within the list.
pub(in crate::constraints) struct Element {
    pub index: Variable,
    pub items: Vec<Variable>,
    pub value: Variable,
}

impl Element {
    fn item(&self, index: i64) -> Variable {
        self.items[index as usize - 1]
    }

    fn may_equal(&self, solver: &Solver, item: Variable) -> bool {
        match (solver.machine_value(item), solver.machine_value(self.value)) {
            (Some(value), _) => solver.contains(self.value, value),
            (_, Some(value)) => solver.contains(item, value),
            _ => solver.overlap(item, self.value, 0),
        }
    }

    /// All of a run in one pass, if the index and the value are bitsets and the items left are fixed.
    fn narrow_by_constants(&self, solver: &mut Solver) -> Option<Narrowed> {
        let (indexes, values) = (u64::try_from(solver.bitset(self.index)?).ok()?, solver.bitset(self.value)?);
        let (first, base) = (solver.min(self.index), solver.min(self.value));
        let (mut kept, mut offered) = (0, [0u64; 2]);
        for place in ones(indexes) {
            let distance = solver.machine_value(self.item(first + place as i64))? - base;
            let word = (distance >> 6) as usize & 1;
            let bit = [values as u64, (values >> 64) as u64][word]
                & u64::from((0..128).contains(&distance)) << (distance & 63);
            offered[word] |= bit;
            kept |= u64::from(bit != 0) << place;
        }
        let offered = u128::from(offered[0]) | u128::from(offered[1]) << 64;
        Some(
            solver
                .keep_bits(self.index, first, kept.into())
                .and_then(|()| solver.keep_bits(self.value, base, offered)),
        )
    }

    fn keep_offered_values(&self, solver: &mut Solver, indexes: &Ranges) -> Narrowed {
        let items = || indexes.values().map(|index| self.item(index));
        let base = solver.min(self.value);
        let aligned = |item| {
            let shift = solver.min(item) - base;
            let distance = shift.unsigned_abs().min(128) as u32;
            solver.bitset(item).map(|bits| {
                if shift < 0 { bits.unbounded_shr(distance) } else { bits.unbounded_shl(distance) }
            })
        };
        if solver.bitset(self.value).is_some()
            && let Some(offered) = items().try_fold(0, |offered, item| Some(offered | aligned(item)?))
        {
            return solver.keep_bits(self.value, base, offered);
        }
        let (mut parts, mut low, mut high) = (Vec::new(), Int::Sup, Int::Inf);
        for item in items() {
            parts.extend_from_slice(solver.ranges(item).parts());
            if parts.len() > MANY_PARTS {
                solver.afford(2 * size_of_val(&*parts))?;
            }
            (low, high) = (low.min(solver.lower(item)), high.max(solver.upper(item)));
        }
        solver.set_bounds(self.value, &low, &high)?;
        solver.restrict(self.value, &Ranges::union_of(parts))
    }
}

impl Propagator for Element {
    fn watch(&self, watch: Watch) {
        [self.index, self.value]
            .iter()
            .chain(&self.items)
            .for_each(|&variable| watch(variable, Event::Domain));
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        if self.index != self.value
            && let Some(narrowed) = self.narrow_by_constants(solver)
        {
            return narrowed.and_then(|()| Status::entailed_if(solver.is_fixed(self.index)));
        }
        for index in solver.ranges(self.index).values() {
            if !self.may_equal(solver, self.item(index)) {
                solver.remove(self.index, index)?;
            }
        }
        let Some(index) = solver.machine_value(self.index) else {
            return self.keep_offered_values(solver, &solver.ranges(self.index)).map(|()| Status::Active);
        };
        Equality(self.value, self.item(index)).propagate(solver)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Element(self)
    }

    fn describe(&self, solver: &Solver) -> Term {
        Term::compound(
            "element",
            [solver.term_of(self.index), solver.list_of(&self.items), solver.term_of(self.value)],
        )
    }

    fn priority(&self) -> Priority {
        Priority::Linear
    }

    fn cost(&self) -> usize {
        self.items.len()
    }
}
