//! Terms as they stood at one moment of a search.

use std::rc::Rc;

use kernel::program::Theory;
use kernel::syntax::Parsed;
use kernel::term::Term;
use rustc_hash::FxHashMap;

use super::Site;
use crate::explain::words::{Speaker, series};

/// The values left to each constrained variable, as a term such as `1..3\/5`.
pub type Domains = FxHashMap<u32, Term>;

/// The question's variables. Moments share it for as long as it does not change.
#[derive(Default, PartialEq)]
pub struct Watch {
    pub values: Vec<Term>,
    pub domains: Domains,
    /// The true values, if these show an accumulator in the place that it will be handed to.
    pub actual: Option<Rc<Watch>>,
}

/// A term whose variables are numbered together with those of `watch`.
pub struct Snapshot {
    pub term: Term,
    /// Of the variables that are not in `watch`.
    pub domains: Domains,
    pub watch: Rc<Watch>,
}

impl Watch {
    pub fn instance(&self, question: &Parsed) -> Term {
        question.term.substitute(|number| self.values.get(number as usize).cloned().unwrap_or(Term::NIL))
    }

    /// Each value, or each item of one that is a list or a list of lists, under a name such as `Qs[3]`.
    pub fn parts(&self, question: &Parsed) -> Vec<(String, &Term)> {
        let named = question.variables.iter().zip(&self.values).filter(|(variable, _)| !variable.anonymous);
        let mut parts: Vec<_> = named.map(|(variable, value)| (variable.name.to_string(), value)).collect();
        for _ in 0..2 {
            let mut items = Vec::new();
            for (name, value) in parts {
                items
                    .extend((1..).zip(value.items()).map(|(place, item)| (format!("{name}[{place}]"), item)));
                items.extend((value.as_cons().is_none()).then_some((name, value)));
            }
            parts = items;
        }
        parts
    }
}

impl Snapshot {
    pub fn domain(&self, variable: u32) -> Option<&Term> {
        self.domains.get(&variable).or_else(|| self.watch.domains.get(&variable))
    }

    /// Calls unbound variables what the goal at `site` calls them, or else what the question does.
    pub fn speaker<'a>(&self, theory: &'a Theory, question: &Parsed, site: &Site) -> Speaker<'a> {
        let mut speaker = Speaker::by_number(theory);
        if let Some((clause, written)) = site.written() {
            speaker.borrow_names(written, &clause.variables, &self.term);
        }
        for (number, value) in (0..).zip(&self.watch.values) {
            speaker.borrow_names(&Term::Var(number), &question.variables, value);
        }
        speaker
    }

    /// `X in 1..3 and Y in 2..5`, for the term's constrained variables.
    pub fn describe_domains(&self, speaker: &mut Speaker) -> String {
        let variables = self.term.variables().into_iter();
        let constrained: Vec<_> =
            variables.filter_map(|it| Some((Term::Var(it), self.domain(it)?))).collect();
        if let [(_, first), _, _, ..] = &constrained[..]
            && constrained.iter().all(|(_, domain)| domain == first)
        {
            return format!("{} variables in {}", constrained.len(), domain_text(first));
        }
        series(
            constrained
                .iter()
                .map(|(variable, domain)| format!("{} in {}", speaker.brief(variable), domain_text(domain))),
        )
    }
}

/// In Prolog's spelling, whatever the notation: the rule language has none of its own.
pub fn domain_text(domain: &Term) -> String {
    let bound = |term: &Term| format!("{term:?}");
    let mut pieces = Vec::new();
    domain.walk(|part| match part.parts() {
        Some(("\\/", _)) => true,
        Some(("..", [low, high])) => {
            pieces.push(format!("{}..{}", bound(low), bound(high)));
            false
        }
        _ => {
            pieces.push(bound(part));
            false
        }
    });
    if pieces.len() > 12 {
        pieces.splice(11.., ["...".to_owned()]);
    }
    pieces.join("\\/")
}
