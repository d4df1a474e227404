//! Programs in the rule language: numbered clauses, and their strata.

mod calls;
mod patterns;
mod statements;
mod strata;

use std::rc::Rc;

pub use calls::{Call, calls, conjuncts, inner_goals};
pub use patterns::{PatternIndex, may_unify};
pub(super) use strata::stratify;

use super::{Clause, ClauseKind, Files, Observer, Theory};
use crate::syntax::{Diagnostic, Parsed};
use crate::term::{Atom, Term};
use crate::{budget, library};

pub(super) struct Loaded {
    pub clauses: Vec<Rc<Clause>>,
    pub queries: Vec<Parsed>,
    /// Forward rules and contradictions, stratum by stratum.
    pub strata: Vec<Vec<Rc<Clause>>>,
}

/// Reads the sources as one program. The files that `facts_from` names are added to them.
pub(super) fn load(
    theory: &mut Theory,
    files: &dyn Files,
    observe: Observer<'_>,
) -> Result<Loaded, Vec<Diagnostic>> {
    let clauses = statements::read(theory, files, observe)?;
    if budget::is_spent() {
        return Err(Vec::new());
    }
    let strata = stratify(&clauses).map_err(|error| vec![error])?;
    let queries = clauses.iter().filter(|clause| clause.kind == ClauseKind::Query).map(|clause| Parsed {
        term: clause.body.clone(),
        variables: clause.variables.clone(),
        span: clause.span.unwrap_or_default(),
    });
    Ok(Loaded { queries: queries.collect(), strata, clauses })
}

/// Whether the name is a primitive or a control, which no program can define.
pub(crate) fn is_reserved(name: Atom, arity: u32) -> bool {
    library::entry(Atom::RULES, name, arity).is_some()
}

/// What a clause concludes: one head, several for some forward rules, none for a question.
pub fn heads(clause: &Clause) -> Vec<Term> {
    match clause.kind {
        ClauseKind::Fact | ClauseKind::Backward => vec![clause.head.clone()],
        ClauseKind::Forward => conjuncts(&clause.head).cloned().collect(),
        ClauseKind::Query | ClauseKind::Contradiction | ClauseKind::Directive | ClauseKind::Test => {
            Vec::new()
        }
    }
}

/// The name and arity of a goal or head.
pub fn signature(term: &Term) -> Option<(Atom, usize)> {
    term.callable().map(|(name, arguments)| (name, arguments.len()))
}
