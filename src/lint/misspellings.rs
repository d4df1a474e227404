//! Warnings about a variable that was meant to be another.
//!
//! A variable that occurs once is no mistake by itself: in a body it means any value, and in a head it is
//! a witness. It takes a second sign to earn a warning.

use kernel::program::{Clause, ClauseKind, Theory};
use kernel::syntax::{Diagnostic, Span};
use kernel::term::Term;
use rustc_hash::FxHashSet;

use super::MAX_WARNINGS;
use super::spelling::{Vocabulary, find_name, is_variable_slip};

/// Names are compared in pairs, and nobody types a rule with more.
const MAX_VARIABLES: usize = 200;

#[derive(Clone, Copy)]
struct Usage {
    name: &'static str,
    in_head: u32,
    in_body: u32,
}

impl Usage {
    fn is_single(self) -> bool {
        self.in_head + self.in_body == 1
    }
}

pub(super) fn warnings(theory: &Theory) -> Vec<Diagnostic> {
    let (mut seen, mut warnings) = (FxHashSet::default(), Vec::new());
    let vocabulary = Vocabulary::new(&theory.sources);
    for rule in &theory.clauses {
        let is_rule = !matches!(rule.kind, ClauseKind::Fact | ClauseKind::Query);
        if warnings.len() < MAX_WARNINGS
            && is_rule
            && rule.variables.len() <= MAX_VARIABLES
            && let Some(span) = rule.span
            && seen.insert(span)
            && let Some((wrong, meant)) = misspelt(rule, &vocabulary)
        {
            warnings.push(warning(theory, rule, span, wrong, meant));
        }
    }
    warnings
}

/// A variable that looks misspelt, and the one that it may be meant as.
fn misspelt(rule: &Clause, vocabulary: &Vocabulary) -> Option<(Usage, Usage)> {
    let unused = |name: &'static str| Usage { name, in_head: 0, in_body: 0 };
    let mut usages: Vec<Usage> = rule.variables.iter().map(|variable| unused(variable.name.name())).collect();
    each_variable(&rule.head, |number| usages[number].in_head += 1);
    each_variable(&rule.body, |number| usages[number].in_body += 1);
    usages.retain(|usage| !usage.name.starts_with('_'));
    let (in_body, head_only): (Vec<Usage>, Vec<Usage>) = usages.iter().partition(|usage| usage.in_body > 0);
    let unfilled = head_only.iter().filter(|usage| rule.kind == ClauseKind::Forward || usage.is_single());
    let mut spare = in_body.iter().filter(|usage| usage.is_single());
    for wrong in unfilled.clone().chain(spare.clone()) {
        if let Some(meant) = usages.iter().find(|meant| is_variable_slip(wrong.name, meant.name)) {
            // Of two that occur once each, either may be the slip. A forward rule has its head last.
            let is_wrong_later = wrong.in_head > 0 && rule.kind == ClauseKind::Forward;
            let is_reversed = wrong.is_single()
                && meant.is_single()
                && match is_wrong_later {
                    true => vocabulary.prefers(wrong.name, meant.name),
                    false => !vocabulary.prefers(meant.name, wrong.name),
                };
            return Some(if is_reversed { (*meant, *wrong) } else { (*wrong, *meant) });
        }
    }
    // What the head lacks is one letter away from something that it leaves out.
    for wrong in unfilled.clone().filter(|_| rule.kind == ClauseKind::Forward) {
        let is_near = |meant: &&Usage| {
            meant.in_head == 0
                && meant.name.len() > 2
                && meant.name.len() < 100
                && strsim::osa_distance(&wrong.name.to_lowercase(), &meant.name.to_lowercase()) == 1
        };
        if let Some(meant) = in_body.iter().find(is_near) {
            return Some((*wrong, *meant));
        }
    }
    // The body finds a value that nothing uses, and the head lacks one.
    let wrong =
        unfilled.clone().find(|usage| rule.kind == ClauseKind::Forward || is_argument(rule, usage.name))?;
    Some((*wrong, *spare.next()?))
}

fn is_argument(rule: &Clause, name: &str) -> bool {
    let is_named = |argument: &Term| matches!(argument, Term::Var(it) if rule.variables[*it as usize].name.name() == name);
    rule.head.args().iter().any(is_named)
}

fn each_variable(term: &Term, mut visit: impl FnMut(usize)) {
    term.walk(|part| {
        if let Term::Var(number) = part {
            visit(*number as usize);
        }
        !part.is_ground()
    });
}

fn warning(theory: &Theory, rule: &Clause, whole: Span, wrong: Usage, meant: Usage) -> Diagnostic {
    let (name, other) = (wrong.name, meant.name);
    let message = match (wrong.in_head > 0, rule.kind) {
        (true, ClauseKind::Forward) => {
            format!("the body gives {name} no value, so the rule invents a witness for it")
        }
        (true, _) => format!("the body gives {name} no value"),
        (false, _) => format!("{name} occurs only once, so it matches anything"),
    };
    let place = find_name(&theory.sources, whole, name);
    let warning = Diagnostic::warning(message, place.unwrap_or(whole));
    let unneeded = if meant.is_single() && meant.in_body > 0 { other } else { name };
    let warning =
        warning.with_help(format!("did you mean {other}? If not, write _{unneeded} for {unneeded}"));
    match place {
        Some(place) => warning.with_fix(place, other),
        None => warning,
    }
}
