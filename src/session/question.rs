//! What is asked of a program.

use std::rc::Rc;

use kernel::given::{Binding, EarlierGoal, GoalSyntax, bind};
use kernel::program::Theory;
use kernel::syntax::prolog::{DoubleQuotes, Operators};
use kernel::syntax::{self, FileId, Parsed, Source, Span};
use kernel::term::Term;

use super::functions::Calls;
use super::{Diagnostic, Error, Files, Functions, Location};
use crate::engine::{Leases, Solution};
use crate::lint;

/// A program and goals for it. It is cheap to clone.
#[derive(Clone)]
pub struct Question {
    pub theory: Rc<Theory>,
    /// None asks the program's own queries, or else for its derived facts.
    pub goals: Rc<[Parsed]>,
    texts: Rc<[Source]>,
    /// What the texts were read with.
    operators: Operators,
    quotes: DoubleQuotes,
    /// What the program may read while it runs. A session keeps those of its first question.
    pub(super) files: Rc<dyn Files>,
    pub(super) calls: Rc<Calls>,
    /// If it has bindings: for each goal, its named variables as terms over those that the bindings leave.
    named: Rc<[Vec<Binding>]>,
    /// For the atoms of its bindings. What has terms of the goals must not outlast these.
    pub leases: Leases,
}

impl Question {
    pub fn read(theory: &Rc<Theory>, goals: impl IntoIterator<Item = String>) -> Result<Question, Error> {
        let (none, texts, calls, named) = Default::default();
        let unasked = Question {
            theory: theory.clone(),
            goals: none,
            texts,
            operators: theory.operators.clone(),
            quotes: theory.double_quotes,
            files: Rc::new(Vec::new()),
            calls,
            named,
            leases: Leases::default(),
        };
        unasked.with_texts(goals, &theory.operators, theory.double_quotes)
    }

    /// Other goals for the same program.
    pub(super) fn with_texts(
        &self,
        goals: impl IntoIterator<Item = String>,
        operators: &Operators,
        quotes: DoubleQuotes,
    ) -> Result<Question, Error> {
        let texts: Rc<[Source]> = goals.into_iter().map(|text| Source::new("<goal>", text)).collect();
        let mut goals = Vec::new();
        for (source, index) in texts.iter().zip(0..) {
            match self.theory.read_goal_with(&source.text, FileId::Goal(index), operators, quotes) {
                Ok(goal) => goals.push(goal),
                Err(fault) => return Err(Error::Invalid(vec![Diagnostic::locate(fault, |_| Some(source))])),
            }
        }
        let (named, leases) = Default::default();
        let question = Question {
            goals: goals.into(),
            texts,
            operators: operators.clone(),
            quotes,
            named,
            leases,
            ..self.clone()
        };
        Ok(question.calling(self.calls.functions.clone()))
    }

    /// With these functions, none of which has been called yet.
    pub fn calling(self, functions: Rc<Functions>) -> Question {
        Question { calls: Rc::new(Calls::new(functions)), ..self }
    }

    /// The goals with these values for their variables.
    pub fn bound(self, bindings: &[Binding]) -> Result<Question, Error> {
        if bindings.is_empty() {
            return Ok(self);
        }
        let (goals, named) = bind(&self.theory, &self.goals, bindings).map_err(Error::Argument)?;
        Ok(Question { goals: goals.into(), named: named.into(), ..self })
    }

    /// The value that a solution gives each named variable of its goal, with those that were bound beforehand.
    pub fn named_values(&self, solution: &Solution) -> Vec<Binding> {
        if let Some(named) = solution.question.and_then(|goal| self.named.get(goal)) {
            let value = |term: &Term| term.substitute(|number| solution.values[number as usize].clone());
            return named.iter().map(|(name, term)| (*name, value(term))).collect();
        }
        let variables = self.answered_by(solution).map_or(&[][..], |goal| &goal.variables);
        let named = variables.iter().zip(&solution.values).filter(|(variable, _)| !variable.anonymous);
        named.map(|(variable, value)| (variable.name, value.clone())).collect()
    }

    /// What the checker needs to read its text in the same way.
    pub fn syntax(&self) -> Option<GoalSyntax> {
        GoalSyntax::of(&self.theory, &self.operators, self.quotes)
    }

    /// The text of its first goal, which is empty if it has none.
    pub fn typed(&self) -> &str {
        self.texts.first().map_or("", |source| &source.text)
    }

    pub(super) fn as_earlier_goal(&self) -> EarlierGoal {
        EarlierGoal { text: self.typed().to_owned(), syntax: self.syntax() }
    }

    /// Another goal for the same program, which nobody typed.
    pub fn with_goal(&self, goal: Parsed) -> Question {
        Question { goals: Rc::new([goal]), named: Rc::default(), ..self.clone() }
    }

    pub fn without_goals(&self) -> Question {
        Question { goals: Rc::new([]), named: Rc::default(), ..self.clone() }
    }

    pub fn with_theory(&self, theory: Theory) -> Question {
        Question { theory: Rc::new(theory), ..self.clone() }
    }

    /// The goals, or else the program's queries.
    pub fn asked(&self) -> &[Parsed] {
        if self.goals.is_empty() { &self.theory.queries } else { &self.goals }
    }

    /// `None` for a derived fact.
    pub fn answered_by(&self, solution: &Solution) -> Option<&Parsed> {
        self.asked().get(solution.question?)
    }

    /// About the goals alone.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let warnings = self.goals.iter().flat_map(|goal| lint::goal_warnings(&self.theory, goal));
        warnings.map(|warning| self.locate(warning)).collect()
    }

    pub fn locate(&self, diagnostic: syntax::Diagnostic) -> Diagnostic {
        Diagnostic::locate(diagnostic, |file| self.text(file))
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        Some(Location::new(self.text(span.file)?, span))
    }

    fn text(&self, file: FileId) -> Option<&Source> {
        match file {
            FileId::Goal(index) => self.texts.get(index as usize),
            _ => file.among(&self.theory.sources),
        }
    }
}
