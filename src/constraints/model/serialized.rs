//! `serialized`: one propagator over machine integers, and a formula for each pair that it cannot see through.

use kernel::term::Term;

use super::{LinearForm, Posted, Relation};
use crate::constraints::propagators::{Activity, Disjunctive, Kind, tangled};
use crate::constraints::{Int, Narrowed, Solver, Variable, require};

impl Solver {
    /// Whether these can be added up in machine integers, whatever values are chosen.
    pub fn are_machine_sized(&self, variables: impl IntoIterator<Item = Variable>, constants: Int) -> bool {
        let form = LinearForm::of(variables.into_iter().map(|variable| (1, variable)), 0);
        self.fits_machine(&form.plus(constants.into()))
    }

    pub(super) fn post_serialized(&mut self, starts: &Term, durations: &Term) -> Posted {
        let (starts, durations) = (self.operands(starts)?, self.operands(durations)?);
        require(starts.len() == durations.len())?;
        durations.iter().try_for_each(|&duration| self.set_lower(duration, &Int::ZERO))?;
        let activities =
            starts.into_iter().zip(durations).map(|(start, duration)| Activity { start, duration });
        Ok(self.post_activities(activities.collect())?)
    }

    pub(in crate::constraints) fn post_activities(&mut self, activities: Vec<Activity>) -> Narrowed {
        let count = activities.len();
        let variables = activities.iter().flat_map(|activity| [activity.start, activity.duration]);
        let is_native = count > 1 && self.are_machine_sized(variables, Int::ZERO);
        let needs_pairs = if is_native { tangled(self, &activities) } else { vec![true; count] };
        for one in (0..count).filter(|&one| needs_pairs[one]) {
            for other in (0..count).filter(|&other| other > one || !needs_pairs[other]) {
                self.post_in_turn(activities[one], activities[other])?;
            }
        }
        if is_native {
            self.add_propagator(Disjunctive::new(activities, needs_pairs));
        }
        Ok(())
    }

    fn post_in_turn(&mut self, one: Activity, other: Activity) -> Narrowed {
        self.afford(0)?;
        self.visit(64)?;
        let mut orders = LinearForm::of([], -1);
        for (first, second) in [(one, other), (other, one)] {
            let overlap = LinearForm::of([(1, first.start), (1, first.duration), (-1, second.start)], 0);
            let is_in_order = self.new_literal();
            self.post_form(overlap, Kind::AtMostZero, Some(is_in_order))?;
            orders = orders.plus(is_in_order.into());
        }
        self.post_linear(orders, Relation::AtLeast)
    }
}
