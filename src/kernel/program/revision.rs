//! Facts and functions that a host gives a program, beside its text.
//!
//! A revision shares every clause with the program that it is made from. A new row takes the next number and a
//! removed one leaves its number vacant, so a saved proof goes on citing the right clauses.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Clause, ClauseKind, Predicate, PredicateKey, Survey, Theory, is_protected, rules};
use crate::syntax::{FileId, Span};
use crate::term::{Atom, Term};
use crate::{Notation, budget};

/// The given rows are numbered afresh once the vacancies among them outnumber them by this many.
const SPARE_VACANCIES: usize = 10_000;

/// The name and arity of a predicate.
pub type Signature = (Atom, u32);

/// Rows are ground facts of their predicate. Those to remove go first.
#[derive(Default)]
pub struct Revision {
    pub functions: Vec<Signature>,
    pub remove: Vec<(Signature, Vec<Term>)>,
    pub add: Vec<(Signature, Vec<Term>)>,
}

/// The clauses that follow those of the text.
#[derive(Clone, Copy, Default)]
pub(super) struct GivenCount {
    places: usize,
    vacancies: usize,
}

impl Revision {
    /// The predicates that it declares, if the program does not have them.
    pub fn declared(&self) -> Vec<Signature> {
        self.functions.iter().copied().chain(self.add.iter().map(|(signature, _)| *signature)).collect()
    }
}

impl Theory {
    /// The program with these changes, or why it cannot have them.
    pub fn revised(&self, revision: &Revision) -> Result<Theory, String> {
        let mut theory = self.with_definitions(Vec::new(), self.strata.clone());
        theory.own.clone_from(&self.own);
        theory.names.defined.clone_from(&self.names.defined);
        theory.warnings.clone_from(&self.warnings);
        theory.forget_library();
        for signature in &revision.functions {
            theory.declare_function(*signature)?;
        }
        for (signature, rows) in &revision.remove {
            theory.remove_rows(*signature, rows)?;
        }
        for (signature, rows) in &revision.add {
            theory.add_rows(*signature, rows)?;
        }
        let added = &theory.clauses[self.clauses.len()..];
        theory.memo.get(|| Survey::clone(&self.survey()).with(added));
        if 2 * theory.given.vacancies > theory.given.places + SPARE_VACANCIES {
            theory.close_vacancies();
        }
        // Whether a negated goal has facts decides which stratum a rule is in.
        if !theory.strata.is_empty() {
            theory.strata = rules::stratify(&theory.clauses).map_err(|error| error.message)?;
        }
        Ok(theory)
    }

    /// Whether some predicate is a function of the host.
    pub fn has_functions(&self) -> bool {
        self.own.values().any(|predicate| predicate.is_function)
    }

    /// The program's predicate of this name: the one that a goal would call, or else the only one in any module.
    fn own_named(&self, (name, arity): Signature) -> Result<Option<Rc<Predicate>>, String> {
        if let Some(visible) = self.own.get(&self.resolve(Atom::USER, name, arity)) {
            return Ok(Some(visible.clone()));
        }
        let mut hidden = self.own.values().filter(|it| (it.key.name, it.key.arity) == (name, arity));
        match (hidden.next(), hidden.next()) {
            (Some(one), Some(other)) => Err(format!(
                "{name}/{arity} could be that of module {} or that of module {}",
                one.key.module, other.key.module
            )),
            (only, _) => Ok(only.cloned()),
        }
    }

    fn new_predicate(&mut self, (name, arity): Signature) -> Result<Predicate, String> {
        let is_reserved = match self.notation {
            Notation::Prolog => {
                is_protected(name, arity) || matches!(name.name(), ":-" | "?-" | "-->" | "=>")
            }
            Notation::Rules => {
                self.resolve(Atom::USER, name, arity).module == Atom::RULES
                    || matches!((name.name(), arity), ("step", 4) | ("clause" | "in_module" | ":", 2))
            }
        };
        if is_reserved || name.name().starts_with('$') {
            return Err(format!("{name}/{arity} is built in, so it cannot be given"));
        }
        // Prolog's goals were resolved as the text was loaded.
        let key = PredicateKey { module: Atom::USER, name, arity };
        if self.notation == Notation::Prolog && self.resolve(Atom::USER, name, arity) != key {
            return Err(of_the_library(key));
        }
        self.names.defined.insert(key);
        Ok(Predicate::new(key))
    }

