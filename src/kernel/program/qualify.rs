//! Rewriting a goal of any module so that it reads correctly from `user`.
//!
//! `M:Goal` makes `M` the module of the goals that `Goal` is given as arguments, unless `M` is just
//! where the predicate is defined. That is the only qualifier this pass leaves on a known goal, so
//! its result is a fixed point.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::names::{Names, control_arguments, is_builtin};
use super::{PredicateKey, bundled};
use crate::atom;
use crate::library::MetaArgument;
use crate::term::{Arguments, Atom, Term};

/// Where a goal stands.
pub(super) struct Caller {
    pub module: Atom,
    /// The variables that a `meta_predicate` declaration says already read from `user`.
    pub passed_in: Vec<u32>,
    /// The goal is as the program's text has it, so none of its qualifiers is one that this pass left.
    pub is_written: bool,
}

impl Caller {
    pub fn new(module: Atom) -> Caller {
        Caller { module, passed_in: Vec::new(), is_written: false }
    }
}

#[derive(Clone, Copy)]
struct Job<'t> {
    term: &'t Term,
    role: MetaArgument,
    module: Atom,
}

/// A goal whose arguments are being rewritten.
struct Frame<'t> {
    job: Job<'t>,
    goal: &'t Term,
    roles: SmallVec<[MetaArgument; 4]>,
    /// The module of the arguments.
    context: Atom,
    qualifier: Option<Atom>,
    done: Arguments,
}

enum Step<'t> {
    Done(Term),
    Enter(Frame<'t>),
}

impl Names {
    pub(super) fn qualify(&self, caller: &Caller, goal: &Term) -> Term {
        let mut open: Vec<Frame> = Vec::new();
        let mut shared = FxHashMap::default();
        let mut job = Job { term: goal, role: MetaArgument::Closure(0), module: caller.module };
        loop {
            let known = identity(job).and_then(|identity| shared.get(&identity).cloned());
            let mut step = known.map_or_else(|| self.begin(caller, job), Step::Done);
            job = loop {
                let frame = match step {
                    Step::Enter(frame) => frame,
                    Step::Done(result) => {
                        let Some(mut frame) = open.pop() else { return result };
                        frame.done.push(result);
                        frame
                    }
                };
                if let Some(term) = frame.goal.args().get(frame.done.len()) {
                    let role = frame.roles.get(frame.done.len()).copied().unwrap_or(MetaArgument::Plain);
                    let next = Job { term, role, module: frame.context };
                    open.push(frame);
                    break next;
                }
                let identity = identity(frame.job);
                let result = self.assemble(frame);
                shared.extend(identity.map(|identity| (identity, result.clone())));
                step = Step::Done(result);
            };
        }
    }

    fn begin<'t>(&self, caller: &Caller, job: Job<'t>) -> Step<'t> {
        let extra = match job.role {
            MetaArgument::Plain => return Step::Done(job.term.clone()),
            MetaArgument::Grammar | MetaArgument::ModuleSensitive => {
                return Step::Done(self.in_context(caller, job.module, job.term));
            }
            MetaArgument::Existential if matches!(job.term.parts(), Some(("^", [_, _]))) => {
                let roles = [MetaArgument::Plain, job.role].into_iter().collect();
                let done = Arguments::new();
                return Step::Enter(Frame {
                    job,
                    goal: job.term,
                    roles,
                    context: job.module,
                    qualifier: None,
                    done,
                });
            }
            MetaArgument::Existential => 0,
            MetaArgument::Closure(extra) => u32::from(extra),
        };
        let (mut goal, mut module, mut outer) = (job.term, job.module, job.module);
        while let Some((Term::Atom(inner), rest)) = self.qualified(goal) {
            (goal, module, outer) = (rest, *inner, module);
        }
        let Some(asked) = PredicateKey::of(module, goal).filter(|_| self.qualified(goal).is_none()) else {
            let is_explicit = module != job.module && module != Atom::USER && goal.is_var();
            let result =
                if is_explicit { self.wrap(module, goal) } else { self.in_context(caller, module, goal) };
            return Step::Done(result);
        };
        let asked = PredicateKey { arity: asked.arity + extra, ..asked };
        let key = self.resolve(asked);
        let is_chosen = caller.is_written && !bundled::is_module(module);
        let context = if key.module == module && module != Atom::USER && !is_chosen { outer } else { module };
        let roles = match goal.args() {
            // A variable may hold a goal that already reads from `user`.
            [Term::Atom(_) | Term::Compound(_), _, _]
                if key.name == atom!("strip_module") && is_builtin(key) && caller.is_written =>
            {
                [MetaArgument::ModuleSensitive].into_iter().collect()
            }
            _ => self.roles(key, context),
        };
        let comes_later = roles.iter().skip(goal.args().len()).any(|role| *role != MetaArgument::Plain);
        if comes_later && context != Atom::USER && !bundled::is_module(context) {
            return Step::Done(self.wrap(context, goal));
        }
        let is_visible = self.resolve(PredicateKey { module: Atom::USER, ..asked }) == key;
        let qualifier = (!is_visible).then_some(key.module);
        if roles.is_empty() {
            return Step::Done(qualifier.map_or_else(|| goal.clone(), |module| self.wrap(module, goal)));
        }
        Step::Enter(Frame { job, goal, roles, context, qualifier, done: Arguments::new() })
    }

    /// The arguments to rewrite. In `user` only those of controls can need it.
    fn roles(&self, key: PredicateKey, context: Atom) -> SmallVec<[MetaArgument; 4]> {
        let roles = if context == Atom::USER {
            control_arguments(key.name, key.arity).filter(|_| is_builtin(key))
        } else if key.name == atom!("call") && key.arity > 0 && is_builtin(key) {
            return [MetaArgument::Closure(u8::try_from(key.arity - 1).unwrap_or(u8::MAX))]
                .into_iter()
                .collect();
        } else {
            self.meta_arguments(key)
        };
        roles.unwrap_or_default().into()
    }

    fn assemble(&self, frame: Frame) -> Term {
        let goal = match frame.goal {
            Term::Compound(node)
                if !frame.done.iter().zip(node.args()).all(|(new, old)| is_same(new, old)) =>
            {
                Term::compound(node.name(), frame.done)
            }
            unchanged => unchanged.clone(),
        };
        frame.qualifier.map_or_else(|| goal.clone(), |module| self.wrap(module, &goal))
    }

    /// A term that can only be resolved when it is used. The variables of the library hold terms of its callers.
    fn in_context(&self, caller: &Caller, module: Atom, term: &Term) -> Term {
        let needs_module = match term {
            Term::Var(number) => !bundled::is_module(module) && !caller.passed_in.contains(number),
            Term::Atom(_) | Term::Compound(_) => self.qualified(term).is_none(),
            _ => false,
        };
        if needs_module && module != Atom::USER { self.wrap(module, term) } else { term.clone() }
    }

    pub(super) fn wrap(&self, module: Atom, goal: &Term) -> Term {
        Term::compound(self.qualifier, [module.into(), goal.clone()])
    }
}

/// A key for the result of a job on a shared goal, which would otherwise be redone at each use.
fn identity(job: Job) -> Option<(usize, Atom)> {
    match (job.term, job.role) {
        (Term::Compound(node), MetaArgument::Closure(0)) if node.may_repeat() => {
            Some((node.address(), job.module))
        }
        _ => None,
    }
}

fn is_same(new: &Term, old: &Term) -> bool {
    match (new, old) {
        (Term::Compound(new), Term::Compound(old)) => new.address() == old.address(),
        _ => new == old,
    }
}
