//! How a document shows a clause, a justification and a term.

use super::Justification;
use crate::program::{Clause, ClauseKind, Theory};
use crate::syntax::prolog::{self, WriteOptions};
use crate::syntax::{Parsed, TooLong, rules};
use crate::term::{Atom, Term};
use crate::{Notation, atom, budget};

/// A `clause` record of a document.
#[derive(Clone, Debug)]
pub struct DisplayedClause {
    pub number: u32,
    pub record: Parsed,
}

impl DisplayedClause {
    /// Whether it shows this clause, with the program's own names for the variables.
    pub fn shows(&self, theory: &Theory, clause: &Clause) -> bool {
        let expected = clause_record(theory, clause);
        let shown_names = self.record.variables.iter().map(|variable| variable.name);
        let names = expected.variables().into_iter().map(|variable| clause.variables[variable as usize].name);
        expected.renumbered().0 == self.record.term && names.eq(shown_names)
    }
}

/// The clause of the program with this number.
pub fn numbered(theory: &Theory, number: u32) -> Option<&std::rc::Rc<Clause>> {
    theory.clauses.get((number as usize).checked_sub(1)?)
}

/// The rule-language statement for a clause, over the clause's own variables.
pub fn display(clause: &Clause) -> Term {
    let (head, body) = (clause.head.clone(), clause.body.clone());
    let goals = || {
        let (mut goals, mut rest) = (Vec::new(), &clause.body);
        while let Some(("and", [earlier, last])) = rest.parts() {
            goals.push(last.clone());
            rest = earlier;
        }
        std::iter::once(rest.clone()).chain(goals.into_iter().rev())
    };
    match clause.kind {
        ClauseKind::Fact => Term::compound(atom!("fact"), [head]),
        ClauseKind::Backward => Term::compound(atom!("implied_by"), [head, body]),
        ClauseKind::Forward => Term::compound(atom!("implies"), [body, head]),
        ClauseKind::Contradiction => Term::compound(atom!("contradiction"), goals()),
        ClauseKind::Query | ClauseKind::Directive | ClauseKind::Test => {
            Term::compound(atom!("query"), goals())
        }
    }
}

/// In the rule language the record has the clause's own variables. In Prolog it is ground.
pub fn clause_record(theory: &Theory, clause: &Clause) -> Term {
    let number = Term::Int(clause.number.into());
    if theory.notation == Notation::Rules {
        return Term::compound(atom!("clause"), [number, display(clause)]);
    }
    let mut anonymous = 0;
    let names: Vec<Term> = (clause.variables.iter())
        .map(|variable| {
            if !variable.anonymous {
                return Term::compound(atom!("var"), [variable.name.into()]);
            }
            anonymous += 1;
            Term::compound(atom!("anonymous"), [Term::Int(anonymous)])
        })
        .collect();
    Term::compound(atom!("clause"), [number, clause.head.clone(), clause.body.clone()])
        .substitute(|variable| names[variable as usize].clone())
}

pub fn justification_term(theory: &Theory, justification: Justification) -> Term {
    let integer = |value: u32| Term::Int(value.into());
    match (justification, theory.notation) {
        (Justification::Clause(number), notation) => {
            let name = match (notation, numbered(theory, number).map(|clause| clause.kind)) {
                (Notation::Rules, _) => atom!("clause"),
                (Notation::Prolog, Some(ClauseKind::Fact)) => atom!("fact"),
                (Notation::Prolog, _) => atom!("rule"),
            };
            Term::compound(name, [integer(number)])
        }
        (Justification::Library { name, arity, index }, Notation::Rules) => {
            Term::compound(atom!("library"), [name.into(), integer(arity), integer(index)])
        }
        (Justification::Library { name, arity, index }, Notation::Prolog) => {
            let indicator = Term::compound(atom!("/"), [name.into(), integer(arity)]);
            Term::compound(atom!("library"), [indicator, integer(index)])
        }
        (Justification::Builtin, _) => atom!("builtin").into(),
        (Justification::Control, _) => atom!("control").into(),
        (Justification::Absent, _) => atom!("absent").into(),
        (Justification::Collected, _) => atom!("collected").into(),
        (Justification::Assumed, _) => atom!("assumed").into(),
    }
}

