//! What a top level needs of a session: the next question, how far to go unasked, and what has changed.

use kernel::given::GoalSyntax;
use kernel::program::PredicateKey;
use kernel::syntax::prolog::Operators;

use super::surroundings::World;
use super::{Error, Hold, Host, Keep, Limits, Question, Session, Step};

impl Session {
    /// Reads goals with the operators and flags that the earlier ones have left.
    pub fn read(&self, goals: impl IntoIterator<Item = String>) -> Result<Question, Error> {
        self.question.with_texts(goals, self.run.operators(), self.run.goal_quotes())
    }

    /// Leaves the question where it stands, and asks another of the same program. Input that was not read is
    /// dropped, and so is a startup goal that is under way.
    pub fn ask(&mut self, question: Question) {
        self.ask_within(question, self.limits);
    }

    /// The bound on inferences is on those of this question.
    pub fn ask_within(&mut self, question: Question, limits: Limits) {
        let before = self.run.statistics();
        if let World::Live { journal, stop, .. } = &mut self.surroundings.borrow_mut().world {
            *stop = None;
            journal.iter_mut().for_each(|it| it.note_question(question.clone(), limits, before.inferences));
        }
        self.surroundings.borrow_mut().calls = question.calls.clone();
        let inferences = limits.inferences.map(|most| most.saturating_add(before.inferences));
        self.run.set_limits(Limits { inferences, ..limits }.for_engine());
        self.run.ask(&question.goals);
        (self.question, self.limits) = (question, limits);
        (self.before, self.effects_before) = (before, self.run.effects());
    }

    /// Not to or from `Keep::Proofs`, which code is compiled for.
    pub fn set_keep(&mut self, keep: Keep) {
        self.run.set_keep(keep);
    }

    pub fn set_host(&mut self, new: Box<dyn Host>) {
        if let World::Live { host, .. } = &mut self.surroundings.borrow_mut().world {
            *host = new;
        }
    }

    /// False once the program has failed to start, or a change was cut short for lack of memory.
    pub fn takes_questions(&self) -> bool {
        self.run.takes_questions()
    }

    /// Right after an answer: whether any choice is left.
    pub fn may_have_more(&self) -> bool {
        self.run.may_have_more()
    }

    /// `advance`, for answers that nobody has asked for. `None` where it would have to change something, or read.
    pub fn look_ahead(&mut self, fuel: u32) -> Option<Result<Step, Error>> {
        if self.run.may_change_on_retry() {
            return None;
        }
        self.advance_unchanged(fuel)
    }

    /// The same for a run that is not about to go back to an earlier choice.
    pub fn advance_unchanged(&mut self, fuel: u32) -> Option<Result<Step, Error>> {
        Some(self.work(fuel, Hold::BeforeChange)).filter(|_| !self.run.is_held())
    }

    /// `advance`, no further than this many of the question's effects.
    pub fn advance_to_effect(&mut self, fuel: u32, effects: u64) -> Result<Step, Error> {
        self.work(fuel, Hold::At(self.effects_before.saturating_add(effects)))
    }

    /// How many steps of this question have changed something for good.
    pub fn effects(&self) -> u64 {
        self.run.effects() - self.effects_before
    }

    /// The predicates that questions have changed, each with how many clauses it now has.
    pub fn changed_predicates(&mut self) -> Vec<(PredicateKey, usize)> {
        self.run.changed_predicates()
    }

    pub fn operators(&self) -> &Operators {
        self.run.operators()
    }

    /// Whether a goal may now read otherwise than the program's own text would.
    pub fn has_own_syntax(&self) -> bool {
        GoalSyntax::of(&self.question.theory, self.operators(), self.run.goal_quotes()).is_some()
    }

    /// Whether the input that is awaited has to end with a dot.
    pub fn awaits_term(&mut self) -> bool {
        self.run.awaits_term()
    }
}
