//! Loading Prolog text: first every file is read, then the goals are resolved.

mod clause;
mod comments;
mod conditional;
mod directives;
mod expansion;
mod grammar;
mod link;
mod modules;
mod qualified_arguments;
mod reach;
mod running;
mod specifications;
mod syntax_errors;
mod tables;
mod units;

pub(crate) use clause::asserted_clause;
pub(super) use clause::clause_of;
pub use modules::has_library;
pub(crate) use specifications::indicators;

use super::evaluator::Evaluator;

use super::{
    Clause, ClauseKind, Files, Observer, OrderedMap, Predicate, PredicateKey, Reading, Theory, bundled,
    is_protected,
};
use crate::budget;
use crate::syntax::prolog::{DoubleQuotes, Operators, Places, Reader, Specifier};
use crate::syntax::{Diagnostic, FileId, Parsed, Span};
use crate::term::{Atom, Term};

/// Past this many, the rest of a file that is plainly not Prolog goes unreported.
const MAX_ERRORS: usize = 1000;

/// A clause or directive, before its goals are resolved.
struct Item {
    clause: Clause,
    /// The module of its body.
    module: Atom,
    predicate: Option<PredicateKey>,
}

struct Loader<'l> {
    theory: &'l mut Theory,
    evaluator: &'l mut dyn Evaluator,
    files: &'l dyn Files,
    observe: Observer<'l>,
    errors: Vec<Diagnostic>,
    items: Vec<Item>,
    /// What runs before any question, by number: directives, and after them `initialization` goals.
    directives: Vec<Item>,
    initializations: Vec<Item>,
    /// The goal of the latest `initialization(Goal, main)`, which runs last.
    main: Option<Item>,
    queries: Vec<(Atom, Parsed)>,
    predicates: OrderedMap<PredicateKey, Predicate>,
    module: Atom,
    modules: modules::Modules,
    open_units: Vec<units::OpenUnit>,
    branches: Vec<conditional::Branch>,
    running: running::Running,
    expansion: expansion::Expansion,
    missing_syntax: syntax_errors::MissingSyntax,
    /// Whether some clause read only with the operators of a library that it did not load.
    borrowed_operators: bool,
}

pub(super) fn load(
    theory: &mut Theory,
    evaluator: &mut dyn Evaluator,
    files: &dyn Files,
    observe: Observer<'_>,
) -> Result<(), Vec<Diagnostic>> {
    let given = theory.sources.len() as u32;
    let mut loader = Loader {
        theory,
        evaluator,
        files,
        observe,
        errors: Vec::new(),
        items: Vec::new(),
        directives: Vec::new(),
        initializations: Vec::new(),
        main: None,
        queries: Vec::new(),
        predicates: OrderedMap::default(),
        module: Atom::USER,
        modules: modules::Modules::default(),
        open_units: Vec::new(),
        branches: Vec::new(),
        running: running::Running::default(),
        expansion: expansion::Expansion::default(),
        missing_syntax: syntax_errors::MissingSyntax::default(),
        borrowed_operators: false,
    };
    (0..given).for_each(|file| loader.load_given(file));
    loader.close_branches();
    if loader.errors.is_empty() {
        loader.adapt_to_tables();
    }
    if !loader.errors.is_empty() {
        return Err(loader.errors);
    }
    if !budget::is_spent() {
        loader.link();
    }
    Ok(())
}

pub(super) fn read_goal(
    text: &str,
    file: FileId,
    operators: &Operators,
    quotes: DoubleQuotes,
) -> Result<Parsed, Diagnostic> {
    let read = |operators: &Operators| {
        let mut reader = Reader::new(text, file);
        reader.double_quotes = quotes;
        reader.read_whole(operators)
    };
    let parsed = read(operators).or_else(|error| read(&lenient(operators)).map_err(|_| error))?;
    let term = match parsed.term.parts() {
        Some(("?-" | ":-", [goal])) => goal.clone(),
        _ => parsed.term,
    };
    match term.callable() {
        Some(_) => Ok(Parsed { term, ..parsed }),
        None => Err(Diagnostic::error("a goal is a name, with or without arguments", parsed.span)),
    }
}

