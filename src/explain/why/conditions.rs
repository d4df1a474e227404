//! The conditions of a rule that the search never came to, because an earlier one failed.
//!
//! One of them can be judged only if it has the values that it would have had anyway. So it must share no
//! variable that is still open with a goal before it, other than one that is judged too.

use std::rc::Rc;

use kernel::program::{Clause, Goal};
use kernel::syntax::Parsed;
use kernel::term::Term;
use rustc_hash::{FxHashMap, FxHashSet};

use super::inquiry::Inquiry;
use crate::explain::trace::Site;
use crate::explain::{conclusions, may_match};

/// The pairs of subterms that `bind` compares.
const BIND_EFFORT: usize = 2000;

/// The variables of a clause that are known to have a value without variables.
pub type Values = FxHashMap<u32, Term>;

#[derive(Clone)]
pub struct Conditions {
    /// Of the goal that failed.
    pub site: Site,
    clause: Rc<Clause>,
    /// The place of that goal among the conjuncts of the body.
    position: usize,
    pub values: Values,
    /// The variables whose values would have depended on a goal that failed.
    unknown: FxHashSet<u32>,
    /// Those that can be judged, with their values.
    pub goals: Vec<Term>,
}

/// Notes the values that `instance` gives to the variables of `written`.
pub fn bind(written: &Term, instance: &Term, values: &mut Values) {
    let mut pending = vec![(written, instance)];
    for _ in 0..BIND_EFFORT {
        match pending.pop() {
            None => break,
            Some((Term::Var(number), value)) if value.is_ground() => {
                _ = values.insert(*number, value.clone())
            }
            Some((Term::Compound(written), Term::Compound(instance)))
                if written.name() == instance.name() && written.args().len() == instance.args().len() =>
            {
                pending.extend(written.args().iter().zip(instance.args()));
            }
            Some(_) => {}
        }
    }
}

impl Conditions {
    /// The place, among the conjuncts of its clause, of the one that the goal at `site` is part of.
    pub fn position(inquiry: &Inquiry, site: &Site, earlier: Option<&Conditions>) -> Option<usize> {
        let (clause, written) = site.written()?;
        let conjuncts = inquiry.theory.conjuncts(&clause.body);
        let mut places = earlier.map_or(0, |it| it.position + 1)..conjuncts.len();
        let own = places.clone().find(|place| conjuncts[*place] == *written);
        own.or_else(|| places.find(|place| conjuncts[*place].holds(|part| part == written)))
    }

    /// Those after the goal at `site`, if there are any to judge. `call` is the goal that the clause was tried for.
    pub fn after(
        inquiry: &Inquiry,
        site: &Site,
        mut values: Values,
        call: Option<&Term>,
        earlier: Option<&Conditions>,
    ) -> Option<Conditions> {
        let (theory, clause) = (&inquiry.theory, site.clause.clone()?);
        let position = Conditions::position(inquiry, site, earlier)?;
        let conjuncts = theory.conjuncts(&clause.body);
        let later = &conjuncts[position + 1..];
        // A goal before a cut or a recursive call only picks the case that the rest is for.
        let has_cut = later.iter().any(|goal| goal.holds(|part| part.parts() == Some(("!", &[]))));
        if has_cut
            || inquiry.has_constraints
            || conclusions(theory, &clause).iter().any(|head| inquiry.calls.is_recursive(head))
        {
            return None;
        }
        let mut unknown = FxHashSet::default();
        if let Some(earlier) = earlier {
            values.extend(earlier.values.clone());
            unknown.clone_from(&earlier.unknown);
        } else {
            let call = call?;
            let head = conclusions(theory, &clause).into_iter().find(|head| may_match(head, call))?;
            bind(&head, call, &mut values);
            // An argument that the call leaves wholly open puts no condition on the head's variables.
            let is_free = |given: &Term| {
                given.is_var() && call.args().iter().filter(|it| it.holds(|part| part == given)).count() == 1
            };
            for (written, _) in head.args().iter().zip(call.args()).filter(|(_, given)| !is_free(given)) {
                unknown.extend(written.variables());
            }
        }
        unknown.extend(conjuncts[..=position].iter().flat_map(Term::variables));
        unknown.retain(|variable| !values.contains_key(variable));
        let (mut goals, mut tainted) = (Vec::new(), unknown.clone());
        for goal in later {
            let goal = goal.substitute(|number| values.get(&number).cloned().unwrap_or(Term::Var(number)));
            let is_denial = matches!(theory.view(&goal), Goal::Predicate { goal, .. } if is_failure(&goal));
            if is_denial || inquiry.calls.reach(&goal).has_state() {
                break;
            }
            if goal.variables().iter().any(|variable| tainted.contains(variable)) {
                tainted.extend(goal.variables());
            } else {
                goals.push(goal);
            }
        }
        let site = site.clone();
        (!goals.is_empty()).then_some(Conditions { site, clause, position, values, unknown: tainted, goals })
    }

    /// They keep the numbers and the names of the clause's variables.
    pub fn question(&self, inquiry: &Inquiry) -> Parsed {
        let term = inquiry.all_of(self.goals.clone());
        Parsed { term, variables: self.clause.variables.clone(), span: inquiry.question().span }
    }
}

pub fn is_failure(goal: &Term) -> bool {
    matches!(goal.parts(), Some(("fail" | "false", [])))
}
