//! Loading Prolog text: first every file is read, then the goals are resolved.

mod clause;
mod conditional;
mod directives;
mod grammar;
mod link;
mod modules;
mod qualified_arguments;
mod specifications;
mod units;

pub(super) use clause::clause_of;
pub(super) use specifications::indicators;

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
const QUERY_COMMENT: &str = "%% ?-";

/// A clause or directive, before its goals are resolved.
struct Item {
    clause: Clause,
    /// The module of its body.
    module: Atom,
    predicate: Option<PredicateKey>,
}

struct Loader<'l> {
    theory: &'l mut Theory,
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
    /// Whether some clause read only with the operators of a library that it did not load.
    borrowed_operators: bool,
}

pub(super) fn load(
    theory: &mut Theory,
    files: &dyn Files,
    observe: Observer<'_>,
) -> Result<(), Vec<Diagnostic>> {
    let given = theory.sources.len() as u32;
    let mut loader = Loader {
        theory,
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
        borrowed_operators: false,
    };
    (0..given).for_each(|file| loader.load_given(file));
    loader.close_branches();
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
    let mut found = false;
    term.walk(|part| {
        found |= matches!(part.parts(), Some((name, [_, ..])) if name.starts_with('#') || name == "..");
        !found
    });
    found
}

impl Loader<'_> {
    fn warn(&mut self, message: impl Into<String>, span: Span) {
        self.theory.warnings.push(Diagnostic::warning(message, span));
    }

    fn read_file(&mut self, index: u32) {
        let file = FileId::Source(index);
        let text = std::mem::take(&mut self.theory.sources[index as usize].text);
        let mut reader = Reader::new(&text, file).with_places();
        while self.errors.len() < MAX_ERRORS {
            let before = reader.offset();
            match self.read_next(&mut reader) {
                Some(Err(error)) => self.errors.extend(self.is_active().then_some(error)),
                Some(Ok(parsed)) => {
                    self.comment_queries(&text[..parsed.span.start as usize], before, file);
                    if parsed.term.parts().is_some_and(|parts| matches!(parts, ("end_of_file", []))) {
                        break;
                    }
                    self.statement(parsed, &reader);
                }
                None => {
                    self.comment_queries(&text, before, file);
                    break;
                }
            }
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

    /// The `%% ?- Goal.` lines in `text`, from `start` on.
    fn comment_queries(&mut self, text: &str, mut start: usize, file: FileId) {
        while let Some(found) = text[start..].find(QUERY_COMMENT).filter(|_| self.is_active()) {
            let goal = start + found + QUERY_COMMENT.len();
            start = text[goal..].find('\n').map_or(text.len(), |length| goal + length);
            let mut reader = Reader::new(&text[..start], file);
            reader.optional_dot = true;
            reader.seek(goal);
            match self.read_next(&mut reader) {
                Some(Ok(parsed)) => self.queries.push((self.module, parsed)),
                Some(Err(error)) => {
                    let message = format!("this query is skipped: {}", error.message);
                    self.theory.warnings.push(Diagnostic::warning(message, error.span));
                }
                None => {}
            }
        }
    }

    fn statement(&mut self, parsed: Parsed, reader: &Reader) {
        if self.conditional(&parsed) || !self.is_active() {
            return;
        }
        match parsed.term.parts() {
            Some((":-", [_])) => self.directive(&parsed, &reader.places()),
            Some(("?-", [goal])) if directives::is_declaration(goal) => {
                self.directive(&parsed, &reader.places())
            }
            Some(("?-", [goal])) => {
                let clause = clause::goal_clause(ClauseKind::Query, goal.clone(), &parsed, &reader.places());
                self.number(clause, None);
                self.queries.push((self.module, Parsed { term: goal.clone(), ..parsed.clone() }));
            }
            parts => {
                let is_rule = matches!(parts, Some((":-" | "-->" | "=>", _)));
                for (name, span) in reader.singletons() {
                    (self.observe)(Reading::Singleton(name, span));
                }
                self.clause(parsed, &if is_rule { reader.places() } else { Places::default() });
            }
        }
    }

    fn clause(&mut self, parsed: Parsed, places: &Places) {
        let span = parsed.span;
        let outcome = clause_of(parsed, places).and_then(|mut clause| {
            let (module, head) = specifications::strip_module(self.module, &clause.head);
            let key =
                PredicateKey::of(module, head).ok_or("its head is not a name, with or without arguments")?;
            self.check_definable(key)?;
            clause.head = head.clone();
            Ok((key, clause))
        });
        match outcome {
            Ok((key, clause)) if self.is_test(key) => self.add_test(clause, places),
            Ok((key, clause)) => {
                let (loaded, is_dynamic) = (FileId::Source(self.modules.loading), self.declare(key).dynamic);
                (self.observe)(Reading::Clause { key, clause: &clause, span, loaded, is_dynamic });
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
