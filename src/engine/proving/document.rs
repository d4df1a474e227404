//! Writing a proof as a document.

use std::fmt::Write;

use kernel::program::Theory;
use kernel::proof::{
    Justification, Learned, Letters, MAX_DOCUMENT_BYTES, Printer, Proof, Step, TooLarge, clause_record,
    is_record, justification_term, looks_asked, numbered,
};
use kernel::syntax::TooLong;
use kernel::term::Term;
use kernel::{Notation, atom};

use super::sharing::{self, Names};
use crate::engine::Tally;

/// Up to this size a document has every term in full.
const MAX_FULL_BYTES: usize = 4_000_000;

/// The claims, the clauses that steps cite, and the steps, in the notation of the program.
pub fn write_document(theory: &Theory, proof: &Proof) -> Result<String, TooLarge> {
    write(theory, proof, None)
}

/// The document for a complete check, which ends with an `asked` record for each question, and the nogoods.
pub fn write_complete_document(
    theory: &Theory,
    proof: &Proof,
    tallies: &[Tally],
    learned: &[Learned],
) -> Result<String, TooLarge> {
    let mut out = Printer {
        theory,
        text: write(theory, proof, Some(tallies))?,
        limit: MAX_DOCUMENT_BYTES,
        decimals: false,
    };
    // The proof holds without them.
    let length = out.text.len();
    if write_learned(&mut out, proof, learned).is_err() || out.text.len() > out.limit {
        out.text.truncate(length);
    }
    out.text.shrink_to_fit();
    Ok(out.text)
}

fn write_learned(out: &mut Printer, proof: &Proof, learned: &[Learned]) -> Result<(), TooLong> {
    // A first record that has a step would be read as a claim.
    let has_step = |record: &&Learned| {
        let heading = record.heading();
        proof.steps.iter().any(|step| step.goal == heading)
    };
    for (place, record) in learned.iter().skip_while(has_step).enumerate() {
        if place == 0 {
            out.heading(
                "Nogoods: conditions on the items of a labeling that no solution meets together.\n\
                 The checker uses only those that it has confirmed.",
            );
        }
        for term in std::iter::once(record.heading()).chain(record.nogood_records()) {
            out.term(&term, true, &mut |_, _| {})?;
            out.end_line();
        }
    }
    Ok(())
}

fn write(theory: &Theory, proof: &Proof, tallies: Option<&[Tally]>) -> Result<String, TooLarge> {
    let within = |limit, names: &Names| {
        let out = Printer { theory, text: String::new(), limit, decimals: false };
        Writer { out, letters: Letters::default(), names, tallies }.document(proof)
    };
    if !sharing::has_large_parts(proof) {
        return within(MAX_DOCUMENT_BYTES, &Names::default()).or(Err(TooLarge));
    }
    within(MAX_FULL_BYTES, &Names::default())
        .or_else(|TooLong| within(MAX_DOCUMENT_BYTES, &Names::of(proof)).or(Err(TooLarge)))
}

struct Writer<'a> {
    out: Printer<'a>,
    letters: Letters,
    names: &'a Names<'a>,
    /// Given exactly for a complete check.
    tallies: Option<&'a [Tally]>,
}

impl Writer<'_> {
    fn document(mut self, proof: &Proof) -> Result<String, TooLong> {
        for (index, definition) in self.names.definitions().enumerate() {
            if index == 0 {
                self.out.heading("Shared terms: each name stands for its term in all the lines after it.");
            }
            self.line(&Term::compound(atom!("shared"), [Term::Var(sharing::name_of(index)), definition]))?;
        }
        self.out.heading("Claims: the answers that this proof establishes.");
        for claim in &proof.claims {
            let claim = &self.names.shorten_arguments(claim);
            if is_record(self.out.theory.notation, claim) || (self.tallies.is_some() && looks_asked(claim)) {
                self.line(&Term::compound(atom!("claim"), [claim.clone()]))?;
            } else {
                self.line(claim)?;
            }
        }
        self.out.heading("Clauses: the parts of the program that the steps rely on, with their numbers.");
        self.clauses(&proof.steps)?;
        self.out.heading(
            "Steps: a goal, why it holds (by a clause, as a builtin or a control, or on trust),\n\
             the values of the clause's variables, and the goals that it rests on.",
        );
        proof.steps.iter().try_for_each(|step| self.step(step))?;
        self.out.inputs();
        self.asked(self.tallies.unwrap_or_default())?;
        self.out.text.shrink_to_fit();
        if self.out.text.len() > self.out.limit { Err(TooLong) } else { Ok(self.out.text) }
    }

    fn clauses(&mut self, steps: &[Step]) -> Result<(), TooLong> {
        let theory = self.out.theory;
        let cited = |step: &Step| {
            if let Justification::Clause(number) = step.justification { Some(number) } else { None }
        };
        let mut numbers: Vec<u32> = steps.iter().filter_map(cited).collect();
        numbers.sort_unstable();
        numbers.dedup();
        for clause in numbers.into_iter().filter_map(|number| numbered(theory, number)) {
            let mut name =
                |out: &mut String, place: u32| out.push_str(clause.variables[place as usize].name.name());
            self.out.term(&clause_record(theory, clause), true, &mut name)?;
            self.out.end_line();
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Result<(), TooLong> {
        let is_prolog = self.out.theory.notation == Notation::Prolog;
        self.term("step(", &self.names.shorten_arguments(&step.goal), false)?;
        self.term(", ", &justification_term(self.out.theory, step.justification), false)?;
        self.out.text.push_str(if is_prolog { ", [" } else { ", {" });
        for (place, (name, value)) in step.bindings.iter().enumerate() {
            let (separator, value) = (if place == 0 { "" } else { ", " }, self.names.shorten(value));
            if is_prolog {
                self.term(separator, &Term::compound(atom!("="), [(*name).into(), value]), false)?;
            } else {
                self.out.text.extend([separator, name.name()]);
                self.term(": ", &value, false)?;
            }
        }
        self.out.text.push_str(if is_prolog { "], [" } else { "}, [" });
        for (place, used) in step.uses.iter().enumerate() {
            self.term(if place == 0 { "" } else { ", " }, &self.names.shorten_arguments(used), false)?;
        }
        self.out.text.push_str("])");
        self.out.end_line();
        Ok(())
    }

    fn asked(&mut self, tallies: &[Tally]) -> Result<(), TooLong> {
        if !tallies.is_empty() {
            self.out.heading(
                "Questions: how many claims each has, and whether those are all or there may be more.",
            );
        }
        for (number, tally) in (1..).zip(tallies) {
            let extent = Term::atom(if tally.is_all { "all" } else { "more" });
            let fields = [Term::Int(number), Term::Int(tally.answers as i64), extent];
            self.line(&Term::compound(atom!("asked"), fields))?;
        }
        Ok(())
    }

    fn line(&mut self, term: &Term) -> Result<(), TooLong> {
        self.term("", term, true)?;
        self.out.end_line();
        Ok(())
    }

    fn term(&mut self, before: &str, term: &Term, alone: bool) -> Result<(), TooLong> {
        self.out.text.push_str(before);
        self.out.term(term, alone, &mut |out, variable| match sharing::definition_of(variable) {
            Some(index) => write!(out, "_S{}", index + 1).unwrap_or_default(),
            None => self.letters.write(out, variable),
        })
    }
}