/// The operators to try on text that does not read without them, so that no other text changes its meaning.
fn lenient(operators: &Operators) -> Operators {
    let mut operators = operators.with_constraints();
    for (priority, specifier, name) in
        [(1150, Specifier::Fx, "mode"), (900, Specifier::Fy, "not"), (200, Specifier::Fy, "?")]
    {
        if operators.prefix(name.into()).is_none() {
            _ = operators.define(priority, specifier, name.into());
        }
    }
    operators
}

pub(super) fn has_constraints(term: &Term) -> bool {
    let is_constraint = |name: &str| name.starts_with('#') || name == "..";
    term.holds(|part| matches!(part, Term::Compound(node) if is_constraint(&node.name().text())))
}

impl Loader<'_> {
    fn warn(&mut self, message: impl Into<String>, span: Span) {
        self.theory.warnings.push(Diagnostic::warning(message, span));
    }

    fn read_file(&mut self, index: u32) {
        let file = FileId::Source(index);
        let text = std::mem::take(&mut self.theory.sources[index as usize].text);
        let mut reader = Reader::new(&text, file).with_places();
        let (mut line, mut counted) = (1, 0);
        let mut line_at = |offset: usize| {
            line += text.as_bytes()[counted..offset].iter().filter(|byte| **byte == b'\n').count() as u32;
            counted = offset;
            line
        };
        while self.errors.len() < MAX_ERRORS {
            let before = reader.offset();
            match self.read_next(&mut reader) {
                Some(Err(error)) if self.is_active() => {
                    self.report_syntax_error(error, text.get(before..reader.offset()).unwrap_or_default());
                }
                Some(Err(_)) => {}
                Some(Ok(parsed)) => {
                    self.comment_queries(&text[..parsed.span.start as usize], before, file);
                    if parsed.term.parts().is_some_and(|parts| matches!(parts, ("end_of_file", []))) {
                        break;
                    }
                    self.running.line = line_at(parsed.span.start as usize);
                    self.statement(parsed, &reader);
                }
                None => {
                    self.comment_queries(&text, before, file);
                    break;
                }
            }
        }
        if self.modules.loading == index {
            let end = text.trim_end().len() as u32;
            self.mark_of_file("end_of_file", Span { file, start: end, end }, line_at(text.len()));
        }
        self.theory.sources[index as usize].text = text;
    }

    fn read_next(&mut self, reader: &mut Reader) -> Option<Result<Parsed, Diagnostic>> {
        let before = reader.offset();
        reader.double_quotes = self.theory.double_quotes;
        let error = match reader.read(&self.theory.operators)? {
            Ok(parsed) => return Some(Ok(parsed)),
            Err(error) => error,
        };
        reader.seek(before);
        let retried = reader.read(&lenient(&self.theory.operators))?;
        let place = |error: &Diagnostic| error.span.map(|span| span.start);
        Some(match retried {
            Ok(parsed) => {
                self.borrowed_operators |= has_constraints(&parsed.term);
                Ok(parsed)
            }
            Err(later) if place(&later) > place(&error) => Err(later),
            Err(_) => Err(error),
        })
    }

    fn statement(&mut self, parsed: Parsed, reader: &Reader) {
        if self.conditional(&parsed) || !self.is_active() {
            return;
        }
        let is_goal = matches!(parsed.term.parts(), Some((":-" | "?-", [_])));
        let singletons: Vec<_> = reader.singletons().collect();
        if !is_goal && !singletons.is_empty() {
            (self.observe)(Reading::Singletons(&parsed, &singletons));
        }
        let has_goals = is_goal || matches!(parsed.term.parts(), Some((":-" | "-->" | "=>" | ":", _)));
        match self.expanded_terms(&parsed) {
            Some(terms) => self.add_made_terms(terms),
            None => self.add_term(parsed, &if has_goals { reader.places() } else { Places::default() }),
        }
    }

    /// Offers `begin_of_file` or `end_of_file` to the hooks.
    fn mark_of_file(&mut self, mark: &str, span: Span, line: u32) {
        self.running.line = line;
        let terms = self.expanded_terms(&Parsed { term: Term::atom(mark), variables: Vec::new(), span });
        self.add_made_terms(terms.unwrap_or_default());
    }

    fn add_made_terms(&mut self, terms: Vec<Parsed>) {
        for parsed in terms {
            let places = Places::everywhere(parsed.span);
            self.add_term(parsed, &places);
        }
    }

    fn add_term(&mut self, parsed: Parsed, places: &Places) {
        match parsed.term.parts() {
            Some(("?-", [goal])) if !directives::is_declaration(goal) => {
                let clause = clause::goal_clause(ClauseKind::Query, goal.clone(), &parsed, places);
                self.number(clause, None);
                self.queries.push((self.module, Parsed { term: goal.clone(), ..parsed.clone() }));
            }
            Some((":-" | "?-", [_])) => {
                if let Some(clauses) = self.record_clauses(&parsed) {
                    self.add_made_terms(clauses);
                } else if let Some(expanded) = self.expanded_directive(&parsed) {
                    self.directive(&expanded, &Places::everywhere(parsed.span));
                } else {
                    self.directive(&parsed, places);
                }
            }
            _ => {
                // In `Module:(Head :- Body)` the body too is read in that module.
                let (module, inner) = specifications::strip_module(self.module, &parsed.term);
                if !matches!(inner.parts(), Some((":-" | "-->" | "=>", [_, _]))) {
                    return self.clause(parsed, places);
                }
                let outer = std::mem::replace(&mut self.module, module);
                self.clause(Parsed { term: inner.clone(), ..parsed }, places);
                self.module = outer;
            }
        }
    }

    fn clause(&mut self, parsed: Parsed, places: &Places) {
        let parsed = self.as_plain_test(&parsed).unwrap_or(parsed);
        let (span, source) = (parsed.span, self.expansion.may_have_hooks.then(|| parsed.clone()));
        let outcome = clause_of(parsed, places).and_then(|mut clause| {
            if let Some(source) = &source {
                self.expand_body(&mut clause, source)?;
            }
            let (module, head) = specifications::strip_module(self.module, &clause.head);
            let key =
                PredicateKey::of(module, head).ok_or("its head is not a name, with or without arguments")?;
            let key = expansion::home_of(key);
            self.check_definable(key)?;
            clause.head = head.clone();
            Ok((key, clause))
        });
        match outcome {
            Ok((key, clause)) if self.is_test(key) => self.add_test(clause, places),
            Ok((key, clause)) => {
                let (loaded, is_dynamic) = (FileId::Source(self.modules.loading), self.declare(key).dynamic);
                if !self.expansion.is_auxiliary {
                    (self.observe)(Reading::Clause { key, clause: &clause, span, loaded, is_dynamic });
                }
                self.number(clause, Some(key));
            }
            Err(reason) => {
                self.warn(format!("this clause is skipped: {reason}"), span);
                self.number(clause::inert(span), None);
            }
        }
    }

    fn check_definable(&self, key: PredicateKey) -> Result<(), String> {
        if key.name == Atom::COMMA && key.arity == 2 {
            Err("its head is a conjunction; a `.` may stand where a `,` was meant, or the reverse".to_owned())
        } else if is_protected(key.name, key.arity) {
            Err(format!("{}/{} is built in, and cannot be redefined", key.name, key.arity))
        } else if bundled::is_module(key.module) {
            Err(format!("the library's module {} cannot be changed", key.module))
        } else {
            Ok(())
        }
    }

    fn declare(&mut self, key: PredicateKey) -> &mut Predicate {
        if self.running.changed.last() != Some(&key) {
            self.running.changed.push(key);
        }
        if expansion::is_hook(key.name, key.arity) {
            self.expect_hooks();
        }
        self.predicates.entry(key).or_insert_with(|| Predicate::new(key))
    }

    fn number(&mut self, clause: Clause, predicate: Option<PredicateKey>) {
        let clause = Clause { number: self.items.len() as u32 + 1, ..clause };
        self.items.push(Item { clause, module: self.module, predicate });
    }
}

/// `(first, second)`, leaving out `true`.
fn conjoin(first: Term, second: Term) -> Term {
    match (first, second) {
        (Term::Atom(Atom::TRUE), only) | (only, Term::Atom(Atom::TRUE)) => only,
        (first, second) => Term::compound(Atom::COMMA, [first, second]),
    }
}
