//! What a complete check established.

use serde::Serialize;

use super::Obligation;
use crate::check;
use crate::program::Theory;

/// The findings of C9 and C10. They stand only if the report is valid.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Completeness {
    /// The report is valid, and no question has an answer that is not claimed.
    pub all: bool,
    /// The questions that the checker's own run confirmed. Any other has an obligation of kind `complete`,
    /// or a failure.
    pub questions: Vec<Answered>,
    pub optima: Vec<Optimum>,
    /// What would otherwise have been taken on trust.
    pub settled: Vec<Obligation>,
    /// The steps of the checker's own run.
    pub rerun: u64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Answered {
    pub question: String,
    pub extent: Extent,
    /// How many claims it has, if they are all its answers or the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
}

/// How the claims of a question stand to its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Extent {
    All,
    First,
    /// They are one of the results that the program allows, since it leaves an order free.
    OneOf,
}

/// The best value of a labeling's objective, which the first answer of the question has.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Optimum {
    pub question: String,
    pub direction: Direction,
    /// As text, since an integer may have any size.
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Min,
    Max,
}

impl Completeness {
    #[doc(hidden)]
    pub fn of(report: &check::Report, theory: &Theory) -> Option<Completeness> {
        let (found, terms) = (report.completeness.as_ref()?, report.terms(theory));
        let answered = |answers: &check::Answers| {
            let (extent, count) = match answers.extent {
                check::Extent::All(count) => (Extent::All, Some(count)),
                check::Extent::First(count) => (Extent::First, Some(count)),
                check::Extent::OneOf => (Extent::OneOf, None),
            };
            Answered { question: terms.plain(&answers.question), extent, count }
        };
        let optimum = |optimum: &check::Optimum| Optimum {
            question: terms.plain(&optimum.question),
            direction: if optimum.is_min { Direction::Min } else { Direction::Max },
            value: terms.plain(&optimum.value),
        };
        Some(Completeness {
            all: report.has_all_answers(),
            questions: found.answers.iter().map(answered).collect(),
            optima: found.optima.iter().map(optimum).collect(),
            settled: Obligation::list(&found.settled, &terms),
            rerun: found.work,
        })
    }
}
