//! A report as text, and as the object that JSON shows.

use serde::Serialize;

use super::{Condition, Report, Verdict};
use crate::program::Theory;
use crate::proof::{Letters, Printer};
use crate::syntax::{Notation, prolog, rules};
use crate::term::Term;

/// The terms of a report share this many bytes. One that needs more than its share is cut short.
const TERM_BYTES: usize = 16 << 20;
const LEAST_SHARE: usize = 1000;

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub answers: Vec<String>,
    pub valid: bool,
    pub verdict: &'static str,
    pub steps: usize,
    pub claims: usize,
    pub verified: usize,
    pub redecided: usize,
    pub composed: usize,
    pub uses: usize,
    pub trusted: Vec<ObligationSummary>,
    pub failures: Vec<FailureSummary>,
    pub conditions: Vec<ConditionSummary>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ObligationSummary {
    pub kind: &'static str,
    pub reason: String,
    pub conclusion: String,
    /// From 0.
    pub step: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct FailureSummary {
    pub condition: &'static str,
    pub detail: String,
    pub conclusion: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ConditionSummary {
    pub id: &'static str,
    pub name: &'static str,
    pub covered: usize,
    pub failed: usize,
}

struct Terms<'a> {
    theory: &'a Theory,
    share: usize,
}

impl Terms<'_> {
    /// The text of a term, or else its beginning.
    fn text(&self, term: &Term, alone: bool) -> Result<String, String> {
        let mut out = Printer { theory: self.theory, text: String::new(), limit: self.share };
        let mut letters = Letters::default();
        match out.term(term, alone, &mut |text, variable| letters.write(text, variable)) {
            Ok(()) => Ok(out.text),
            Err(_) => Err(self.theory.show(term)),
        }
    }

    fn plain(&self, term: &Term) -> String {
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
    fn terms<'a>(&self, theory: &'a Theory) -> Terms<'a> {
        let count = self.claims.len() + self.failures.len() + self.obligations.len();
        Terms { theory, share: (TERM_BYTES / count.max(1)).max(LEAST_SHARE) }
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
        for condition in Condition::ALL {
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

    pub fn summary(&self, theory: &Theory) -> Summary {
        let terms = self.terms(theory);
        let trusted = self.obligations.iter().map(|obligation| ObligationSummary {
            kind: obligation.kind.name(),
            reason: obligation
                .reason
                .as_atom()
                .map_or_else(|| terms.plain(&obligation.reason), |name| name.to_string()),
            conclusion: terms.plain(&obligation.goal),
            step: obligation.step,
        });
        let failures = self.failures.iter().map(|failure| FailureSummary {
            condition: failure.condition.id(),
            detail: failure.detail.clone(),
            conclusion: terms.plain(&failure.subject),
            step: failure.step,
            line: failure.position.map(|position| position.line),
            column: failure.position.map(|position| position.column),
        });
        let conditions = Condition::ALL.map(|condition| ConditionSummary {
            id: condition.id(),
            name: condition.name(),
            covered: self.covered(condition),
            failed: self.failed(condition),
        });
        Summary {
            answers: self.claims.iter().map(|claim| terms.plain(claim)).collect(),
            valid: self.is_valid(),
            verdict: self.verdict().name(),
            steps: self.steps,
            claims: self.claims.len(),
            verified: self.verified,
            redecided: self.recomputed,
            composed: self.composed,
            uses: self.uses,
            trusted: trusted.collect(),
            failures: failures.collect(),
            conditions: conditions.into(),
        }
    }
}
