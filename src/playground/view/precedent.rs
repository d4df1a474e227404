//! One view for all the answers of a goal. The goal as written and its first answer decide it, so a later
//! answer that happens to look like a board does not become one.

use kernel::program::Theory;
use kernel::term::Term;

use super::shape::side;
use super::{Picture, PictureKind, Shape, Standard, ViewChoice, ViewKind};
use crate::explain::called;
use crate::explain::trace::Domains;

#[derive(Clone)]
pub struct Precedent {
    standard: Standard,
    first: Term,
}

impl Precedent {
    /// A derived fact has no `goal`.
    pub fn new(theory: &Theory, goal: Option<&Term>, first: &Term) -> Precedent {
        let standard = goal.map_or(Standard::Answer, |goal| Standard::Answer.for_goal(theory, goal));
        Precedent { standard, first: first.clone() }
    }

    pub fn first(&self) -> &Term {
        &self.first
    }

    pub fn shape(&self, answer: &Term, kind: ViewKind) -> Option<Shape> {
        // Asking for a board should not move it to another argument.
        let likely = Shape::find(&self.first, ViewKind::Auto, self.standard);
        let likely = likely.filter(|shape| kind == ViewKind::Auto || kind == shape.kind.into());
        match likely.or_else(|| Shape::find(&self.first, kind, self.standard)) {
            Some(first) => {
                first.refit(answer).or_else(|| Shape::find(answer, first.kind.into(), self.standard))
            }
            None if kind == ViewKind::Auto => None,
            None => Shape::find(answer, kind, self.standard),
        }
    }

    pub fn picture(&self, theory: &Theory, answer: &Term, view: ViewChoice) -> Option<Picture> {
        let view = view.or_comment(theory);
        Some(self.shape(answer, view.kind)?.draw(theory, answer, &Domains::default(), view.transposed))
    }
}

impl Standard {
    /// This standard, unless the goal shows that its lists are only lists: it calls nothing but the library,
    /// or it takes what looks like a board as the input of something else.
    pub fn for_goal(self, theory: &Theory, goal: &Term) -> Standard {
        let is_written_out = matches!(goal.parts(), Some(("=" | "unify", [_, _])));
        if is_written_out || (calls_program(theory, goal) && !self.takes_as_input(goal)) {
            self
        } else {
            Standard::Data
        }
    }

    /// A goal that has only names and the size beside a finished board asks about that board.
    fn takes_as_input(self, goal: &Term) -> bool {
        let is_board = |shape: &Shape| matches!(shape.kind, PictureKind::Chessboard | PictureKind::Figure);
        let Some(shape) = Shape::find(goal, ViewKind::Auto, self).filter(is_board) else { return false };
        let Some((place, above)) = shape.path.split_last() else { return false };
        let arguments = above.iter().fold(goal, |term, index| &term.args()[*index]).args();
        let describes = |other: &Term| other.as_atom().is_some() || side(other) == Some(shape.rows);
        arguments[*place].is_ground()
            && arguments.iter().enumerate().any(|(index, other)| index != *place && !describes(other))
    }
}

fn calls_program(theory: &Theory, goal: &Term) -> bool {
    let mut found = false;
    goal.walk(|part| {
        found |=
            called(theory, part).is_some_and(|(key, _)| theory.predicate(key).is_some_and(|it| !it.bundled));
        !found && part.as_cons().is_none()
    });
    found
}
