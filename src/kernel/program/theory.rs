//! Loading a theory, and looking things up in it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::evaluator::Evaluator;
use super::names::Names;
use super::{
    Clause, ClauseKind, Files, Memo, Observer, OrderedMap, Predicate, PredicateKey, Refusal, Signature,
    TestUnit, Theory, bundled, prolog, rules,
};
use crate::Notation;
use crate::library::MetaArgument;
use crate::syntax::prolog::{DoubleQuotes, Operators, WriteOptions, write_letters, write_term};
use crate::syntax::{self, Diagnostic, FileId, Parsed, Source, TooLong};
use crate::term::{Atom, Term};

/// How much of a term a message shows.
const SHOWN_BYTES: usize = 300;

impl Theory {
    pub fn empty(notation: Notation) -> Theory {
        Theory {
            notation,
            sources: Vec::new(),
            tables: Default::default(),
            clauses: Vec::new(),
            startup: Vec::new(),
            has_main: false,
            queries: Vec::new(),
            units: Vec::new(),
            strata: Vec::new(),
            operators: Operators::default(),
            flags: Vec::new(),
            warnings: Vec::new(),
            double_quotes: DoubleQuotes::default(),
            memo: Memo::default(),
            awaited: Vec::new(),
            given: Default::default(),
            names: Names::new(notation),
            own: OrderedMap::default(),
            bundled: RefCell::default(),
        }
    }

    pub(crate) fn load_with(
        evaluator: &mut dyn Evaluator,
        sources: Vec<Source>,
        notation: Notation,
        files: &dyn Files,
        awaited: Vec<Signature>,
        observe: Observer<'_>,
    ) -> Result<Theory, Refusal> {
        if let Some(error) =
            sources.iter().find_map(|source| syntax::oversized(&source.name, source.text.len()))
        {
            return Err(Refusal { sources: Vec::new(), diagnostics: vec![error] });
        }
        let mut theory = Theory { sources, awaited, ..Theory::empty(notation) };
        let outcome = match notation {
            Notation::Prolog => prolog::load(&mut theory, evaluator, files, observe),
            Notation::Rules => theory.load_rules(files, observe),
        };
        match outcome {
            Ok(()) => Ok(theory),
            Err(diagnostics) => Err(Refusal { sources: theory.sources, diagnostics }),
        }
    }

    fn load_rules(&mut self, files: &dyn Files, observe: Observer<'_>) -> Result<(), Vec<Diagnostic>> {
        let loaded = rules::load(self, files, observe)?;
        let mut predicates = OrderedMap::<PredicateKey, Predicate>::default();
        predicates.extend(self.tables.iter().map(|table| (table.key, Predicate::new(table.key))));
        for clause in &loaded.clauses {
            let heads = match clause.kind {
                ClauseKind::Fact | ClauseKind::Backward => vec![clause.head.clone()],
                ClauseKind::Forward => rules::heads(clause),
                _ => continue,
            };
            for key in heads.iter().filter_map(|head| PredicateKey::of(Atom::USER, head)) {
                let predicate = predicates.entry(key).or_insert_with(|| Predicate::new(key));
                if clause.kind == ClauseKind::Forward {
                    predicate.derived = true;
                } else {
                    predicate.clauses.push(clause.clone());
                }
            }
        }
        self.names.defined = predicates.keys().copied().collect();
        self.own = predicates.into_iter().map(|(key, predicate)| (key, Rc::new(predicate))).collect();
        (self.clauses, self.queries, self.strata) = (loaded.clauses, loaded.queries, loaded.strata);
        Ok(())
    }

    /// Reads a goal as typed.
    pub fn read_goal(&self, text: &str, file: FileId) -> Result<Parsed, Diagnostic> {
        self.read_goal_with(text, file, &self.operators, self.double_quotes)
    }

    /// The same, where a run has changed how Prolog is read.
    pub fn read_goal_with(
        &self,
        text: &str,
        file: FileId,
        operators: &Operators,
        quotes: DoubleQuotes,
    ) -> Result<Parsed, Diagnostic> {
        let goal = match self.notation {
            Notation::Rules => syntax::rules::read_goal(text, file),
            Notation::Prolog => prolog::read_goal(text, file, operators, quotes),
        };
        self.tables.adapt_goal(goal?, self.notation, text)
    }

    /// The same text, with these as its only predicates and forward rules.
    pub fn with_definitions(&self, predicates: Vec<Predicate>, strata: Vec<Vec<Rc<Clause>>>) -> Theory {
        let mut names = self.names.clone();
        names.defined = predicates.iter().map(|predicate| predicate.key).collect();
        Theory {
            sources: self.sources.clone(),
            tables: self.tables.clone(),
            clauses: self.clauses.clone(),
            startup: self.startup.clone(),
            queries: self.queries.clone(),
            units: self.units.clone(),
            strata,
            operators: self.operators.clone(),
            flags: self.flags.clone(),
            warnings: Vec::new(),
            memo: Memo::default(),
            awaited: Vec::new(),
            names,
            own: predicates.into_iter().map(|predicate| (predicate.key, Rc::new(predicate))).collect(),
            bundled: RefCell::default(),
            ..*self
        }
    }

