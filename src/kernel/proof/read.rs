//! Reading a document, one record at a time.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::display::{is_shared_name, read_justification};
use super::learned::Appendix;
use super::step_line::StepLine;
use super::{
    Asked, DisplayedClause, Justification, Learned, MAX_DOCUMENT_BYTES, Proof, Step, TooLarge, is_record,
    justification_term, numbered,
};
use crate::Notation;
use crate::program::Theory;
use crate::syntax::{Diagnostic, FileId, Parsed, Source, Span, Variable, prolog, rules};
use crate::term::{Atom, Interner, Recent, Term};

/// How many justifications are remembered by their text.
const MOST_LABELS: usize = 1000;

/// A proof as read, with the place of each part. Shared names have been replaced by their terms.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub proof: Proof,
    pub clauses: Vec<DisplayedClause>,
    /// In the order of their questions. Only a complete check is given them.
    pub asked: Vec<Asked>,
    /// Only a complete check is given these too.
    pub learned: Vec<Rc<Learned>>,
    pub claim_spans: Vec<Span>,
    pub step_spans: Vec<Span>,
    /// The steps, in order, that cite a Prolog fact as a rule or a rule as a fact.
    pub mislabelled: Vec<usize>,
    /// Variables are numbered from 0 in order of first appearance. There are this many.
    pub variables: u32,
}

pub struct Reader {
    source: Source,
    offset: usize,
    is_complete: bool,
    names: Names,
    /// Makes shared terms that are equal quick to compare, whatever their names.
    interner: Interner,
    /// The texts and terms of recent uses. In depth-first order the next goal is one of the last.
    awaited: Vec<(Range<usize>, Term)>,
    labels: FxHashMap<String, Label>,
    appendix: Option<OpenAppendix>,
    /// What begins before this offset is known to be no part of the appendix.
    claims_until: usize,
    document: Document,
}

struct OpenAppendix {
    appendix: Appendix,
    offset: usize,
    /// The first fault, which is one only if these are records.
    fault: Option<Diagnostic>,
}

#[derive(Default)]
struct Names {
    /// What each name met so far stands for: a variable, or a shared term.
    meanings: FxHashMap<Atom, Term>,
    /// Neighbouring steps spell out the same small terms. That matters only in a document so large that it has shared ones.
    recent: Option<Recent>,
    variables: u32,
}

/// A justification as it is written.
#[derive(Clone, Copy)]
struct Label {
    justification: Justification,
    is_mislabelled: bool,
}

impl Reader {
    pub fn new(text: String) -> Reader {
        Reader {
            source: Source::new("<proof>", text),
            offset: 0,
            is_complete: false,
            names: Names::default(),
            awaited: Vec::new(),
            labels: FxHashMap::default(),
            interner: Interner::default(),
            appendix: None,
            claims_until: 0,
            document: Document::default(),
        }
    }

    /// Gives the number of bytes read, or `None` at the end.
    pub fn read_record(&mut self, theory: &Theory) -> Result<Option<usize>, Diagnostic> {
        if self.source.text.len() > MAX_DOCUMENT_BYTES {
            return Err(Diagnostic::error(TooLarge.to_string(), None));
        }
        let start = self.offset;
        // A failed command leaves an empty file. The proof of no answers has its comments.
        if start == 0 && self.source.text.trim_start_matches('\u{feff}').trim_start().is_empty() {
            return Err(Diagnostic::error("the document is empty", None));
        }
        if self.appendix.is_none() && self.read_step_line(theory).is_some() {
            return Ok(Some(self.offset - start));
        }
        let record = self.next_term(theory).transpose()?;
        let bytes = self.offset.saturating_sub(start);
        if self.appendix.is_none() && start >= self.claims_until {
            let appendix = record.as_ref().and_then(|record| Appendix::begun_by(&record.term));
            self.appendix = appendix.map(|appendix| OpenAppendix { appendix, offset: start, fault: None });
        }
        if let Some(open) = self.appendix.take() {
            self.continue_appendix(open, record.as_ref(), start)?;
        } else if let Some(record) = record {
            let span = record.span;
            self.add(theory, record).map_err(|message| Diagnostic::error(message, span))?;
        } else {
            self.finish()?;
            return Ok(None);
        }
        Ok(Some(bytes))
    }

