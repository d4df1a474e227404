//! From the outcome that `library/plunit.pl` gives a test, to its result.

use kernel::program::{TestUnit, Theory};
use kernel::term::Term;

use super::lead::goal_text;
use super::{TestBound, TestResult, TestStatus};
use crate::engine::uncaught;
use crate::explain::words::{Speaker, limit_phrase};
use crate::session::{Case, Cutoff, Error, Limit, MAX_OUTPUT_BYTES, Question, Trial};

const SHOWN_BYTES: usize = 1000;
/// Between values longer than this, a difference is hard to see.
const GLANCE_BYTES: usize = 60;

struct Describer<'a> {
    question: &'a Question,
    theory: &'a Theory,
    unit: &'a TestUnit,
    case: &'a Case,
    speaker: Speaker<'a>,
    result: TestResult,
    sharper: Option<String>,
}

/// The result, and a goal that says more than its `why_not` does, provided that it fails.
pub(super) fn describe(question: &Question, trial: &Trial) -> (TestResult, Option<String>) {
    let (theory, case) = (&*question.theory, &trial.case);
    let (unit, mut speaker) = (&theory.units[trial.unit], Speaker::new(theory));
    let bindings: Vec<_> =
        case.bindings.iter().map(|(name, value)| format!("{name} = {}", speaker.brief(value))).collect();
    let result = TestResult {
        unit: unit.name.to_string(),
        name: match &case.clause.head.args()[0] {
            Term::Atom(name) => name.to_string(),
            Term::Str(name) => name.to_string(),
            other => theory.show(other),
        },
        case: (!bindings.is_empty()).then(|| bindings.join(", ")),
        status: TestStatus::Failed,
        location: case.clause.span.and_then(|span| question.location(span)),
        failed_at: None,
        message: None,
        expected: None,
        got: None,
        bound: None,
        why_not: None,
        why: None,
        output: trial.output.clone(),
    };
    let mut describer = Describer { question, theory, unit, case, speaker, result, sharper: None };
    match &trial.outcome {
        Ok(outcome) => describer.outcome(outcome),
        Err(cutoff) => describer.cutoff(cutoff),
    }
    (describer.result, describer.sharper)
}

/// What a test or a directive did, and the bound if it reached one.
pub(super) fn cutoff_words(cutoff: &Cutoff) -> (String, Option<TestBound>) {
    match cutoff {
        Cutoff::Halt => ("called halt".to_owned(), None),
        Cutoff::Input => (
            "read the end of input, since a test has none, and did not stop".to_owned(),
            Some(TestBound::Inferences),
        ),
        Cutoff::Seconds(seconds) => (format!("ran for more than {seconds} s"), Some(TestBound::Time)),
        Cutoff::Output => {
            (format!("wrote more than {} MiB", MAX_OUTPUT_BYTES >> 20), Some(TestBound::Output))
        }
        Cutoff::Error(Error::Limit(limit)) => {
            let bound = match limit {
                Limit::Inferences(_) => TestBound::Inferences,
                Limit::Depth(_) => TestBound::Depth,
                _ => TestBound::Memory,
            };
            (format!("reached {}", limit_phrase(*limit)), Some(bound))
        }
        Cutoff::Error(error) => (format!("raised an error: {error}"), None),
    }
}

/// The conjuncts as `library/plunit.pl` counts them.
fn conjuncts(mut body: &Term) -> Vec<Term> {
    let mut goals = Vec::new();
    while let Some((",", [first, rest])) = body.parts() {
        goals.push(first.clone());
        body = rest;
    }
    goals.push(body.clone());
    goals
}

fn number(term: &Term) -> usize {
    term.as_int().unwrap_or(0) as usize
}

fn with_value(term: &Term, variable: u32, value: &Term) -> Term {
    term.substitute(|number| if number == variable { value.clone() } else { Term::Var(number) })
}

/// The first parts at which two terms differ.
fn difference<'t>(mut left: &'t Term, mut right: &'t Term) -> (&'t Term, &'t Term) {
    let shape = |term: &Term| term.callable().map(|(name, arguments)| (name, arguments.len()));
    let differ = |(left, right): &(&Term, &Term)| left.fingerprint() != right.fingerprint();
    while shape(left) == shape(right)
        && let Some(pair) = left.args().iter().zip(right.args()).find(differ)
    {
        (left, right) = pair;
    }
    (left, right)
}

