//! How a session follows a journal: each piece of input when it is awaited, and each question to where it was left.

use super::journal::Mark;
use super::surroundings::World;
use super::{FUEL, Session, Step};

impl Session {
    pub(super) fn is_repeating(&self) -> bool {
        matches!(self.surroundings.borrow().world, World::Repeating(_))
    }

    /// Where this question was left, unless it is the journal's latest.
    #[inline]
    pub(super) fn mark_to_reach(&self) -> Option<Mark> {
        match &self.surroundings.borrow().world {
            World::Repeating(bookmark) => bookmark.left_at(),
            World::Live { .. } => None,
        }
    }

    pub(super) fn has_reached(&self, left_at: Mark) -> bool {
        match (left_at, self.mark) {
            (Mark::Start, _) | (_, Mark::End) => true,
            (Mark::Answer(wanted), Mark::Answer(given)) => given >= wanted,
            (Mark::Inference(stop), _) => self.surroundings.borrow().stopped_at >= stop,
            (Mark::Input(wanted), Mark::Input(given)) => given >= wanted,
            _ => false,
        }
    }

    /// Before a search is left: goes on to the next point that a later run can find again.
    pub(super) fn come_to_a_stop(&mut self) {
        let Mark::Inference(inferences) = self.mark else { return };
        if !self.run.takes_questions() {
            self.mark = Mark::Start;
            return;
        }
        match &mut self.surroundings.borrow_mut().world {
            World::Live { journal: Some(_), stop, .. } => *stop = Some(inferences + 1),
            _ => return,
        }
        if let Ok(Step::Paused) = self.advance(FUEL) {
            self.mark = Mark::Inference(self.statistics().inferences.min(inferences + 1));
        }
    }

    pub(super) fn ask_next_of_journal(&mut self) {
        let next = match &mut self.surroundings.borrow_mut().world {
            World::Repeating(bookmark) => bookmark.next_question(),
            World::Live { .. } => return,
        };
        self.ask(next);
    }

    pub(super) fn repeat_input(&mut self) {
        let piece = match &mut self.surroundings.borrow_mut().world {
            World::Repeating(bookmark) => bookmark.next_piece(),
            World::Live { .. } => return,
        };
        self.give_input(piece.as_deref());
    }
}
