//! The options of `labeling/2`.

use crate::check::builtins::{Answer, Doubt, list};
use crate::check::store::search::Selection;
use crate::term::Term;

pub struct Options<'a> {
    pub selection: Selection,
    pub descending: bool,
    /// Each expression, with whether it is to be least. The most important comes first.
    pub objectives: Vec<(&'a Term, bool)>,
}

impl Options<'_> {
    /// The branching changes nothing that the manual promises, so it is only checked.
    pub fn read(options: &Term) -> Answer<Options<'_>> {
        let (mut selection, mut order, mut branching, mut objectives) = (None, None, None, Vec::new());
        for option in list(options)? {
            let earlier = match option.parts() {
                Some((name @ ("leftmost" | "ff" | "ffc" | "min" | "max" | "auto"), [])) => {
                    selection.replace(name)
                }
                Some((name @ ("up" | "down"), [])) => order.replace(name),
                Some((name @ ("step" | "enum" | "bisect"), [])) => branching.replace(name),
                Some((aim @ ("min" | "max"), [expression])) => {
                    objectives.push((expression, aim == "min"));
                    None
                }
                _ => return Err(Doubt::Argument),
            };
            if earlier.is_some() {
                return Err(Doubt::Argument);
            }
        }
        let selection = match selection {
            Some("ff" | "ffc") => Selection::FewestValues,
            Some("min") => Selection::LeastLow,
            Some("max") => Selection::GreatestHigh,
            Some("auto") => Selection::Weighted,
            _ => Selection::Leftmost,
        };
        Ok(Options { selection, descending: order == Some("down"), objectives })
    }
}
