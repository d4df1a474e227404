//! The search for one goal of the page's dialogue. What it has found outlasts the goal.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use kernel::syntax::prolog::Operators;
use kernel::verdict::{Caveat, Context};
use serde::Serialize;

use super::best::{BestSoFar, Homestretch, KeptBest};
use super::count_check::Digest;
use super::dialogue::{Changes, Dialogue, Prompt, Spoken};
use super::ending::RunEnding;
use super::sheet::AnswerSheet;
use super::workspace::goal_of;
use super::{Problem, Replay, RunRequest, Started, ViewChoice, WhyNotInquiry, followed};
use crate::explain::runaway;
use crate::session::{
    Error, FUEL, Journal, Limits, Optimisation, Question, Session, Solution, Statistics, Step, StopPoint,
};

/// A larger answer is taken to be mostly shared.
const SHARED_NODES: usize = 4_000_000;
/// The transcript lists no more answers, so only their place among the output is kept.
const ORDERED_ANSWERS: usize = 100;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct RunProgress {
    /// Found so far.
    pub answers: usize,
    pub inferences: u64,
    pub choices: u64,
    /// How many of its steps have changed something for good.
    pub effects: u64,
    /// Written since the last look.
    pub output: Vec<Spoken>,
    /// Raised since the last look.
    pub warnings: Vec<Problem>,
    /// Absent if they are as at the last look.
    pub changes: Option<Changes>,
    pub prompt: Option<Prompt>,
    /// The program is in `sleep/1`, so there is nothing to do for a while.
    pub asleep: bool,
    /// Looking ahead can go no further without changing something.
    pub held: bool,
    /// There is a goal, a query or a forward rule, so there could be answers.
    pub asks: bool,
    /// A later goal can go on from this one.
    pub takes_goals: bool,
    /// Absent while there may be more answers.
    pub ending: Option<RunEnding>,
    /// The recursion that took it to a limit, if one plainly did.
    pub runaway: Option<Problem>,
    /// Of the long optimisation that is under way, or that a limit has ended.
    pub best_so_far: Option<BestSoFar>,
    /// It is going on from the best solution so far, and will soon end.
    pub keeping: bool,
    /// The run has ended by keeping the best solution so far.
    pub kept: Option<KeptBest>,
}

pub struct PagedRun {
    dialogue: Option<Rc<RefCell<Dialogue>>>,
    turn: usize,
    pub(super) journal: Journal,
    pub(super) statistics: Statistics,
    effects: u64,
    /// The count of effects when the changes were last told.
    effects_told: Option<u64>,
    /// As they stood at the latest answer.
    pub(super) operators: Operators,
    output: Vec<Spoken>,
    warnings: Vec<Problem>,
    awaits_input: bool,
    pub(super) has_read: bool,
    is_held: bool,
    pub(super) answers: Vec<Solution>,
    answer_bytes: usize,
    pub(super) sheet: AnswerSheet,
    /// Of as many answers as `found` has been through.
    pub(super) digest: Digest,
    pub(super) ending: Option<RunEnding>,
    runaway: Option<Problem>,
    optimisation: Option<Optimisation>,
    homestretch: Homestretch,
    /// The run again, with proofs. It has kept only that of its latest answer.
    pub(super) repetition: Option<Session>,
}

impl PagedRun {
    pub(super) fn new(question: Question, limits: Limits) -> PagedRun {
        PagedRun::latest_of(Rc::new(RefCell::new(Dialogue::new(question, limits))))
    }

    fn latest_of(shared: Rc<RefCell<Dialogue>>) -> PagedRun {
        let Dialogue { session, turn, .. } = &*shared.borrow();
        PagedRun {
            dialogue: Some(shared.clone()),
            turn: *turn,
            journal: session.journal(),
            statistics: Statistics::default(),
            effects: 0,
            effects_told: None,
            operators: session.operators().clone(),
            output: Vec::new(),
            warnings: Vec::new(),
            awaits_input: false,
            has_read: false,
            is_held: false,
            answers: Vec::new(),
            answer_bytes: 0,
            sheet: AnswerSheet::new(session.question()),
            digest: Digest::default(),
            ending: None,
            runaway: None,
            optimisation: None,
            homestretch: Homestretch::default(),
            repetition: None,
        }
    }

