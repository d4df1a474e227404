//! How a session follows a journal: each piece of input when it is awaited, and each earlier question as far as
//! its last effect.

use super::surroundings::World;
use super::{Error, Hold, Session, Step};

impl Session {
    pub(super) fn is_repeating(&self) -> bool {
        matches!(self.surroundings.borrow().world, World::Repeating(_))
    }

    /// The count of effects at which this question was left, unless it is the journal's latest.
    #[inline]
    pub(super) fn left_at(&self) -> Option<u64> {
        match &self.surroundings.borrow().world {
            World::Repeating(bookmark) => bookmark.left_at(),
            World::Live { .. } => None,
        }
    }

    pub(super) fn repeat_slice(&mut self, fuel: u32) -> Result<Step, Error> {
        let left_at = self.left_at();
        let step = match left_at {
            Some(last) if self.run.effects() >= last => Ok(Step::Finished),
            _ => self.work(fuel, left_at.map_or(Hold::Never, Hold::At)),
        };
        match step {
            Ok(Step::AwaitsInput) => self.repeat_input(),
            _ if left_at.is_none() => return step,
            Ok(Step::Answer(_) | Step::Paused) => self.run.forget_proofs(self.run.answers() as usize),
            _ => self.ask_next_of_journal(),
        }
        Ok(Step::Paused)
    }

    fn ask_next_of_journal(&mut self) {
        let ((question, limits), inferences, kept) = match &mut self.surroundings.borrow_mut().world {
            World::Repeating(bookmark) => {
                bookmark.turn_page();
                (bookmark.question(), bookmark.inferences_before(), bookmark.kept())
            }
            World::Live { .. } => return,
        };
        // The stops of the journal count what was skipped too.
        inferences.inspect(|count| self.run.skip_to_inference(*count));
        self.ask_within(question, limits);
        self.run.optimising().to_repeat = kept;
    }

    fn repeat_input(&mut self) {
        let piece = match &mut self.surroundings.borrow_mut().world {
            World::Repeating(bookmark) => bookmark.next_piece(),
            World::Live { .. } => return,
        };
        self.give_input(piece.as_deref());
    }
}