    /// Takes the record that began at `start`, or the end of the document.
    fn continue_appendix(
        &mut self,
        mut open: OpenAppendix,
        record: Option<&Parsed>,
        start: usize,
    ) -> Result<(), Diagnostic> {
        match record {
            Some(record) if let Some(added) = open.appendix.add(&record.term) => {
                if let Err(message) = added {
                    open.fault.get_or_insert_with(|| Diagnostic::error(message, record.span));
                }
                self.appendix = Some(open);
            }
            None if !self
                .document
                .proof
                .steps
                .iter()
                .any(|step| open.appendix.may_begin_with(&step.goal)) =>
            {
                if let Some(fault) = open.fault {
                    return Err(fault);
                }
                if self.is_complete {
                    self.document.learned = open.appendix.records.into_iter().map(Rc::new).collect();
                }
            }
            // They were claims, and are read again as such.
            _ => (self.offset, self.claims_until) = (open.offset, start),
        }
        Ok(())
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn into_text(self) -> String {
        self.source.text
    }

    /// Reads for a complete check, in which `asked` is a record.
    pub fn complete(self, is_complete: bool) -> Reader {
        Reader { is_complete, ..self }
    }

    /// Ends the reading, and frees what that needed.
    pub fn take_document(&mut self) -> Document {
        self.interner = Interner::default();
        self.document.proof.steps.shrink_to_fit();
        Document {
            variables: std::mem::take(&mut self.names).variables,
            ..std::mem::take(&mut self.document)
        }
    }

    fn finish(&mut self) -> Result<(), Diagnostic> {
        if self.is_complete {
            self.document.separate_asked()?;
        } else if self.document.is_written_for_complete_check() {
            self.document.separate_asked()?;
            self.document.asked.clear();
        }
        Ok(())
    }

    fn next_term(&mut self, theory: &Theory) -> Option<Result<Parsed, Diagnostic>> {
        if theory.notation == Notation::Prolog {
            let mut reader = prolog::Reader::new(&self.source.text, FileId::Proof);
            reader.seek(self.offset.max(reader.offset()));
            let term = reader.read(&theory.operators);
            self.offset = reader.offset();
            return term;
        }
        let start = self.offset as u32;
        let shift = |span: Span| Span { start: start + span.start, end: start + span.end, ..span };
        let mut reader = rules::Document::new(&self.source.text[self.offset..], FileId::Proof);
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
                let step = self.names.expand(&record.variables, &record.term);
                self.add_step(theory, step.args(), record.span)
            }
            parts => {
                let claim = match parts {
                    Some(("claim", [claim])) if is_record(theory.notation, claim) => claim,
                    _ => &record.term,
                };
                let claim = self.names.expand(&record.variables, claim);
                self.document.proof.claims.push(claim);
                self.document.claim_spans.push(record.span);
                Ok(())
            }
        }
    }

    /// A name is defined before any use, even by its own term, so no term can hold itself.
    fn add_definition(&mut self, record: &Parsed, name: u32, term: &Term) -> Result<(), &'static str> {
        self.names.recent.get_or_insert_default();
        let term = self.names.expand(&record.variables, term);
        match self.names.meanings.entry(record.variables[name as usize].name) {
            Entry::Vacant(entry) => entry.insert(self.interner.intern(&term)),
            Entry::Occupied(_) => return Err("a shared name must be defined once, before it is used"),
        };
        Ok(())
    }

    fn add_step(&mut self, theory: &Theory, fields: &[Term], span: Span) -> Result<(), &'static str> {
        let [goal, label, bindings, uses] = fields else { return Err("a step has four parts") };
        let label = Label::read(theory, label).ok_or("the justification is not known")?;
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
        let bindings =
            pairs.and_then(|pairs| pairs.iter().map(|pair| binding(theory.notation, pair)).collect());
        let bindings = bindings.ok_or("the bindings of a step must pair names with values")?;
        let uses = items(uses).ok_or("the uses of a step must be a list, written out")?;
        self.push_step(goal.clone(), label, bindings, uses, span);
        Ok(())
    }

    fn push_step(
        &mut self,
        goal: Term,
        label: Label,
        bindings: Vec<(Atom, Term)>,
        uses: Vec<Term>,
        span: Span,
    ) {
        if label.is_mislabelled {
            self.document.mislabelled.push(self.document.step_spans.len());
        }
        self.document.proof.steps.push(Step { goal, justification: label.justification, bindings, uses });
        self.document.step_spans.push(span);
    }

    /// Reads a step in the writer's layout term by term, so that a goal which was just read as a use is
    /// not read again. Gives `None`, having moved nowhere, for anything else.
    fn read_step_line(&mut self, theory: &Theory) -> Option<()> {
        let (text, names) = (&self.source.text, &mut self.names);
        let line = StepLine::after(text, self.offset, theory.notation)?;
        let goal = &text[line.goal];
        let known = std::iter::from_fn(|| self.awaited.pop()).find(|(place, _)| text[place.clone()] == *goal);
        let goal = known.map(|(_, term)| term).or_else(|| names.read(theory, goal))?;
        let label = &text[line.justification];
        let label = self.labels.get(label).copied().or_else(|| {
            let read = Label::read(theory, &names.read(theory, label)?)?;
            if self.labels.len() < MOST_LABELS {
                self.labels.insert(label.to_owned(), read);
            }
            Some(read)
        })?;
        let mut bindings = Vec::with_capacity(line.bindings.len());
        for place in line.bindings {
            bindings.push(names.read_binding(theory, &text[place])?);
        }
        let mut uses = Vec::with_capacity(line.uses.len());
        for place in &line.uses {
            uses.push(names.read(theory, &text[place.clone()])?);
        }
        self.awaited.extend(line.uses.into_iter().zip(uses.iter().cloned()).rev());
        self.offset = line.whole.end;
        let span = Span { file: FileId::Proof, start: line.whole.start as u32, end: line.whole.end as u32 };
        self.push_step(goal, label, bindings, uses, span);
        Some(())
    }
}