pub(super) fn read_justification(notation: Notation, term: &Term) -> Option<Justification> {
    let count = |term: &Term| u32::try_from(term.as_int()?).ok();
    let library = |name: &Term, arity, index| {
        Some(Justification::Library { name: name.as_atom()?, arity: count(arity)?, index: count(index)? })
    };
    match (term.parts()?, notation) {
        (("builtin", []), _) => Some(Justification::Builtin),
        (("control", []), _) => Some(Justification::Control),
        (("absent", []), _) => Some(Justification::Absent),
        (("collected", []), _) => Some(Justification::Collected),
        (("assumed", []), _) => Some(Justification::Assumed),
        (("clause", [number]), Notation::Rules) | (("rule" | "fact", [number]), Notation::Prolog) => {
            count(number).map(Justification::Clause)
        }
        (("library", [name, arity, index]), Notation::Rules) => library(name, arity, index),
        (("library", [indicator, index]), Notation::Prolog) => match indicator.parts()? {
            ("/", [name, arity]) => library(name, arity, index),
            _ => None,
        },
        _ => None,
    }
}

/// Whether the term would be read as something other than a claim of itself.
pub fn is_record(notation: Notation, mut term: &Term) -> bool {
    while let Some(("claim", [inner])) = term.parts() {
        term = inner;
    }
    matches!(
        (term.parts(), notation),
        (Some(("step", [_, _, _, _])), _)
            | (Some(("clause", [_, _])), Notation::Rules)
            | (Some(("clause", [_, _, _])), Notation::Prolog)
    )
}

/// Writes the lines of a proof or a report, in text that reads back.
pub struct Printer<'a> {
    pub theory: &'a Theory,
    pub text: String,
    /// The length that the text may reach.
    pub limit: usize,
    /// For a report, which people read: `161r10` is written as `16.1`, and so reads back as a float.
    pub decimals: bool,
}

impl Printer<'_> {
    /// Starts a paragraph.
    pub fn heading(&mut self, comment: &str) {
        let mark = if self.theory.notation == Notation::Rules { "// " } else { "% " };
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        comment.lines().for_each(|line| self.text.extend([mark, line, "\n"]));
    }

    /// Appends a term that stands alone, or else as an argument.
    pub fn term(
        &mut self,
        term: &Term,
        alone: bool,
        name: &mut dyn FnMut(&mut String, u32),
    ) -> Result<(), TooLong> {
        let least = term.size() as usize;
        if self.text.len().saturating_add(least) > self.limit || !budget::affords(least) {
            return Err(TooLong);
        }
        if self.theory.notation == Notation::Rules {
            let write = if self.decimals { rules::write_with_decimals } else { rules::write };
            return write(&mut self.text, term, self.limit, name);
        }
        let priority = if alone { 1200 } else { 999 };
        let options = WriteOptions { priority, decimals: self.decimals, ..WriteOptions::PROOF };
        prolog::write_term(&mut self.text, term, &self.theory.operators, options, self.limit, name)
    }

    pub fn end_line(&mut self) {
        if self.theory.notation == Notation::Prolog {
            // After a symbol, the dot would be read as part of it.
            let ends_word = |last: char| last.is_alphanumeric() || "_)]}'\"!".contains(last);
            self.text.push_str(if self.text.ends_with(ends_word) { "." } else { " ." });
        }
        self.text.push('\n');
    }
}

/// Letters variables in order of first appearance.
#[derive(Default)]
pub struct Letters(indexmap::IndexSet<u32, rustc_hash::FxBuildHasher>);

impl Letters {
    pub fn write(&mut self, out: &mut String, variable: u32) {
        rules::write_letter(out, self.0.insert_full(variable).0 as u32);
    }
}

/// Whether it is a name such as `_S12`, which lettering never gives a variable.
pub(super) fn is_shared_name(name: Atom) -> bool {
    let number = name.name().strip_prefix("_S");
    number.is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()))
}