    fn declare_function(&mut self, signature @ (name, arity): Signature) -> Result<(), String> {
        if arity == 0 {
            return Err(format!("{name}/0 cannot be a function: it has no argument for the result"));
        }
        if self.own_named(signature)?.is_some() {
            return Err(format!("{name}/{arity} cannot be a function: the program defines or declares it"));
        }
        let predicate = Predicate { is_function: true, ..self.new_predicate(signature)? };
        self.own.insert(predicate.key, Rc::new(predicate));
        Ok(())
    }

    fn remove_rows(&mut self, signature @ (name, arity): Signature, rows: &[Term]) -> Result<(), String> {
        let Some(old) = self.own_named(signature)? else {
            return Err(format!(
                "rows cannot be removed from {name}/{arity}: the program has no such predicate"
            ));
        };
        let mut predicate = old.for_revision()?;
        let rows: FxHashSet<Term> = rows.iter().map(|row| self.tables.fitted(row)).collect();
        let text_end = self.clauses.len() - self.given.places;
        for removed in predicate.clauses.extract_if(.., |it| rows.contains(&it.head) && it.is_row()) {
            let place = removed.number as usize - 1;
            self.clauses[place] = given_clause(removed.number, ClauseKind::Directive, Term::TRUE);
            self.given.vacancies += usize::from(place >= text_end);
        }
        if predicate.clauses.len() < old.clauses.len() {
            self.own.insert(predicate.key, Rc::new(predicate));
        }
        Ok(())
    }

    fn add_rows(&mut self, signature @ (name, arity): Signature, rows: &[Term]) -> Result<(), String> {
        let mut predicate = match self.own_named(signature)? {
            Some(old) => old.for_revision()?,
            None => self.new_predicate(signature)?,
        };
        let columns = self.tables.declared_columns(predicate.key);
        for (index, row) in rows.iter().enumerate().take_while(|_| !budget::is_spent()) {
            let row = self.tables.fitted(row);
            if let Some((value, column)) = columns.misfit(&row) {
                let (number, value) = (index + 1, self.show(value));
                return Err(format!(
                    "row {number} of {name}/{arity} (index {index}) has {value} in {column}"
                ));
            }
            let clause = given_clause(self.clauses.len() as u32 + 1, ClauseKind::Fact, row);
            predicate.clauses.push(clause.clone());
            self.clauses.push(clause);
            self.given.places += 1;
        }
        self.own.insert(predicate.key, Rc::new(predicate));
        Ok(())
    }

    /// Keeps a program that is revised for ever from growing for ever.
    fn close_vacancies(&mut self) {
        let text_end = self.clauses.len() - self.given.places;
        let given = self.clauses.split_off(text_end);
        let mut renumbered = Vec::with_capacity(given.len());
        for clause in &given {
            renumbered.push(self.clauses.len());
            if clause.is_row() {
                self.clauses.push(given_clause(
                    self.clauses.len() as u32 + 1,
                    clause.kind,
                    clause.head.clone(),
                ));
            }
        }
        let place_among_given = |clause: &Clause| (clause.number as usize).checked_sub(text_end + 1);
        for old in self.own.values_mut() {
            if old.clauses.last().is_some_and(|last| place_among_given(last).is_some()) {
                let mut predicate = old.copy();
                for clause in &mut predicate.clauses {
                    if let Some(place) = place_among_given(clause) {
                        *clause = self.clauses[renumbered[place]].clone();
                    }
                }
                *old = Rc::new(predicate);
            }
        }
        self.given = GivenCount { places: self.clauses.len() - text_end, vacancies: 0 };
    }
}

impl Predicate {
    fn copy(&self) -> Predicate {
        Predicate {
            clauses: self.clauses.clone(),
            retired: Vec::new(),
            tabling: self.tabling.clone(),
            memo: self.memo.for_revision(),
            ..*self
        }
    }

    fn for_revision(&self) -> Result<Predicate, String> {
        if self.is_function {
            return Err(format!("{}/{} is a function, so it has no rows", self.key.name, self.key.arity));
        }
        if self.lender.is_some() { Err(of_the_library(self.key)) } else { Ok(self.copy()) }
    }
}

fn of_the_library(PredicateKey { name, arity, .. }: PredicateKey) -> String {
    format!(
        "{name}/{arity} is the library's; to make it the program's own, name it among the facts when loading"
    )
}

/// Its span is in no text, and only tells it from the library's clauses and from the other rows.
fn given_clause(number: u32, kind: ClauseKind, head: Term) -> Rc<Clause> {
    Rc::new(Clause {
        number,
        kind,
        head,
        body: Term::TRUE,
        variables: Vec::new(),
        span: Some(Span { file: FileId::Input, start: number, end: number }),
        goal_spans: Vec::new(),
        marks: Default::default(),
    })
}
