//! A report as text.

use super::{Answers, Completeness, Extent, Failure, Obligation, Optimum, Report, Verdict};
use crate::Notation;
use crate::program::Theory;
use crate::proof::{Letters, Printer};
use crate::syntax::{prolog, rules};
use crate::term::Term;

/// The terms of a report share this many bytes. One that needs more than its share is cut short.
const TERM_BYTES: usize = 16 << 20;
const LEAST_SHARE: usize = 1000;

/// The name and arity of each line that is not a claim.
const RECORDS: [(&str, usize); 15] = [
    ("changed_input", 1),
    ("condition", 4),
    ("failure", 3),
    ("answers", 2),
    ("optimal", 3),
    ("settled", 3),
    ("obligation", 3),
    ("steps", 1),
    ("verified", 1),
    ("recomputed", 1),
    ("composed", 1),
    ("trusted", 1),
    ("claims", 1),
    ("rerun", 1),
    ("verdict", 1),
];

/// Writes the terms of one report.
pub struct ReportTerms<'a> {
    theory: &'a Theory,
    share: usize,
}

impl ReportTerms<'_> {
    /// The text of a term, or else its beginning.
    fn text(&self, term: &Term, alone: bool) -> Result<String, String> {
        let decimals = self.theory.shows_decimals();
        let mut out = Printer { theory: self.theory, text: String::new(), limit: self.share, decimals };
        let mut letters = Letters::default();
        match out.term(term, alone, &mut |text, variable| letters.write(text, variable)) {
            Ok(()) => Ok(out.text),
            Err(_) => Err(self.theory.show(term)),
        }
    }

    pub fn plain(&self, term: &Term) -> String {
        self.text(term, true).unwrap_or_else(|beginning| beginning)
    }

    /// A term that is cut short is quoted, so that the report still reads.
    fn readable(&self, term: &Term, alone: bool) -> String {
        self.text(term, alone).unwrap_or_else(|beginning| self.quoted(&beginning))
    }

    /// Writes an atom without adding it to the table of atoms, which never shrinks.
    fn quoted(&self, name: &str) -> String {
        let mut text = String::new();
        match self.theory.notation {
            Notation::Rules => rules::write_atom(&mut text, name),
            Notation::Prolog => prolog::write_atom(&mut text, name),
        }
        text
    }
}

/// Whether a claim, written as this text, could pass for another line of the report or for such a claim wrapped.
fn needs_wrapping(mut claim: &Term, mut text: &str) -> bool {
    while let Some(("claim", [inner])) = claim.parts() {
        claim = inner;
        text = text.strip_prefix("claim(").unwrap_or(text);
    }
    let functor = claim.parts().map(|(name, arguments)| (name, arguments.len()));
    RECORDS.iter().any(|&(name, arity)| match functor {
        Some((own_name, own_arity)) if own_name == name => own_arity == arity,
        // The left operand of an operator starts the line.
        _ => text.strip_prefix(name).is_some_and(|rest| rest.starts_with('(')),
    })
}

struct Writer<'a> {
    report: &'a Report,
    terms: ReportTerms<'a>,
    out: Printer<'a>,
}

impl Report {
    pub fn terms<'a>(&self, theory: &'a Theory) -> ReportTerms<'a> {
        let findings = (self.completeness.as_ref())
            .map_or(0, |found| found.answers.len() + found.optima.len() + found.settled.len());
        let count = self.claims.len() + self.failures.len() + self.obligations.len() + findings;
        ReportTerms { theory, share: (TERM_BYTES / count.max(1)).max(LEAST_SHARE) }
    }

    /// The report as a document in the notation of the program.
    pub fn text(&self, theory: &Theory) -> String {
        let out = Printer { theory, text: String::new(), limit: usize::MAX, decimals: false };
        let mut writer = Writer { report: self, terms: self.terms(theory), out };
        writer.changed_inputs();
        writer.claims();
        writer.conditions();
        writer.failures();
        if let Some(completeness) = &self.completeness {
            writer.answers(completeness);
            writer.settled(&completeness.settled);
        }
        writer.obligations();
        writer.totals();
        writer.verdict();
        writer.out.text
    }
}

