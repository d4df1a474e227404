//! What the forward rules conclude, kept with the program from one run to the next.
//!
//! It is kept only if deriving it did nothing else, so that a run which takes it differs from one which derives it
//! in nothing but time. Like a spare relation, it belongs to one run at a time.

use std::cell::RefCell;

use kernel::budget;

use super::Run;
use crate::engine::forward::{Facts, Forward};
use crate::engine::proving::lemma::{Lemmas, LemmasMark};

/// For runs that prove nothing, and for those that prove.
#[derive(Default)]
struct Kept(RefCell<[Option<Conclusions>; 2]>);

struct Conclusions {
    facts: Facts,
    contradicted: bool,
    lemmas: Lemmas,
    inferences: u64,
}

/// How a run stood when its forward rules had finished.
#[derive(Clone, Copy)]
pub(super) struct Concluded {
    lemmas: LemmasMark,
    inferences: u64,
}

impl Run {
    /// Whether nothing came before the forward rules, and nothing watches how they go.
    fn derives_plainly(&self) -> bool {
        let machine = &self.machine;
        machine.theory.startup.is_empty()
            && (machine.limits.depth, machine.limits.iterations) == (None, None)
            && !machine.trace.tracer.is_on()
    }

    /// The forward rules at their start, or at their end if an earlier run has left that.
    pub(super) fn begin_forward(&mut self) -> Forward {
        let (is_plain, machine) = (self.derives_plainly(), &mut *self.machine);
        let mut forward = Forward::default();
        let most = machine.limits.inferences.unwrap_or(u64::MAX);
        let kept = machine.theory.memo.get(Kept::default);
        let taken =
            kept.0.borrow_mut()[usize::from(machine.proving)].take_if(|it| is_plain && it.inferences <= most);
        if let Some(Conclusions { facts, contradicted, lemmas, inferences }) = taken {
            (machine.facts, forward.contradicted, machine.lemmas) = (facts, contradicted, lemmas);
            machine.skip_to_inference(inferences);
            self.concluded = Some(Concluded { lemmas: machine.lemmas.mark(), inferences });
        }
        self.host_uses_before_forward = machine.host.uses();
        forward
    }

    pub(super) fn note_forward_finished(&mut self) {
        let machine = &self.machine;
        let did_nothing_else = machine.effects.count == 0
            && machine.host.uses() == self.host_uses_before_forward
            && machine.fd.search_counts() == (0, 0)
            && machine.heap.check_room().is_ok();
        // Past the deadline a long step is given up, and may have given anything.
        if self.derives_plainly() && did_nothing_else && !budget::deadline_has_passed() {
            self.concluded =
                Some(Concluded { lemmas: machine.lemmas.mark(), inferences: machine.inferences() });
        }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let (Some(concluded), Some(forward)) = (self.concluded, self.forward.take()) else { return };
        let machine = &mut *self.machine;
        let conclusions = Conclusions {
            facts: std::mem::take(&mut machine.facts),
            contradicted: forward.contradicted,
            lemmas: std::mem::take(&mut machine.lemmas).back_to(concluded.lemmas),
            inferences: concluded.inferences,
        };
        machine.theory.memo.get(Kept::default).0.borrow_mut()[usize::from(machine.proving)] =
            Some(conclusions);
    }
}
