//! `fd_dom/2` and its like, for a variable whose domain no propagation can have changed.

use super::heap::{Attribute, Value};
use super::machine::Machine;
use super::{Outcome, Unsettled};
use crate::term::{IBig, Term};

impl Machine {
    pub fn ask_domain(&mut self, goal: &Value) -> Outcome {
        self.latitude.beyond_logic = true;
        let (item, range) =
            (self.heap.root(&goal.argument(0)), |low, high| Term::compound("..", [low, high]));
        let name = goal.term.parts().map_or("", |(name, _)| name);
        let domain = match self.heap.unbound(&item.term, item.base) {
            Some((_, Attribute::Integer(unknown))) => {
                self.store.plain_domain(unknown).ok_or(Unsettled::Propagation)?
            }
            Some((_, Attribute::Unknowns)) => return Err(Unsettled::Propagation),
            Some(_) if name == "fd_var" => return Ok(false),
            Some(_) => range(Term::atom("inf"), Term::atom("sup")),
            None if name == "fd_var" => return Ok(false),
            None if item.term.as_int().is_some() => range(item.term.clone(), item.term),
            None => return Err(Unsettled::Error),
        };
        let (mut ranges, mut pending) = (Vec::new(), vec![&domain]);
        while let Some(part) = pending.pop() {
            match part.parts() {
                Some(("\\/", [left, right])) => pending.extend([right, left]),
                Some(("..", [low, high])) => ranges.push((low, high)),
                _ => ranges.push((part, part)),
            }
        }
        let big = |bound: &Term| bound.as_number().and_then(|number| number.to_big());
        let size =
            ranges.iter().map(|(low, high)| Some(big(high)? - big(low)? + IBig::ONE)).sum::<Option<IBig>>();
        let result = match (name, ranges.first().zip(ranges.last())) {
            // An unknown without bounds may be a plain variable to the engine.
            ("fd_var", _) => return size.map(|_| true).ok_or(Unsettled::Propagation),
            ("fd_inf", Some(((low, _), _))) => (*low).clone(),
            ("fd_sup", Some((_, (_, high)))) => (*high).clone(),
            ("fd_size", _) => size.map_or(Term::atom("sup"), Term::from),
            _ => domain.clone(),
        };
        self.unify(&goal.argument(1), &Value::absolute(result))
    }
}