impl Describer<'_> {
    fn show(&mut self, term: &Term) -> String {
        self.speaker.text(term, SHOWN_BYTES)
    }

    fn say(&mut self, message: impl Into<String>) {
        self.result.message = Some(message.into());
    }

    fn contrast(&mut self, expected: impl Into<String>, got: impl Into<String>) {
        (self.result.expected, self.result.got) = (Some(expected.into()), Some(got.into()));
    }

    fn lead(&self, goals: Vec<Term>) -> Option<String> {
        goal_text(self.theory, self.unit, self.case, goals)
    }

    fn lead_to_body(&self) -> Option<String> {
        self.lead(vec![self.case.body.clone()])
    }

    fn cutoff(&mut self, cutoff: &Cutoff) {
        let (words, bound) = cutoff_words(cutoff);
        self.say(format!("it {words}"));
        (self.result.bound, self.result.why_not) = (bound, self.lead_to_body());
    }

    fn outcome(&mut self, outcome: &Term) {
        match outcome.parts() {
            Some(("passed", [how])) => {
                self.result.status = TestStatus::Passed;
                if *how == Term::atom("choice") {
                    self.say("it left a choice; if it should, give it the option `nondet`");
                }
            }
            Some(("skipped", [option])) => {
                self.result.status = TestStatus::Skipped;
                let message = match option.parts() {
                    Some(("condition", [goal])) => {
                        format!("the condition `{}` does not hold", self.show(goal))
                    }
                    Some((kind, [Term::Atom(reason)])) => format!("{kind}: {reason}"),
                    Some((kind, [Term::Str(reason)])) => format!("{kind}: {reason}"),
                    _ => self.show(option),
                };
                self.say(message);
            }
            Some(("failed", [fault])) => self.fault(fault),
            _ => self.say("it could not be run"),
        }
    }

    fn fault(&mut self, fault: &Term) {
        match fault.parts().unwrap_or_default() {
            ("goal", [place, instance]) => self.failed_goal(number(place), instance),
            ("check", [place, instance]) => self.failed_option(number(place), instance),
            ("solutions", [found, wanted]) => self.other_solutions(found, wanted),
            ("raised", [place, ball]) => self.raised(number(place), ball),
            ("succeeded", []) => {
                self.contrast("failure", "success");
                self.result.why = self.lead_to_body();
            }
            ("not_raised", [wanted, instead]) => {
                let (wanted, succeeded) = (self.show(wanted), *instead == Term::atom("succeeded"));
                self.contrast(
                    format!("the exception {wanted}"),
                    if succeeded { "success" } else { "failure" },
                );
                let lead = self.lead_to_body();
                *if succeeded { &mut self.result.why } else { &mut self.result.why_not } = lead;
            }
            ("other_exception", [wanted, ball]) => {
                let [wanted, ball] = [wanted, ball].map(|term| format!("the exception {}", self.show(term)));
                self.contrast(wanted, ball);
                self.result.why_not = self.lead_to_body();
            }
            ("option_failed", [option]) => {
                let option = self.show(option);
                self.say(format!("`{option}` failed"));
                self.result.why_not = self.lead(Vec::new());
            }
            ("conflict", [first, second]) => {
                let (first, second) = (self.show(first), self.show(second));
                self.say(format!("its options `{first}` and `{second}` exclude each other"));
            }
            ("option_raised", [option, ball]) => {
                let option = self.show(option);
                self.say(format!("in `{option}`, {}", self.error_words(ball)));
            }
            (_, parts) => {
                let option = self.show(parts.first().unwrap_or(fault));
                self.say(format!("`{option}` is not an option"));
            }
        }
    }

    fn error_words(&self, ball: &Term) -> String {
        let error = uncaught(self.theory, ball, None, None);
        error.help.iter().fold(error.message, |message, help| format!("{message}; {help}"))
    }

    /// `place` counts the conjuncts of the body from 1.
    fn point_at(&mut self, place: usize) {
        let written = conjuncts(&self.case.clause.body);
        let Some((goal, before)) = written.get(..place).and_then(<[Term]>::split_last) else { return };
        let mut spans = self.case.clause.goal_spans.iter().filter(|(placed, _)| placed == goal);
        let span = spans.nth(before.iter().filter(|earlier| *earlier == goal).count());
        self.result.failed_at = span.and_then(|(_, span)| self.question.location(*span));
    }

    fn failed_goal(&mut self, place: usize, instance: &Term) {
        self.point_at(place);
        let mut goals = conjuncts(&self.case.body);
        goals.truncate(place);
        self.result.why_not = self.lead(goals.clone());
        let Some(written) = goals.pop() else { return };
        if !self.unequal(&written, instance, &goals) {
            self.speaker.borrow_names(&written, &self.case.variables, instance);
            let goal = self.show(instance);
            self.say(format!("`{goal}` does not hold"));
            self.contrast("success", "failure");
        }
    }

    /// `place` counts the options from 1.
    fn failed_option(&mut self, place: usize, instance: &Term) {
        let Some(option) = self.case.options.items().nth(place.saturating_sub(1)) else { return };
        let written = if let Some(("true", [check])) = option.parts() { check } else { option };
        let once = Term::compound("once", [self.case.body.clone()]);
        self.result.why_not = self.lead(vec![once, self.theory.qualify(self.unit.module, written)]);
        if !self.unequal(written, instance, &conjuncts(&self.case.body)) {
            let check = self.show(instance);
            self.say(format!("`{check}` does not hold"));
        }
    }

    /// Says what was expected and what came, if this is a test of equality after the goals `before`.
    fn unequal(&mut self, written: &Term, instance: &Term, before: &[Term]) -> bool {
        let (Some((name @ ("==" | "=" | "=:=" | "=@="), [left, right])), [first, second]) =
            (written.parts(), instance.args())
        else {
            return false;
        };
        // The value that came is on the side of a variable which a goal of the program has bound.
        let is_assigned = |side: &Term| {
            before.iter().any(|goal| matches!(goal.parts(), Some(("=", [name, _])) if name == side))
        };
        let is_given = |side: &Term| side.variables().into_iter().all(|it| is_assigned(&Term::Var(it)));
        let is_reversed = !is_given(right) && (is_given(left) || (right.is_var() && !left.is_var()));
        let (result, got, expected) =
            if is_reversed { (right, second, first) } else { (left, first, second) };
        self.speaker.borrow_names(written, &self.case.variables, instance);
        self.values_differ(expected, got);
        if let Term::Var(variable) = result
            && expected.is_ground()
            && (name != "=:=" || expected.as_number().is_some())
            && !before.is_empty()
        {
            self.sharper =
                self.lead(vec![with_value(&Term::conjunction(before.to_vec()), *variable, expected)]);
        }
        true
    }

    fn values_differ(&mut self, expected: &Term, got: &Term) {
        let texts = [self.show(expected), self.show(got)];
        let (wanted, found) = difference(expected, got);
        if texts.iter().all(|text| text.len() > GLANCE_BYTES) && !std::ptr::eq(wanted, expected) {
            let (wanted, found) = (self.speaker.brief(wanted), self.speaker.brief(found));
            self.say(format!("the first difference is `{found}` in place of `{wanted}`"));
        }
        let [expected, got] = texts;
        self.contrast(expected, got);
    }

    fn other_solutions(&mut self, found: &Term, wanted: &Term) {
        self.values_differ(wanted, found);
        let check = self.case.option("all").or(self.case.option("set"));
        let Some([template, _]) = check.map(Term::args) else { return };
        let only_in = |list: &Term, other: &Term| {
            let others: rustc_hash::FxHashSet<&Term> = other.items().collect();
            list.items().find(|item| item.is_ground() && !others.contains(item)).cloned()
        };
        let asking = |value: Term| match template {
            Term::Var(variable) => self.lead(vec![with_value(&self.case.body, *variable, &value)]),
            _ => self.lead(vec![Term::compound("=", [template.clone(), value]), self.case.body.clone()]),
        };
        let leads = (only_in(wanted, found).and_then(asking), only_in(found, wanted).and_then(asking));
        (self.result.why_not, self.result.why) = leads;
    }

    fn raised(&mut self, place: usize, ball: &Term) {
        self.result.why_not = self.lead_to_body();
        if *ball == Term::atom("time_limit_exceeded") {
            return self.say("its time limit ran out");
        }
        self.say(self.error_words(ball));
        let mut goals = conjuncts(&self.case.body);
        goals.truncate(place);
        let furthest = goals.pop();
        if let Some(("error", [formal, _])) = ball.parts()
            && let Some(("assertion_failed", [instance])) = formal.parts()
            && let Some(("assertion", [written])) = furthest.as_ref().and_then(Term::parts)
        {
            self.point_at(place);
            self.unequal(written, instance, &goals);
            goals.push(written.clone());
            self.result.why_not = self.lead(goals);
        } else {
            let got = match ball.parts() {
                Some(("error", [formal, _])) => format!("the error {}", self.show(formal)),
                _ => format!("the exception {}", self.show(ball)),
            };
            self.contrast(self.expectation(), got);
        }
    }

    fn expectation(&self) -> &'static str {
        let is_failure = |option: &Term| matches!(option.parts(), Some(("fail" | "false", [])));
        if self.case.options.items().any(is_failure) { "failure" } else { "success" }
    }
}
