use std::rc::Rc;

use hornbook::{Limits, Notation, Program, Request};
use kernel::check::{Checker, Demands, Report};
use kernel::program::Theory;
use kernel::proof::{Document, Proof, Reader};
use kernel::syntax::{FileId, Source};
use kernel::term::Term;

use crate::common::NoFiles;

/// A program, and the goal that its proofs answer if that is not its own queries.
#[derive(Clone)]
pub struct Subject {
    pub theory: Rc<Theory>,
    goal: Option<String>,
    demands: Demands,
}

pub fn rules(text: &str) -> Subject {
    Subject::new(Notation::Rules, text)
}

pub fn prolog(text: &str) -> Subject {
    Subject::new(Notation::Prolog, text)
}

impl Subject {
    pub fn new(notation: Notation, text: &str) -> Subject {
        let name = if notation == Notation::Rules { "program.py" } else { "program.pl" };
        let theory = Theory::load(vec![Source::new(name, text)], notation, &NoFiles, &mut |_| {});
        let theory = theory.unwrap_or_else(|refusal| panic!("{:?} in\n{text}", refusal.diagnostics));
        Subject { theory: Rc::new(theory), goal: None, demands: Demands::default() }
    }

    pub fn asked(&self, goal: &str) -> Subject {
        Subject { goal: Some(goal.into()), ..self.clone() }
    }

    pub fn strict(&self) -> Subject {
        Subject { demands: Demands { strict: true, ..self.demands }, ..self.clone() }
    }

    pub fn complete(&self) -> Subject {
        Subject { demands: Demands { complete: true, ..self.demands }, ..self.clone() }
    }

    pub fn within(&self, rerun_steps: u64) -> Subject {
        Subject { demands: Demands { rerun_steps: Some(rerun_steps), ..self.demands }, ..self.clone() }
    }

    /// The same question and demands, of another program.
    pub fn with_text(&self, text: &str) -> Subject {
        Subject { theory: Subject::new(self.theory.notation, text).theory, ..self.clone() }
    }

    pub fn text(&self) -> &str {
        &self.theory.sources[0].text
    }

    pub fn term(&self, text: &str) -> Term {
        self.theory.read_goal(text, FileId::Goal(0)).unwrap_or_else(|_| panic!("{text} does not read")).term
    }

    pub fn checker(&self, document: &str) -> Checker {
        let goals = self
            .goal
            .iter()
            .map(|goal| self.theory.read_goal(goal, FileId::Goal(0)).expect("the goal reads"));
        Checker::new(self.theory.clone(), goals.collect(), document.into(), self.demands)
    }

    pub fn check(&self, document: &str) -> Report {
        let mut checker = self.checker(document);
        std::iter::repeat_with(|| checker.advance(u32::MAX)).flatten().next().unwrap()
    }

    pub fn program(&self) -> Program {
        let source = &self.theory.sources[0];
        let sources = vec![hornbook::Source::new(&source.name, &source.text)];
        Program::from_sources(sources, None, &Vec::new()).expect("the program loads")
    }

    fn request(&self) -> Request {
        self.goal.iter().fold(Request::new().strict(self.demands.strict), Request::goal)
    }

    pub fn public_report(&self, document: &str) -> hornbook::Report {
        self.program().check(document, self.request()).unwrap()
    }

    /// The document that the engine writes.
    pub fn prove(&self) -> String {
        self.try_prove(None).unwrap_or_else(|error| panic!("{error}\n{:.4000}", self.text()))
    }

    pub fn try_prove(&self, max_answers: Option<u64>) -> Result<String, hornbook::Error> {
        // The report that comes with the document is dropped, so it gets no time.
        let mut limits = Limits::default();
        limits.rerun_steps = Some(1);
        let request = self.request().complete(self.demands.complete).limits(limits).max_answers(max_answers);
        Ok(self.program().prove(request)?.document)
    }

    pub fn read(&self, document: &str) -> Proof {
        self.try_read(document).expect("the document reads").proof
    }

    pub fn try_read(&self, document: &str) -> Option<Document> {
        let mut reader = Reader::new(document.to_owned()).complete(self.demands.complete);
        while reader.read_record(&self.theory).ok()?.is_some() {}
        Some(reader.take_document())
    }

    /// The failures must be exactly these: each a condition, with the index of its step if it has one.
    #[track_caller]
    pub fn rejects(&self, document: &str, expected: &str) {
        let report = self.check(document);
        let failures = report.failures.iter().map(|failure| match failure.step {
            Some(step) => format!("{}@{step}", failure.condition.id()),
            None => failure.condition.id().into(),
        });
        assert_eq!(failures.collect::<Vec<_>>().join(" "), expected, "\n{}", report.text(&self.theory));
    }

    /// The proof must be valid, with exactly these obligations, each as `kind:reason`.
    #[track_caller]
    pub fn accepts(&self, document: &str, expected: &str) -> Report {
        let report = self.check(document);
        assert!(report.is_valid(), "{}\n{document:.4000}", report.text(&self.theory));
        let terms = report.terms(&self.theory);
        let reason =
            |reason: &Term| reason.as_atom().map_or_else(|| terms.plain(reason), |name| name.to_string());
        let obligations: Vec<_> = report
            .obligations
            .iter()
            .map(|one| format!("{}:{}", one.kind.name(), reason(&one.reason)))
            .collect();
        assert_eq!(obligations.join(" "), expected, "\n{document:.4000}");
        report
    }

    /// The engine's own proof must have a claim, and be accepted.
    #[track_caller]
    pub fn proves(&self, obligations: &str) -> Report {
        let report = self.accepts(&self.prove(), obligations);
        assert!(!report.claims.is_empty());
        report
    }
}
