//! The facts that almost fit a goal that no fact answers.
//!
//! A row about somebody else explains nothing, and its reader may have no right to see it. So a near miss must be
//! about the goal's subject: the first argument that carries a value of the question into the goal.

use kernel::sorting::SharedSort;
use kernel::syntax::Span;
use kernel::term::Term;
use rustc_hash::FxHashSet;

use super::layout::Layout;
use crate::explain::goals::first_mismatch;
use crate::explain::may_match;
use crate::explain::trace::Site;
use crate::explain::why::line::{Line, NodeKind};
use crate::explain::why::wording::{arguments_phrase, fact_phrase, goal_text, values_phrase};
use crate::explain::words::Speaker;

const NEAREST_FACTS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NearMisses {
    None,
    /// Facts that differ only in what the rule itself spells out. No fact is wanted, so no other is of interest.
    Own,
    /// Facts about the same subject, or else facts whose subject looks like a misspelling of it.
    Likely,
}

impl Layout<'_> {
    pub(super) fn nearest_facts<'t>(
        &mut self,
        goal: &Term,
        site: &Site,
        facts: impl Iterator<Item = (&'t Term, Option<Span>)>,
        depth: usize,
    ) {
        let Some(place) = self.subject_of(goal, site).filter(|_| self.near_misses != NearMisses::None) else {
            return;
        };
        let subject = &goal.args()[place];
        let mut kept = vec![place];
        if self.near_misses == NearMisses::Own {
            kept = (0..goal.args().len()).filter(|place| is_passed(goal, site, *place)).collect();
            if !kept.contains(&place) {
                return;
            }
        }
        let is_own = |fact: &Term| {
            kept.iter()
                .all(|place| fact.args().get(*place).is_some_and(|it| may_match(it, &goal.args()[*place])))
        };
        let is_likely = |fact: &Term| {
            self.near_misses == NearMisses::Likely
                && fact.args().get(place).is_some_and(|it| misspelling(it, subject).is_some())
                && distance(fact, goal).0 == 1
        };
        let mut seen = FxHashSet::default();
        let mut ranked: Vec<_> = (facts
            .filter(|(fact, _)| (is_own(fact) || is_likely(fact)) && seen.insert(*fact)))
        .filter_map(|(fact, span)| Some((distance(fact, goal), first_mismatch(fact, goal)?, fact, span)))
        .collect();
        // A subject that has facts of its own is not misspelt.
        if ranked.iter().any(|(_, _, fact, _)| is_own(fact)) {
            ranked.retain(|(_, _, fact, _)| is_own(fact));
        }
        ranked.shared_sort_by_key(|(distance, ..)| *distance);
        let fewest = ranked.first().map_or(0, |((differing, _), ..)| *differing);
        for (_, first, fact, span) in ranked.into_iter().take(NEAREST_FACTS).filter(|it| it.0.0 == fewest) {
            let differs =
                |index: &usize| *index == first || !may_match(&fact.args()[*index], &goal.args()[*index]);
            let places: Vec<_> = (first..fact.args().len()).filter(differs).collect();
            let difference = Some(values_phrase(&self.theory, fact, &places));
            let (noun, places) =
                (fact_phrase(&self.theory, span), arguments_phrase(&self.theory, fact, &places));
            let text = goal_text(&mut Speaker::new(&self.theory), fact, None);
            let line =
                Line::new(depth, NodeKind::Near, text, format!("is {noun}, but differs in {places}."), span);
            self.lines.push(Line { difference, ..line });
        }
    }

    /// A value that the rule itself spells out, such as a category, is the subject only for want of another.
    fn subject_of(&self, goal: &Term, site: &Site) -> Option<usize> {
        let is_asked = |place: usize| self.question.term.holds(|part| *part == goal.args()[place]);
        let given = (0..goal.args().len()).filter(|place| !goal.args()[*place].is_var());
        given.min_by_key(|place| (!is_passed(goal, site, *place), !is_asked(*place)))
    }
}

/// Whether an argument has its value from elsewhere than the text of its rule.
fn is_passed(goal: &Term, site: &Site, place: usize) -> bool {
    let written = site.written().map(|(_, written)| written).filter(|written| may_match(written, goal));
    written.and_then(|written| written.args().get(place)).is_none_or(|argument| !argument.is_ground())
}

/// How many edits part two names, if so few that one may be meant for the other. Numbered names never are.
fn misspelling(written: &Term, given: &Term) -> Option<usize> {
    let text = |term: &Term| match term {
        Term::Atom(name) => Some(name.name().to_lowercase()).filter(|name| name.len() < 64),
        _ => None,
    };
    let (written, given) = (text(written)?, text(given)?);
    let digits = |name: &str| name.matches(char::is_numeric).collect::<String>();
    if digits(&written) != digits(&given) || written.len().abs_diff(given.len()) > 2 {
        return None;
    }
    Some(strsim::osa_distance(&written, &given)).filter(|edits| *edits <= 2 && 4 * edits <= given.len())
}

/// How many arguments differ, then how unlike they are, with a likely misspelling the closest.
fn distance(fact: &Term, goal: &Term) -> (usize, u64) {
    let pairs = fact.args().iter().zip(goal.args());
    let differing = pairs.filter(|(written, given)| !may_match(written, given));
    differing.fold((0, 0), |(count, total), pair| {
        let unlike = match pair {
            (Term::Int(written), Term::Int(given)) => written.abs_diff(*given).min(999),
            (written, given) => misspelling(written, given).map_or(1000, |edits| edits as u64),
        };
        (count + 1, total + unlike)
    })
}
