//! What a replay knows of one of the goals that it follows: above all, how to draw it.

use kernel::program::Theory;
use kernel::syntax::Parsed;
use kernel::term::Term;

use crate::explain::trace::Watch;
use crate::playground::view::{Precedent, Shape, Standard, side};
use crate::playground::{Picture, PictureKind, ViewChoice};

/// When the picture fills in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Filling {
    Unknown,
    AsItGoes,
    /// The search has made choices of which the picture showed nothing.
    Late,
}

pub struct Query {
    pub goal: Parsed,
    attempt: Standard,
    /// Set once its first answer is known.
    precedent: Option<Precedent>,
    view: ViewChoice,
    shape: Option<Shape>,
    /// With no answer to go by, the first shape seen. It keeps the board up while it is empty.
    seen: Option<Shape>,
    filling: Filling,
}

impl Query {
    pub fn new(theory: &Theory, goal: Parsed, view: ViewChoice) -> Query {
        let attempt = Standard::Attempt.for_goal(theory, &goal.term);
        let (precedent, shape, seen) = (None, None, None);
        let mut query = Query { goal, attempt, precedent, view, shape, seen, filling: Filling::Unknown };
        query.set_view(view);
        query
    }

    pub fn set_view(&mut self, view: ViewChoice) {
        (self.view, self.seen) = (view, None);
        self.shape = match &self.precedent {
            Some(precedent) => precedent.shape(precedent.first(), view.kind),
            None => Shape::find(&self.goal.term, view.kind, self.attempt),
        };
    }

    pub fn note_answer(&mut self, theory: &Theory, answer: &Term) {
        if self.precedent.is_none() {
            self.precedent = Some(Precedent::new(theory, Some(&self.goal.term), answer));
            self.set_view(self.view);
        }
    }

    /// Its variables have changed.
    pub fn note_values(&mut self, theory: &Theory, watch: &Watch) {
        if self.seen.is_none() {
            self.seen = self.attempted_shape(&watch.instance(&self.goal));
        }
        if self.filling == Filling::Unknown
            && self.picture(theory, watch).is_some_and(|it| !it.marks.is_empty() || !watch.domains.is_empty())
        {
            self.filling = Filling::AsItGoes;
        }
    }

    /// The search has made or changed a choice.
    pub fn note_choice(&mut self) {
        if self.filling == Filling::Unknown {
            self.filling = Filling::Late;
        }
    }

    /// Whether a picture shows, or may yet show, how the search goes.
    pub fn is_pictured(&self) -> bool {
        self.filling != Filling::Late && (self.shape.is_some() || self.guessed_size().is_some())
    }

    /// The name of the variable that a late picture is still waiting for.
    pub fn awaited(&self) -> Option<String> {
        let shape = self.shape.as_ref().filter(|_| self.filling == Filling::Late)?;
        let mut part = &self.goal.term;
        for index in &shape.path {
            part = part.args().get(*index).unwrap_or(part);
        }
        Some(self.goal.variables[*part.variables().first()? as usize].name.to_string())
    }

    pub fn is_binary(&self) -> bool {
        self.shape.as_ref().is_some_and(Shape::is_binary)
    }

    /// How many items the list that is drawn will have.
    pub fn size(&self) -> Option<usize> {
        match (&self.shape, &self.precedent) {
            (Some(shape), Some(precedent)) => Some(shape.cells(precedent.first()).len()),
            _ => self.guessed_size(),
        }
    }

    /// The size of a board that may yet appear: there is no answer to go by, and the goal has an
    /// integer that could be its size and a variable that could hold it.
    fn guessed_size(&self) -> Option<usize> {
        if self.precedent.is_some() || self.goal.term.is_ground() {
            return None;
        }
        let mut size = None;
        self.goal.term.walk(|part| {
            size = size.or(side(part));
            true
        });
        size
    }

    fn attempted_shape(&self, instance: &Term) -> Option<Shape> {
        self.precedent.is_none().then(|| Shape::find(instance, self.view.kind, self.attempt))?
    }

    pub fn picture(&self, theory: &Theory, watch: &Watch) -> Option<Picture> {
        let instance = watch.instance(&self.goal);
        let known = self.shape.as_ref().map(|shape| shape.refit_unfinished(&instance));
        // How tasks are read must not change as they get their times.
        let known = known.or_else(|| self.seen.clone().filter(|seen| seen.kind == PictureKind::Gantt));
        let shape = known.or_else(|| self.attempted_shape(&instance)).or_else(|| self.seen.clone())?;
        Some(shape.draw(theory, &instance, &watch.domains, self.view.transposed))
    }
}
