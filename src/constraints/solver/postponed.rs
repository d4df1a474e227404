//! Linear constraints that need not run yet.
//!
//! A recursion such as `N #> 0, N #= M + 1` raises the lower bound of every earlier variable at each level. But
//! while constraints form a tree, each has both signs, and no variable has an upper bound, they can neither fail
//! nor fix a variable. So they are postponed until anything else is asked of one of their variables. Two passes
//! over the tree then give the bounds that propagation would have.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::{Change, Solver, Variable};
use crate::constraints::int::INFINITY;
use crate::constraints::propagators::{Kind, Linear};
use crate::constraints::{Int, LinearForm, Narrowed, Relation};

impl Solver {
    /// `post_linear`, for variables that may be behind. The caller must `catch_up` before any other use of them.
    pub fn post_or_postpone(&mut self, form: LinearForm, relation: Relation) -> Narrowed {
        let (mut form, kind) = form.compared(relation);
        if form.terms.iter().any(|term| self.max(term.1) == INFINITY) {
            form.simplify(self);
            if kind != Kind::NonZero && self.extends_a_tree(&form) {
                let id = self.attach(Rc::new(Linear { form, kind, truth: None }));
                self.propagators[id as usize].postpone();
                return Ok(());
            }
            let is_lower_bound = kind == Kind::AtMostZero && matches!(form.terms[..], [(Int::Small(..0), _)]);
            if !is_lower_bound {
                form.terms.iter().for_each(|term| self.catch_up(term.1));
            }
        }
        self.post_form(form, kind, None)
    }

    fn extends_a_tree(&self, form: &LinearForm) -> bool {
        let (mut positive, mut joints) = (0, 0);
        for (coefficient, variable) in &form.terms {
            let is_open = self.upper(*variable) == Int::Sup && self.links[variable.index()].gaps.is_empty();
            if !is_open || !matches!(coefficient, Int::Small(1 | -1)) {
                return false;
            }
            if self.is_behind(*variable) {
                joints += 1;
            } else if self.degree(*variable) > 0 {
                return false;
            }
            positive += usize::from(coefficient.sign() > 0);
        }
        joints <= 1 && 0 < positive && positive < form.terms.len()
    }

    /// Either all the constraints on a variable are postponed, or none is.
    #[inline]
    fn is_behind(&self, variable: Variable) -> bool {
        let first = || self.links[variable.index()].watchers.first();
        self.max(variable) == INFINITY
            && first().is_some_and(|(id, _)| self.propagators[*id as usize].is_postponed())
    }

    /// Resumes the constraints that are linked to the variable. This fixes no variable, and queues no work.
    #[inline]
    pub fn catch_up(&mut self, variable: Variable) {
        if self.is_behind(variable) {
            self.resume_tree(variable);
        }
    }

    fn resume_tree(&mut self, root: Variable) {
        // Each constraint comes after the one that it was reached by.
        let mut tree: SmallVec<[u32; 8]> = SmallVec::new();
        let mut pending: SmallVec<[(Variable, Option<u32>); 8]> = smallvec![(root, None)];
        let mut has_bounds = false;
        while let Some((variable, parent)) = pending.pop() {
            has_bounds |= self.lower(variable) != Int::Inf;
            for &(id, _) in self.links[variable.index()].watchers.iter().filter(|it| Some(it.0) != parent) {
                tree.push(id);
                self.propagators[id as usize].propagator.watch(&mut |other, _| {
                    if other != variable {
                        pending.push((other, Some(id)));
                    }
                });
            }
        }
        // Either can fail only by leaving the solver exhausted.
        if self.visit(32 * tree.len()).is_ok() && has_bounds {
            let _ = tree.iter().rev().chain(&tree).try_for_each(|&id| {
                let propagator = self.propagators[id as usize].propagator.clone();
                propagator.propagate(self).map(drop)
            });
        }
        for id in tree {
            self.propagators[id as usize].revive();
            self.trail.push(Change::Resumed(id));
        }
    }
}
