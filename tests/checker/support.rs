use std::rc::Rc;

use hornbook::{Program, Request};
use kernel::check::{Checker, Report};
use kernel::program::{Files, Theory};
use kernel::proof::{Document, Proof};
use kernel::syntax::{Notation, Source};

struct NoFiles;

impl Files for NoFiles {
    fn read(&self, name: &str, _: &str) -> Result<Source, String> {
        Err(format!("no file {name}"))
    }
}

/// A program, and the goal that its proofs answer if that is not its own queries.
#[derive(Clone)]
pub struct Subject {
    pub theory: Rc<Theory>,
    goal: Option<String>,
    strict: bool,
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
        let theory = Theory::load(vec![Source { name: name.into(), text: text.into() }], notation, &NoFiles);
        let theory = theory.unwrap_or_else(|refusal| panic!("{:?} in\n{text}", refusal.diagnostics));
        Subject { theory: Rc::new(theory), goal: None, strict: false }
    }

    pub fn asked(&self, goal: &str) -> Subject {
        Subject { goal: Some(goal.into()), ..self.clone() }
    }

    pub fn strict(&self) -> Subject {
        Subject { strict: true, ..self.clone() }
    }

    pub fn checker(&self, document: &str) -> Checker {
        let goals = self.goal.iter().map(|goal| self.theory.read_goal(goal).expect("the goal reads"));
        Checker::new(self.theory.clone(), goals.collect(), document.into(), self.strict)
    }

    pub fn check(&self, document: &str) -> Report {
        self.checker(document).finish()
    }

    pub fn program(&self) -> Program {
        let source = &self.theory.sources[0];
        let sources = vec![hornbook::Source::new(&source.name, &source.text)];
        Program::from_sources(sources, None, &Vec::new()).expect("the program loads")
    }

    /// The document that the engine writes.
    pub fn prove(&self) -> String {
        let request = self.goal.iter().fold(Request::new(), Request::goal);
        let proof = self.program().prove(request);
        proof.unwrap_or_else(|error| panic!("{error}\n{}", self.theory.sources[0].text)).document
    }

    pub fn read(&self, document: &str) -> Proof {
        Document::read(&self.theory, document).expect("the document reads").proof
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
        let trusted = report.summary(&self.theory).trusted;
        let obligations: Vec<_> = trusted.iter().map(|one| format!("{}:{}", one.kind, one.reason)).collect();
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

/// Seeded, and the same on every platform.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}
