//! Plain words: those that the kernel has for its verdicts, and those that only explanations need.

use kernel::proof::MAX_DOCUMENT_BYTES;
use kernel::term::Term;
pub use kernel::words::*;

use crate::session::{Limit, MAX_ANSWER_BYTES};

/// `a`, `a and b`, `a, b and c`. Of a long series, the first few and a count.
pub fn series(items: impl ExactSizeIterator<Item = String>) -> String {
    let total = items.len();
    let mut shown: Vec<String> = items.take(if total > 7 { 6 } else { total }).collect();
    if shown.len() < total {
        shown.push(format!("{} more", total - shown.len()));
    }
    match shown.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

/// `the limit of 500 nested calls`.
pub fn limit_phrase(limit: Limit) -> String {
    match limit {
        Limit::Inferences(count) => format!("the limit of {}", counted(count, "inference")),
        Limit::Depth(count) => format!("the limit of {}", counted(count, "nested call")),
        Limit::Iterations(count) => format!("the limit of {} of forward rules", counted(count, "round")),
        Limit::Memory(size) => memory_limit_phrase(size),
        Limit::AnswerSize => format!("the limit of {} MiB for an answer", MAX_ANSWER_BYTES >> 20),
        Limit::ProofSize => format!("the limit of {} MiB for a proof", MAX_DOCUMENT_BYTES >> 20),
    }
}

/// `2026-03-09`.
pub fn iso_text(date: &Term) -> Option<String> {
    match date.parts()? {
        ("date", [Term::Int(year @ 0..=9999), Term::Int(month @ 1..=12), Term::Int(day @ 1..=31)]) => {
            Some(format!("{year:04}-{month:02}-{day:02}"))
        }
        _ => None,
    }
}

/// `16.10` for `16.1`: a decimal with zeros added, up to one or more `places`.
pub fn with_places(amount: &str, places: usize) -> String {
    let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
    format!("{whole}.{fraction:0<places$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_series_ends_in_a_count() {
        let of = |count: u32| series((1..count + 1).map(|number| number.to_string()));
        assert_eq!([of(0), of(1), of(3), of(9)], ["", "1", "1, 2 and 3", "1, 2, 3, 4, 5, 6 and 3 more"]);
    }
}