impl Writer<'_> {
    fn changed_inputs(&mut self) {
        if !self.report.changed_inputs.is_empty() {
            self.out
                .heading("These inputs have changed since the proof was written, which may be why it fails.");
        }
        for name in &self.report.changed_inputs {
            self.record("changed_input", &[self.atom(name)]);
        }
    }

    fn claims(&mut self) {
        let report = self.report;
        self.out.heading(match report.verdict() {
            Verdict::Checked if report.claims.is_empty() && report.has_all_answers() => {
                "No claims: there is no answer."
            }
            Verdict::Checked if report.claims.is_empty() => "No claims: the proof establishes nothing.",
            Verdict::Checked => "Checked claims: each one follows from the program.",
            Verdict::CheckedWithObligations => {
                "Conditional claims: they follow if the obligations below hold."
            }
            Verdict::Failed(_) => {
                "Unverified claims: the proof failed its check, so it shows nothing about them."
            }
        });
        for claim in &report.claims {
            let text = self.terms.readable(claim, true);
            if needs_wrapping(claim, &text) {
                self.record("claim", &[self.term(claim)]);
            } else {
                self.out.text.push_str(&text);
                self.out.end_line();
            }
        }
    }

    fn conditions(&mut self) {
        let count = if self.report.completeness.is_some() { "ten" } else { "eight" };
        self.out.heading(&format!(
            "The {count} conditions, each with its outcome and the number of things it covered."
        ));
        for condition in self.report.conditions() {
            let outcome = self.outcome(self.report.failed(condition), "ok");
            let covered = self.report.covered(condition).to_string();
            self.record(
                "condition",
                &[self.atom(condition.id()), self.atom(condition.name()), outcome, covered],
            );
        }
    }

    fn failures(&mut self) {
        if !self.report.failures.is_empty() {
            self.out.heading("Failures: the condition, the part of the proof at fault, and what is wrong.");
        }
        for Failure { condition, subject, detail, .. } in &self.report.failures {
            self.record("failure", &[self.atom(condition.id()), self.term(subject), self.atom(detail)]);
        }
    }

    fn answers(&mut self, completeness: &Completeness) {
        if !completeness.answers.is_empty() {
            self.out.heading(
                "Answers: the claims of each question are all its answers, the first ones,\n\
                 or one of the results that the program allows.",
            );
        }
        for Answers { question, extent } in &completeness.answers {
            let extent = match extent {
                Extent::All(count) => format!("all({count})"),
                Extent::First(count) => format!("first({count})"),
                Extent::OneOf => self.atom("one_of"),
            };
            self.record("answers", &[self.term(question), extent]);
        }
        if !completeness.optima.is_empty() {
            self.out
                .heading("Optima: the best value that the constraints allow, which the first answer has.");
        }
        for Optimum { is_min, value, question, .. } in &completeness.optima {
            let direction = self.atom(if *is_min { "min" } else { "max" });
            self.record("optimal", &[direction, self.term(value), self.term(question)]);
        }
    }

    fn settled(&mut self, settled: &[Obligation]) {
        if !settled.is_empty() {
            self.out.heading("Settled: what the steps leave open, and the checker's own run confirmed.");
        }
        for Obligation { kind, goal, .. } in settled {
            self.record("settled", &[self.atom(kind.name()), self.atom("rerun"), self.term(goal)]);
        }
    }

    fn obligations(&mut self) {
        if !self.report.obligations.is_empty() {
            self.out.heading("Obligations: what the checker could not confirm and took on trust.");
        }
        for Obligation { kind, reason, goal, .. } in &self.report.obligations {
            self.record("obligation", &[self.atom(kind.name()), self.term(reason), self.term(goal)]);
        }
    }

    fn totals(&mut self) {
        let report = self.report;
        self.out.heading("Totals: the steps, how they were confirmed, and the claims.");
        let totals = [
            ("steps", report.steps),
            ("verified", report.verified),
            ("recomputed", report.recomputed),
            ("composed", report.composed),
            ("trusted", report.obligations.len()),
            ("claims", report.claims.len()),
        ];
        for (name, total) in totals {
            self.record(name, &[total.to_string()]);
        }
        if let Some(completeness) = &report.completeness {
            self.record("rerun", &[completeness.work.to_string()]);
        }
    }

    fn verdict(&mut self) {
        self.out.heading(if self.report.has_all_answers() {
            "The verdict also says that there are no other answers."
        } else {
            "The verdict is about these claims only. It does not say that there are no other answers."
        });
        self.record("verdict", &[self.outcome(self.report.failures.len(), self.report.verdict().name())]);
    }

    fn record(&mut self, name: &str, fields: &[String]) {
        debug_assert!(name == "claim" || RECORDS.contains(&(name, fields.len())));
        self.out.text.extend([name, "(", &fields.join(", "), ")"]);
        self.out.end_line();
    }

    fn outcome(&self, failures: usize, success: &str) -> String {
        if failures == 0 { self.atom(success) } else { format!("failed({failures})") }
    }

    fn atom(&self, name: &str) -> String {
        self.terms.quoted(name)
    }

    fn term(&self, term: &Term) -> String {
        self.terms.readable(term, false)
    }
}
