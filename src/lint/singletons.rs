//! Warnings about a variable that occurs once in a Prolog clause.
//!
//! An underscore silences the warning whatever its cause, so that fix is offered only where nothing else can
//! have been meant. A misspelling and a capitalised constant get their own fixes, and the rest get none.

use kernel::program::{ClauseKind, PredicateKey, Theory};
use kernel::sorting::SharedSort;
use kernel::syntax::{Diagnostic, Parsed, Span};
use kernel::term::{Atom, Term};

use super::spelling::{Vocabulary, find_name, is_variable_slip};

/// Only so many clauses are studied, since a generated program could have very many.
const MAX_STUDIED: usize = 200;
/// Nobody types a larger clause.
const MAX_NODES: u32 = 1000;
/// Of a predicate, in the search for a constant.
const MAX_SEARCHED_CLAUSES: usize = 1000;

#[derive(Default)]
pub(super) struct Singletons {
    studied: Vec<Suspect>,
    plain: Vec<Diagnostic>,
}

/// A clause, with its variables that occur once in the order of the text.
struct Suspect {
    clause: Parsed,
    singles: Vec<(Atom, Span)>,
}

impl Singletons {
    pub fn note(&mut self, clause: &Parsed, singles: &[(Atom, Span)]) {
        let mut singles = singles.to_vec();
        singles.retain(|(name, _)| !name.name().starts_with('_'));
        singles.shared_sort_by_key(|(_, span)| span.start);
        if self.studied.len() == MAX_STUDIED || clause.term.size() > MAX_NODES {
            self.plain.extend(singles.into_iter().map(|(name, span)| warning(name, span)));
        } else if !singles.is_empty() {
            self.studied.push(Suspect { clause: clause.clone(), singles });
        }
    }

    pub fn warnings(mut self, theory: &Theory) -> Vec<Diagnostic> {
        let vocabulary = Vocabulary::new(&theory.sources);
        for suspect in &self.studied {
            let advised = |&(name, span): &(Atom, Span)| suspect.advise(theory, &vocabulary, name, span);
            self.plain.extend(suspect.singles.iter().map(advised));
        }
        self.plain
    }
}

fn warning(name: Atom, span: Span) -> Diagnostic {
    Diagnostic::warning(format!("singleton variable {name}: it occurs only once"), span)
        .with_help(format!("check its spelling, or write _{name} if any value will do"))
}

impl Suspect {
    fn advise(&self, theory: &Theory, vocabulary: &Vocabulary, name: Atom, span: Span) -> Diagnostic {
        let warning = warning(name, span);
        if let Some(twin) = self.twin(name) {
            let is_the_slip = match self.singles.iter().find(|(other, _)| *other == twin) {
                None => true,
                Some((_, other)) if other.start < span.start => !vocabulary.prefers(name.name(), twin.name()),
                Some(_) => vocabulary.prefers(twin.name(), name.name()),
            };
            if is_the_slip {
                return warning.with_help(format!("did you mean {twin}?")).with_fix(span, twin.name());
            }
            return warning.with_help(format!("{twin} in this clause may be a misspelling of it"));
        }
        let constant = uncapitalised(name.name());
        if self.is_known_constant(theory, name, &constant) || self.states_names(theory, name) {
            let help = format!(
                "a name that starts with a capital is a variable: write {constant} for a constant, \
                 or _{name} if any value will do"
            );
            return warning.with_help(help).with_fix(span, constant);
        }
        if self.body().is_some() && self.clause.term.holds(|part| is_atom(part, &constant)) {
            let warning = warning.with_help(format!(
                "{constant} in this clause is a constant: a variable starts with a capital"
            ));
            return match find_name(&theory.sources, self.clause.span, &constant) {
                Some(place) => warning.with_fix(place, name.name()),
                None => warning,
            };
        }
        if self.is_spare(name) { warning.with_fix(span, format!("_{name}")) } else { warning }
    }

    fn body(&self) -> Option<&Term> {
        match self.clause.term.parts() {
            Some((":-" | "-->" | "=>", [_, body])) => Some(body),
            _ => None,
        }
    }

    fn head(&self) -> &Term {
        if self.body().is_some() { &self.clause.term.args()[0] } else { &self.clause.term }
    }

    fn is(&self, term: &Term, name: Atom) -> bool {
        matches!(term, Term::Var(number) if self.clause.variables[*number as usize].name == name)
    }

    /// Another variable of the clause that is spelt nearly the same.
    fn twin(&self, name: Atom) -> Option<Atom> {
        let mut names = self.clause.variables.iter().map(|variable| variable.name);
        names.find(|other| !other.name().starts_with('_') && is_variable_slip(name.name(), other.name()))
    }

    /// Whether the variable is an argument of a predicate that has the constant in a head.
    fn is_known_constant(&self, theory: &Theory, name: Atom, constant: &str) -> bool {
        let has_constant = |head: &Term| head.args().iter().any(|argument| is_atom(argument, constant));
        let knows_constant = |goal: &Term| {
            let predicate = PredicateKey::of(Atom::USER, goal).and_then(|key| theory.predicate(key));
            predicate.is_some_and(|predicate| {
                predicate.clauses.iter().take(MAX_SEARCHED_CLAUSES).any(|clause| has_constant(&clause.head))
            })
        };
        let takes_variable = |goal: &Term| goal.args().iter().any(|argument| self.is(argument, name));
        is_word(name.name()) && self.clause.term.holds(|goal| takes_variable(goal) && knows_constant(goal))
    }

    /// `parent(Tom, Bob).`: a row of a table of facts, in which no variable joins one argument to another.
    fn states_names(&self, theory: &Theory, name: Atom) -> bool {
        let is_open_list = |part: &Term| matches!(part.parts(), Some((".", [_, Term::Var(_)])));
        let predicate = PredicateKey::of(Atom::USER, self.head()).and_then(|key| theory.predicate(key));
        let has_rules = predicate.is_some_and(|predicate| {
            predicate.clauses.iter().take(MAX_SEARCHED_CLAUSES).any(|clause| clause.kind != ClauseKind::Fact)
        });
        is_word(name.name())
            && self.body().is_none()
            && self.singles.len() == self.clause.variables.len()
            && !self.head().holds(is_open_list)
            && !has_rules
    }

    /// The only singleton, as a part of a pattern in the head or an argument of the only goal.
    fn is_spare(&self, name: Atom) -> bool {
        let is_argument = |term: &Term| term.args().iter().any(|argument| self.is(argument, name));
        let is_in_pattern = self.head().args().iter().any(|argument| argument.holds(is_argument));
        let is_goal = |body: &Term| !matches!(body.parts(), Some(("," | ";" | "->" | "is" | "=", _)));
        let is_in_only_goal = self.body().is_some_and(|body| is_goal(body) && is_argument(body));
        self.singles.len() == 1 && (is_in_pattern || is_in_only_goal)
    }
}

fn is_atom(term: &Term, name: &str) -> bool {
    term.as_atom().is_some_and(|atom| atom.name() == name)
}

/// `Tom` or `Jo`, and not `X`, `N1` or `Xs`.
fn is_word(name: &str) -> bool {
    let mut rest = name.chars().skip(1);
    rest.next().is_some_and(|second| second.is_lowercase() && (second != 's' || rest.next().is_some()))
}

fn uncapitalised(name: &str) -> String {
    let mut characters = name.chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}