    /// The predicate that a name means inside `module`. Controls resolve to `system` or `rules`.
    pub fn resolve(&self, module: Atom, name: Atom, arity: u32) -> PredicateKey {
        self.names.resolve(PredicateKey { module, name, arity })
    }

    /// Whether `module` defines or imports the predicate, and does not only inherit it from `user`.
    pub fn is_named_in(&self, module: Atom, key: PredicateKey) -> bool {
        let in_user = || self.resolve(Atom::USER, key.name, key.arity) == key;
        self.resolve(module, key.name, key.arity) == key
            && (module == Atom::USER
                || key.module == module
                || self.names.imports.contains_key(&PredicateKey { module, ..key })
                || !in_user())
    }

    /// Its definition. `None` for a native builtin or an unknown predicate.
    pub fn predicate(&self, key: PredicateKey) -> Option<Rc<Predicate>> {
        if !bundled::is_module(key.module) {
            return self.own.get(&key).cloned();
        }
        let mut known = self.bundled.borrow_mut();
        known.entry(key).or_insert_with(|| bundled::predicate(&self.names, key).map(Rc::new)).clone()
    }

    /// While loading: what was worked out for the library may rest on names that have changed.
    pub(super) fn forget_library(&mut self) {
        self.bundled.take();
        self.names.within_library.take();
    }

    /// The check that a bundled predicate makes of its arguments. It is no part of a proof.
    pub fn guard(&self, predicate: &Predicate) -> Option<Clause> {
        if predicate.bundled { bundled::guard(&self.names, predicate.key) } else { None }
    }

    /// Whether the predicate has a `lender`.
    pub fn is_borrowed(&self, key: PredicateKey) -> bool {
        self.own.get(&key).is_some_and(|predicate| predicate.lender.is_some())
    }

    /// The program's own predicates, in order of first appearance.
    pub fn predicates(&self) -> Vec<Rc<Predicate>> {
        self.own.values().cloned().collect()
    }

    pub fn tests<'t>(&'t self, unit: &'t TestUnit) -> impl Iterator<Item = &'t Rc<Clause>> {
        unit.tests.iter().filter_map(|number| self.clauses.get(*number as usize - 1))
    }

    /// How the predicate uses its arguments, if any is a goal, closure or clause of the caller's module.
    pub fn meta_arguments(&self, key: PredicateKey) -> Option<&[MetaArgument]> {
        self.names.meta_arguments(key)
    }

    /// `:`, or `in_module` in the rule language.
    pub fn qualifier(&self) -> Atom {
        self.names.qualifier
    }

    /// Appends a term as answers show it, until `out` is `limit` bytes long. `name` writes a variable.
    pub fn write(
        &self,
        out: &mut String,
        term: &Term,
        limit: usize,
        name: &mut dyn FnMut(&mut String, u32),
    ) -> Result<(), TooLong> {
        match self.notation {
            Notation::Rules if self.shows_decimals() => {
                syntax::rules::write_with_decimals(out, term, limit, name)
            }
            Notation::Rules => syntax::rules::write(out, term, limit, name),
            Notation::Prolog => {
                let options = WriteOptions { decimals: self.shows_decimals(), ..WriteOptions::ANSWER };
                write_term(out, term, &self.operators_for(term), options, limit, name)
            }
        }
    }

    /// In a program that reads a table, rationals are amounts, and people read `16.1` for `161r10`.
    pub fn shows_decimals(&self) -> bool {
        !self.tables.is_empty()
    }

    /// The options for what a program writes. Quoted text is meant to be read back, so it stays exact.
    pub fn for_output(&self, options: WriteOptions) -> WriteOptions {
        WriteOptions { decimals: self.shows_decimals() && !options.quoted, ..options }
    }

    /// A goal may use constraints though its program does not, and its answers should read as it did.
    fn operators_for(&self, term: &Term) -> Operators {
        let is_borrowed = self.operators.infix(crate::atom!("#=")).is_none() && prolog::has_constraints(term);
        if is_borrowed { self.operators.with_constraints() } else { self.operators.clone() }
    }

    /// A term for a message: variables lettered, and cut short with `...` when long.
    pub fn show(&self, term: &Term) -> String {
        let mut out = String::new();
        let mut letters = FxHashMap::default();
        let mut name = |out: &mut String, number| {
            let next = letters.len() as u64;
            write_letters(out, *letters.entry(number).or_insert(next));
        };
        let written = match self.notation {
            Notation::Rules => self.write(&mut out, term, SHOWN_BYTES, &mut name),
            Notation::Prolog => write_term(
                &mut out,
                term,
                &self.operators_for(term),
                WriteOptions { decimals: self.shows_decimals(), ..WriteOptions::PROOF },
                SHOWN_BYTES,
                &mut name,
            ),
        };
        if written.is_err() { out + "..." } else { out }
    }

    /// `name/arity` for a message, with the module if the name means something else in `user`.
    pub fn indicator(&self, key: PredicateKey) -> String {
        let mut out = String::new();
        if self.resolve(Atom::USER, key.name, key.arity) != key {
            out = format!("{}:", key.module);
        }
        syntax::prolog::write_atom(&mut out, key.name.name());
        format!("{out}/{}", key.arity)
    }
}
