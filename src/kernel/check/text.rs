//! A report as text.

use super::{Report, Verdict};
use crate::Notation;
use crate::program::Theory;
use crate::proof::{Letters, Printer};
use crate::syntax::{prolog, rules};
use crate::term::Term;

/// The terms of a report share this many bytes. One that needs more than its share is cut short.
const TERM_BYTES: usize = 16 << 20;
const LEAST_SHARE: usize = 1000;

/// Writes the terms of one report.
pub struct ReportTerms<'a> {
    theory: &'a Theory,
    share: usize,
}

impl ReportTerms<'_> {
    /// The text of a term, or else its beginning.
    fn text(&self, term: &Term, alone: bool) -> Result<String, String> {
        let mut out = Printer { theory: self.theory, text: String::new(), limit: self.share };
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

impl Report {
    pub fn terms<'a>(&self, theory: &'a Theory) -> ReportTerms<'a> {
        let count = self.claims.len() + self.failures.len() + self.obligations.len();
        ReportTerms { theory, share: (TERM_BYTES / count.max(1)).max(LEAST_SHARE) }
    }

    /// The report as a document in the notation of the program.
    pub fn text(&self, theory: &Theory) -> String {
        let terms = self.terms(theory);
        let atom = |name| terms.quoted(name);
        let outcome =
            |failures, success| if failures == 0 { atom(success) } else { format!("failed({failures})") };
        let mut out = Printer { theory, text: String::new(), limit: usize::MAX };
        let record = |out: &mut Printer<'_>, name: &str, fields: &[String]| {
            out.text.extend([name, "(", &fields.join(", "), ")"]);
            out.end_line();
        };

        out.heading(match self.verdict() {
            Verdict::Checked if self.claims.is_empty() => "No claims: the proof establishes nothing.",
            Verdict::Checked => "Checked claims: each one follows from the program.",
            Verdict::CheckedWithObligations => {
                "Conditional claims: they follow if the obligations below hold."
            }
            Verdict::Failed(_) => {
                "Unverified claims: the proof failed its check, so it shows nothing about them."
            }
        });
        for claim in &self.claims {
            out.text.push_str(&terms.readable(claim, true));
            out.end_line();
        }
        out.heading("The eight conditions, each with its outcome and the number of things it covered.");
        for condition in self.conditions() {
            let (failures, covered) = (self.failed(condition), self.covered(condition).to_string());
            let fields = [atom(condition.id()), atom(condition.name()), outcome(failures, "ok"), covered];
            record(&mut out, "condition", &fields);
        }
        if !self.failures.is_empty() {
            out.heading("Failures: the condition, the part of the proof at fault, and what is wrong.");
        }
        for failure in &self.failures {
            let subject = terms.readable(&failure.subject, false);
            record(&mut out, "failure", &[atom(failure.condition.id()), subject, atom(&failure.detail)]);
        }
        if !self.obligations.is_empty() {
            out.heading("Obligations: what the checker could not confirm and took on trust.");
        }
        for obligation in &self.obligations {
            let [reason, goal] =
                [&obligation.reason, &obligation.goal].map(|term| terms.readable(term, false));
            record(&mut out, "obligation", &[atom(obligation.kind.name()), reason, goal]);
        }
        out.heading("Totals: the steps, how they were confirmed, and the claims.");
        let totals = [
            ("steps", self.steps),
            ("verified", self.verified),
            ("recomputed", self.recomputed),
            ("composed", self.composed),
            ("trusted", self.obligations.len()),
            ("claims", self.claims.len()),
        ];
        for (name, total) in totals {
            record(&mut out, name, &[total.to_string()]);
        }
        out.heading(
            "The verdict is about these claims only. It does not say that there are no other answers.",
        );
        record(&mut out, "verdict", &[outcome(self.failures.len(), self.verdict().name())]);
        out.text
    }
}
