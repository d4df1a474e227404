//! Following a body through its controls and the library's meta arguments, to a goal that cannot be told from its text.

use rustc_hash::FxHashSet;

use super::{Goal, PredicateKey, Theory};
use crate::library::{self, Entry, MetaArgument};
use crate::term::Term;

impl Theory {
    /// Whether the body may call or assert a goal whose name is not written in its place, or a call that `is_suspect`.
    /// `is_own_head` tells the grammar bodies and clauses that are only a name of the program's own.
    pub fn may_call_unseen(
        &self,
        body: &Term,
        is_own_head: fn(&Theory, &Term) -> bool,
        is_suspect: impl Fn(PredicateKey, Option<&Entry>, &[Term]) -> bool,
    ) -> bool {
        let (mut pending, mut entered) = (vec![body.clone()], FxHashSet::default());
        let applied = |closure: &Term, extra: &[Term]| self.apply(closure, extra).unwrap_or(Term::Var(0));
        while let Some(goal) = pending.pop() {
            if goal == Term::TRUE || (goal.size() >= 64 && !entered.insert(goal.clone())) {
                continue;
            }
            match self.view(&goal) {
                Goal::Variable | Goal::Qualified { .. } => return true,
                Goal::Cut | Goal::Empty | Goal::NotCallable => {}
                Goal::And(left, right) | Goal::Or(left, right) => pending.extend([left, right]),
                Goal::If { condition, then, otherwise, .. } => {
                    pending.extend([condition, then].into_iter().chain(otherwise));
                }
                Goal::Not { goal, .. } | Goal::Once(goal) => pending.push(goal),
                Goal::Catch { goal, recovery, .. } => pending.extend([goal, recovery]),
                Goal::Call(closure, extra) => pending.push(applied(&closure, &extra)),
                Goal::Predicate { key, goal } => {
                    let entry = library::entry(key.module, key.name, key.arity);
                    if is_suspect(key, entry, goal.args()) {
                        return true;
                    }
                    for (role, argument) in entry.iter().flat_map(|it| &it.arguments).zip(goal.args()) {
                        let extra = match role {
                            MetaArgument::Plain => continue,
                            MetaArgument::Closure(extra) => usize::from(*extra),
                            MetaArgument::Existential => 0,
                            _ if is_own_head(self, argument) => continue,
                            MetaArgument::Grammar | MetaArgument::ModuleSensitive => return true,
                        };
                        pending.push(applied(argument, &vec![Term::Var(0); extra]));
                    }
                }
            }
        }
        false
    }
}