    /// The dialogue, unless it has gone on to another goal.
    fn own_dialogue(&self) -> Option<RefMut<'_, Dialogue>> {
        Some(self.dialogue.as_ref()?.borrow_mut()).filter(|dialogue| dialogue.turn == self.turn)
    }

    pub(super) fn is_left(&self) -> bool {
        self.own_dialogue().is_none()
    }

    /// The request's goal, read as the next of the dialogue. Its program is taken to be this one.
    fn read_next(&self, request: &RunRequest) -> Started<(Rc<RefCell<Dialogue>>, Question)> {
        let shared =
            self.dialogue.clone().ok_or_else(|| vec![Problem::unplaced("the dialogue was reset")])?;
        let question = shared.borrow().session.read(goal_of(&request.goal));
        Ok((shared, question.map_err(|error| Problem::list(error.diagnostics()))?))
    }

    /// Leaves the goal under way, and starts the next.
    pub fn ask(&mut self, request: &RunRequest) -> Started<PagedRun> {
        let (shared, question) = self.read_next(request)?;
        let mut dialogue = shared.borrow_mut();
        dialogue.recorder.begin_again();
        dialogue.session.ask_within(question, request.limits);
        dialogue.turn += 1;
        drop(dialogue);
        self.repetition = None;
        Ok(PagedRun::latest_of(shared))
    }

    /// Gives up its share of the session. Its answers and their proofs stay.
    pub fn leave(&mut self) {
        (self.dialogue, self.repetition) = (None, None);
    }

    /// Works for one slice. True once there are `wanted` answers, input is awaited or the run has ended.
    pub fn advance(&mut self, wanted: usize) -> bool {
        self.answers.len() >= wanted
            || self.work(|session| Some(session.advance(FUEL)))
            || self.answers.len() >= wanted
    }

    /// The same for answers that nobody has asked for. It is also true where something would have to change.
    pub fn look_ahead(&mut self, wanted: usize) -> bool {
        self.answers.len() >= wanted || self.work(|session| session.look_ahead(FUEL))
    }

    /// The same, until it has come as far as an earlier run of the goal had.
    pub fn reach(&mut self, answers: usize, effects: u64) -> bool {
        if self.answers.len() < answers {
            return self.work(|session| Some(session.advance(FUEL)));
        }
        self.effects >= effects || self.work(|session| Some(session.advance_to_effect(FUEL, effects)))
    }

    /// For Stop: works for one slice at going on from the best solution so far. True once the run has ended, or
    /// if there is no solution to keep.
    pub fn keep_best(&mut self) -> bool {
        if !self.homestretch.has_begun() {
            let Some(Optimisation { point, can_keep: true, .. }) = self.optimisation else { return true };
            self.stop_at(point);
        }
        self.work(|session| session.advance_unchanged(FUEL)) || !self.homestretch.has_begun()
    }

    /// Has the run keep its best solution where an earlier run of the goal did.
    pub fn stop_at(&mut self, point: StopPoint) {
        if let Some(mut dialogue) = self.own_dialogue() {
            dialogue.session.stop_at(point);
        }
    }

    /// What has to be said with an answer that rests on a kept solution.
    pub(super) fn caveat(&self, answer: usize) -> Option<&Caveat> {
        self.homestretch.outcome.as_ref().filter(|kept| kept.answer == Some(answer)).map(|kept| &kept.caveat)
    }

    /// True if another slice would be of no use.
    fn work(&mut self, slice: impl FnOnce(&mut Session) -> Option<Result<Step, Error>>) -> bool {
        let Some(shared) = self.dialogue.clone().filter(|_| self.ending.is_none() && !self.is_left()) else {
            return true;
        };
        let dialogue = &mut *shared.borrow_mut();
        let session = &mut dialogue.session;
        let step =
            if self.homestretch.has_begun() { session.advance_unchanged(FUEL) } else { slice(session) };
        (self.statistics, self.effects) = (session.statistics(), session.effects());
        self.optimisation = session.optimisation();
        self.ending = self.homestretch.follow(session, step.as_ref(), self.answers.len());
        if self.caveat(self.answers.len()).is_some() {
            // One that began for an earlier answer knows of no kept solution, and would search to the end.
            self.repetition = None;
        } else if self.ending.is_some() {
            return true;
        }
        if self.ending.is_none() && self.homestretch.has_begun() {
            return false;
        }
        (self.is_held, self.awaits_input) = (step.is_none(), matches!(step, Some(Ok(Step::AwaitsInput))));
        let last = match step {
            None | Some(Ok(Step::AwaitsInput)) => return true,
            Some(Ok(Step::Paused)) => return dialogue.recorder.is_asleep(),
            Some(Ok(Step::Answer(answer))) => {
                if self.answers.len() < ORDERED_ANSWERS {
                    dialogue.collect(self.answers.len(), &mut self.output, &mut self.warnings);
                    self.operators = dialogue.session.operators().clone();
                }
                self.answer_bytes += size_of::<Solution>() + answer.instance.estimated_bytes(SHARED_NODES);
                self.answers.push(answer);
                if self.answer_bytes <= self.journal.limits.memory_bytes() {
                    return self.ending.is_some();
                }
                Err(self.journal.limits.out_of_memory())
            }
            Some(last) => last,
        };
        if let Err(Error::Limit(limit)) = last {
            self.runaway = runaway(&dialogue.session, limit).as_ref().map(Problem::new);
        }
        self.ending = Some(RunEnding::of(&last));
        true
    }

    /// A line with its line break, or `None` for the end of the input.
    pub fn give_input(&mut self, line: Option<&str>) {
        if let Some(mut dialogue) = self.own_dialogue() {
            dialogue.session.give_input(line);
        }
        (self.awaits_input, self.has_read) = (false, true);
    }

    pub fn progress(&mut self) -> RunProgress {
        let (mut output, mut warnings) =
            (std::mem::take(&mut self.output), std::mem::take(&mut self.warnings));
        let is_told = self.effects_told.replace(self.effects) == Some(self.effects);
        let mut dialogue = self.own_dialogue();
        dialogue.iter().for_each(|it| it.collect(self.answers.len(), &mut output, &mut warnings));
        let question = &self.journal.question;
        RunProgress {
            answers: self.answers.len(),
            inferences: self.statistics.inferences,
            choices: self.statistics.choices,
            effects: self.effects,
            output,
            warnings,
            changes: dialogue.as_mut().filter(|_| !is_told).map(|it| it.changes()),
            prompt: dialogue.as_mut().filter(|_| self.awaits_input).map(|it| it.prompt()),
            asleep: dialogue.as_ref().is_some_and(|it| it.recorder.is_asleep()),
            held: self.is_held,
            asks: !question.asked().is_empty() || !question.theory.strata.is_empty(),
            takes_goals: dialogue.is_none_or(|it| it.session.takes_questions()),
            ending: self.ending.clone(),
            runaway: self.runaway.clone(),
            best_so_far: self.optimisation.as_ref().map(|it| BestSoFar::new(&question.theory, it)),
            keeping: self.homestretch.has_begun() && self.ending.is_none(),
            kept: self.homestretch.outcome.clone(),
        }
    }

    /// A file that the dialogue has written.
    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        let dialogue = self.dialogue.as_ref()?.borrow();
        dialogue
            .session
            .written_files()
            .find(|(known, _)| *known == name)
            .map(|(_, content)| content.to_vec())
    }

    /// Explains its own goal, with the database and the input that it had.
    pub fn why_not(&self, view: ViewChoice) -> Started<WhyNotInquiry> {
        Ok(WhyNotInquiry::new(followed(self.journal.clone())?, view))
    }

    /// Explains a goal as if it were asked next.
    pub fn why_not_next(&self, request: &RunRequest, view: ViewChoice) -> Started<WhyNotInquiry> {
        let (shared, question) = self.read_next(request)?;
        let journal = shared.borrow().session.journal().followed_by(question, request.limits);
        Ok(WhyNotInquiry::new(followed(journal)?, view))
    }

    /// For the check of a document against its goal. That may be the document of an `answer`, as it was written.
    pub fn context(&self, answer: Option<usize>) -> Context {
        Context { caveat: answer.and_then(|answer| self.caveat(answer)).cloned(), ..self.journal.context() }
    }

    pub fn replay(&self, view: ViewChoice) -> Started<Replay> {
        Ok(Replay::new(&followed(self.journal.clone())?, view))
    }
}
