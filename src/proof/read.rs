//! Reading a document, one record at a time.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::display::{is_record, is_shared_name, justification_term, numbered, read_justification};
use super::{DisplayedClause, Justification, MAX_DOCUMENT_BYTES, Proof, Step, TooLarge};
use crate::program::Theory;
use crate::syntax::{Diagnostic, Notation, Parsed, Source, Span, prolog, rules};
use crate::term::{Atom, Interner, Term};

/// The spans of a document name this file.
const FILE: u32 = u32::MAX;

/// A proof as read, with the place of each part. Shared names have been replaced by their terms.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub proof: Proof,
    pub clauses: Vec<DisplayedClause>,
    pub claim_spans: Vec<Span>,
    pub step_spans: Vec<Span>,
    /// The steps, in order, that cite a Prolog fact as a rule or a rule as a fact.
    pub mislabelled: Vec<usize>,
    /// Variables are numbered from 0 in order of first appearance. There are this many.
    pub variables: u32,
}

impl Document {
    pub fn read(theory: &Theory, text: &str) -> Result<Document, Diagnostic> {
        let mut reader = Reader::new(text.to_owned());
        while reader.read_record(theory)?.is_some() {}
        Ok(reader.take_document())
    }
}

pub struct Reader {
    source: Source,
    offset: usize,
    /// What each name met so far stands for: a variable, or a shared term.
    names: FxHashMap<Atom, Term>,
    /// Makes shared terms that are equal quick to compare, whatever their names.
    interner: Interner,
    document: Document,
}

impl Reader {
    pub fn new(text: String) -> Reader {
        Reader {
            source: Source { name: String::new(), text },
            offset: 0,
            names: FxHashMap::default(),
            interner: Interner::default(),
            document: Document::default(),
        }
    }

    /// Gives the number of bytes read, or `None` at the end.
    pub fn read_record(&mut self, theory: &Theory) -> Result<Option<usize>, Diagnostic> {
        if self.source.text.len() > MAX_DOCUMENT_BYTES {
            return Err(Diagnostic::error(TooLarge.to_string(), None));
        }
        let start = self.offset;
        let Some(record) = self.next_term(theory).transpose()? else { return Ok(None) };
        let span = record.span;
        self.add(theory, record).map_err(|message| Diagnostic::error(message, span))?;
        Ok(Some(self.offset - start))
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn line(&self, span: Span) -> u32 {
        self.source.position(span.start).line
    }

    pub fn take_document(&mut self) -> Document {
        std::mem::take(&mut self.document)
    }

    fn next_term(&mut self, theory: &Theory) -> Option<Result<Parsed, Diagnostic>> {
        if theory.notation == Notation::Prolog {
            let mut reader = prolog::Reader::new(&self.source.text, FILE);
            reader.seek(self.offset.max(reader.offset()));
            let term = reader.read(&theory.operators);
            self.offset = reader.offset();
            return term;
        }
        let start = self.offset as u32;
        let shift = |span: Span| Span { start: start + span.start, end: start + span.end, ..span };
        let mut reader = rules::Document::new(&self.source.text[self.offset..], FILE);
        Some(match reader.next()? {
            Ok((term, span)) => {
                self.offset += span.end as usize;
                Ok(Parsed { term, variables: reader.variables().to_vec(), span: shift(span) })
            }
            Err(error) => Err(Diagnostic { span: error.span.map(shift), fix: None, ..error }),
        })
    }

    fn add(&mut self, theory: &Theory, record: Parsed) -> Result<(), &'static str> {
        let is_name = |variable: u32| is_shared_name(record.variables[variable as usize].name);
        match record.term.parts() {
            Some(("shared", [Term::Var(name), term])) if is_name(*name) => {
                self.add_definition(&record, *name, term)
            }
            Some(("clause", [number, ..])) if is_record(theory.notation, &record.term) => {
                let number = number.as_int().and_then(|number| u32::try_from(number).ok());
                let number = number.ok_or("a clause record must start with the number of the clause")?;
                self.document.clauses.push(DisplayedClause { number, record });
                Ok(())
            }
            Some(("step", [_, _, _, _])) => {
                let step = self.expand(&record, &record.term);
                self.add_step(theory, step.args(), record.span)
            }
            parts => {
                let claim = match parts {
                    Some(("claim", [claim])) if is_record(theory.notation, claim) => claim,
                    _ => &record.term,
                };
                let claim = self.expand(&record, claim);
                self.document.proof.claims.push(claim);
                self.document.claim_spans.push(record.span);
                Ok(())
            }
        }
    }

    /// A name is defined before any use, even by its own term, so no term can hold itself.
    fn add_definition(&mut self, record: &Parsed, name: u32, term: &Term) -> Result<(), &'static str> {
        let term = self.expand(record, term);
        match self.names.entry(record.variables[name as usize].name) {
            Entry::Vacant(entry) => entry.insert(self.interner.intern(&term)),
            Entry::Occupied(_) => return Err("a shared name must be defined once, before it is used"),
        };
        Ok(())
    }

    fn add_step(&mut self, theory: &Theory, fields: &[Term], span: Span) -> Result<(), &'static str> {
        let [goal, label, bindings, uses] = fields else { return Err("a step has four parts") };
        let justification =
            read_justification(theory.notation, label).ok_or("the justification is not known")?;
        // A list written on this line has fewer items than the line has bytes.
        let items = |list: &Term| {
            let mut items = list.items();
            let found: Vec<Term> = items.by_ref().take((span.end - span.start) as usize).cloned().collect();
            items.rest.is_nil().then_some(found)
        };
        let pairs = match (theory.notation, bindings.parts()) {
            (Notation::Rules, Some(("{}", [pairs]))) => items(pairs),
            (Notation::Rules, _) => None,
            (Notation::Prolog, _) => items(bindings),
        };
        let binding = |pair: Term| match (pair.parts()?, theory.notation) {
            ((":", [Term::Atom(name), value]), Notation::Rules)
            | (("=", [Term::Atom(name), value]), Notation::Prolog) => Some((*name, value.clone())),
            _ => None,
        };
        let bindings = pairs.and_then(|pairs| pairs.into_iter().map(binding).collect());
        let bindings = bindings.ok_or("the bindings of a step must pair names with values")?;
        let uses = items(uses).ok_or("the uses of a step must be a list, written out")?;
        if let Justification::Clause(number) = justification
            && theory.notation == Notation::Prolog
            && numbered(theory, number).is_some()
            && justification_term(theory, justification) != *label
        {
            self.document.mislabelled.push(self.document.step_spans.len());
        }
        self.document.proof.steps.push(Step { goal: goal.clone(), justification, bindings, uses });
        self.document.step_spans.push(span);
        Ok(())
    }

    /// A term of the record, with the document's variables and shared terms in place of its names.
    fn expand(&mut self, record: &Parsed, term: &Term) -> Term {
        if term.is_ground() {
            return term.clone();
        }
        term.substitute(|variable| {
            let variable = record.variables[variable as usize];
            let mut fresh = || {
                self.document.variables += 1;
                Term::Var(self.document.variables - 1)
            };
            if variable.anonymous {
                fresh()
            } else {
                self.names.entry(variable.name).or_insert_with(fresh).clone()
            }
        })
    }
}
