//! A value is no less than one of several others, as a minimum is, or an element of a list.

use super::Rule;
use crate::constraints::Narrowed;
use crate::constraints::learning::literal::{Literal, Operand, View};
use crate::constraints::learning::trail::Trail;

/// Some option has a true guard, and an operand that is at most the value.
pub struct Least {
    pub value: Operand,
    pub options: Vec<(Literal, Operand)>,
}

impl Least {
    /// Why no option, but the one at this place, can be less than the bound.
    fn causes(&self, trail: &Trail, bound: i64, except: Option<usize>) -> Vec<Literal> {
        let others = self.options.iter().enumerate().filter(|option| Some(option.0) != except);
        let cause = |(guard, operand): (Literal, Operand)| {
            if trail.min(operand) >= bound { operand.at_least(bound) } else { !guard }
        };
        others.map(|option| cause(*option.1)).collect()
    }
}

impl Rule for Least {
    fn views(&self) -> Vec<View> {
        let options = self.options.iter().flat_map(|(guard, operand)| [guard.view, operand.view]);
        options.chain([self.value.view]).collect()
    }

    fn propagate(&mut self, trail: &mut Trail) -> Narrowed {
        trail.charge(4 + self.options.len());
        let ceiling = trail.max(self.value);
        let (mut least, mut viable, mut last) = (ceiling + 1, 0, 0);
        for (place, &(guard, operand)) in self.options.iter().enumerate() {
            if !trail.is_false(guard) && trail.min(operand) <= ceiling {
                (least, viable, last) = (least.min(trail.min(operand)), viable + 1, place);
            }
        }
        if least > trail.min(self.value) {
            trail.imply(self.value.at_least(least), &self.causes(trail, least, None))?;
        }
        if viable == 1 && trail.max(self.options[last].1) > ceiling {
            let mut causes = self.causes(trail, ceiling + 1, Some(last));
            causes.push(self.value.at_most(ceiling));
            trail.imply(self.options[last].1.at_most(ceiling), &causes)?;
        }
        Ok(())
    }
}