fn binding(notation: Notation, pair: &Term) -> Option<(Atom, Term)> {
    match (pair.parts()?, notation) {
        ((":", [Term::Atom(name), value]), Notation::Rules)
        | (("=", [Term::Atom(name), value]), Notation::Prolog) => Some((*name, value.clone())),
        _ => None,
    }
}

impl Label {
    fn read(theory: &Theory, term: &Term) -> Option<Label> {
        let justification = read_justification(theory.notation, term)?;
        let is_mislabelled = matches!(justification, Justification::Clause(number) if numbered(theory, number).is_some())
            && justification_term(theory, justification) != *term;
        Some(Label { justification, is_mislabelled })
    }
}

impl Names {
    /// A term of the record, with the document's variables and shared terms in place of its names.
    fn expand(&mut self, variables: &[Variable], term: &Term) -> Term {
        let meaning = |variable: u32| {
            let Variable { name, anonymous } = variables[variable as usize];
            let mut fresh = || {
                self.variables += 1;
                Term::Var(self.variables - 1)
            };
            if anonymous { fresh() } else { self.meanings.entry(name).or_insert_with(fresh).clone() }
        };
        match &mut self.recent {
            Some(recent) => recent.substitute(term, meaning),
            None if term.is_ground() => term.clone(),
            None => term.substitute(meaning),
        }
    }

    /// The one term of a text, unless it has a `_`, which would mean another variable in an equal text.
    fn read(&mut self, theory: &Theory, text: &str) -> Option<Term> {
        let mut expand = |variables: &[Variable], term: &Term| {
            (!variables.iter().any(|variable| variable.anonymous)).then(|| self.expand(variables, term))
        };
        if theory.notation == Notation::Prolog {
            let read = prolog::read_term(text, &theory.operators, prolog::DoubleQuotes::String).ok()?;
            return expand(&read.variables, &read.term);
        }
        let mut reader = rules::Document::new(text, FileId::Proof);
        let (term, span) = reader.next()?.ok()?;
        (span.end as usize == text.len()).then(|| expand(reader.variables(), &term))?
    }

    fn read_binding(&mut self, theory: &Theory, text: &str) -> Option<(Atom, Term)> {
        if theory.notation == Notation::Prolog {
            return binding(Notation::Prolog, &self.read(theory, text)?);
        }
        let (name, value) =
            text.split_at(text.bytes().position(|byte| !(byte.is_ascii_alphanumeric() || byte == b'_'))?);
        let is_name = name.starts_with(|first: char| !first.is_ascii_digit());
        let value = self.read(theory, value.strip_prefix(": ").filter(|_| is_name)?)?;
        Some((Atom::new(name), value))
    }
}
