//! How a session follows a journal: each piece of input when it is awaited, and each question to where it was left.

use super::Session;
use super::journal::Mark;
use super::surroundings::Surroundings;

impl Session {
    pub(super) fn is_repeating(&self) -> bool {
        matches!(*self.surroundings.borrow(), Surroundings::Repeating(_))
    }

    /// Where this question was left, unless it is the journal's latest.
    pub(super) fn mark_to_reach(&self) -> Option<Mark> {
        match &*self.surroundings.borrow() {
            Surroundings::Repeating(bookmark) => bookmark.left_at(),
            Surroundings::Live { .. } => None,
        }
    }

    pub(super) fn has_reached(&self, left_at: Mark) -> bool {
        match (left_at, self.mark) {
            (Mark::Start, _) | (_, Mark::End) => true,
            (Mark::Answer(wanted), Mark::Answer(given)) => given >= wanted,
            (Mark::Inference(wanted), Mark::Inference(made)) => made >= wanted,
            (Mark::Input(wanted), Mark::Input(given)) => given >= wanted,
            _ => false,
        }
    }

    pub(super) fn ask_next_of_journal(&mut self) {
        let next = match &mut *self.surroundings.borrow_mut() {
            Surroundings::Repeating(bookmark) => bookmark.next_question(),
            Surroundings::Live { .. } => return,
        };
        self.ask(next);
    }

    pub(super) fn repeat_input(&mut self) {
        let piece = match &mut *self.surroundings.borrow_mut() {
            Surroundings::Repeating(bookmark) => bookmark.next_piece(),
            Surroundings::Live { .. } => return,
        };
        self.give_input(piece.as_deref());
    }
}
