//! From the goals of a body to operations: controls become branches and cuts.

use std::rc::Rc;

use kernel::atom;
use kernel::program::{Clause, Goal, PredicateKey};
use kernel::term::{Atom, Term};
use smallvec::smallvec;

use super::inline::{Inline, inline};
use super::liveness::{Variables, analyse, mentioned};
use super::operation::{Body, Branch, Node, Operation, Terms};
use super::{Access, Compiler, Logging, Unit, system};
use crate::engine::code::bytecode::Pruning;
use crate::engine::control::{bags, natives};
use crate::engine::fd;
use crate::engine::machine::effects::announcement;
use crate::engine::machine::native::Function;
use crate::engine::proving::log;
use crate::engine::trace::tracer;

/// Controls nested deeper, and bodies with more goals, are interpreted. This bounds the compiler's
/// recursion and the size of its tables.
const MAX_NESTING: usize = 48;
const MAX_GOALS: usize = 2000;

struct Lowering<'a, 'c> {
    compiler: &'a mut Compiler<'c>,
    unit: Unit<'a>,
    variable_count: u32,
    levels: Vec<(u32, Pruning)>,
    watchers: Vec<u32>,
    nesting: usize,
    goals: usize,
    logs: bool,
    has_ports: bool,
}

pub(super) fn lower(compiler: &mut Compiler<'_>, unit: Unit) -> Body {
    let logs = compiler.log.is_some() && unit.logging != Logging::Nothing;
    let variable_count = unit.variable_count;
    let checked_body = compiler.checked_body(&unit);
    let (levels, watchers) = Default::default();
    let has_ports = compiler.traces && unit.in_program;
    let mut lowering =
        Lowering { compiler, unit, variable_count, levels, watchers, nesting: 0, goals: 0, logs, has_ports };
    let level = lowering.new_level(Pruning::Cut);
    let mut nodes = Vec::new();
    lowering.goal(checked_body.as_ref().unwrap_or(unit.body), &level, &mut nodes);
    if unit.logging == Logging::ClauseAndBranches
        && let Some(clause) = unit.clause
        && let Some(log) = &mut lowering.compiler.log
    {
        let mut logged: Terms = smallvec![log.clause_tag(clause).into()];
        logged.extend(log::body_variables(clause).into_iter().map(Term::Var));
        insert_log(&mut nodes, logged);
    }
    if lowering.compiler.counts_depth && unit.in_program && *unit.body != Term::TRUE {
        let neck = nodes.iter().position(|node| !node.operation.is_guard()).unwrap_or(nodes.len());
        nodes.insert(neck, Operation::Native(natives::enter_clause, Terms::new()).into());
        nodes.push(Operation::Native(natives::leave_clause, Terms::new()).into());
    }
    let live = analyse(&mut nodes, Variables::default());
    let Lowering { variable_count, levels, watchers, .. } = lowering;
    Body { nodes, variable_count, levels, watchers, live }
}

/// As late as the order of the log allows: by then the guards have passed, and most variables exist.
fn insert_log(nodes: &mut Vec<Node>, logged: Terms) {
    let logs = |node: &Node| {
        matches!(node.operation, Operation::Call { .. } | Operation::Branch(_) | Operation::Log(_))
    };
    nodes.insert(nodes.iter().position(logs).unwrap_or(nodes.len()), Operation::Log(logged).into());
}

fn branch(condition: Option<Vec<Node>>, sides: [Vec<Node>; 2]) -> Node {
    let mentioned = mentioned(condition.iter().chain(&sides).flatten());
    Operation::Branch(Box::new(Branch { condition, sides, live: Default::default(), mentioned })).into()
}

impl Lowering<'_, '_> {
    fn new_variable(&mut self) -> Term {
        self.variable_count += 1;
        Term::Var(self.variable_count - 1)
    }

    fn new_level(&mut self, pruning: Pruning) -> Term {
        self.levels.push((self.variable_count, pruning));
        self.new_variable()
    }

    /// A cut within `goal` cuts to `level`.
    fn goal(&mut self, goal: &Term, level: &Term, out: &mut Vec<Node>) {
        self.nesting += 1;
        let mut pending = vec![goal.clone()];
        while let Some(goal) = pending.pop() {
            self.goals += 1;
            let start = out.len();
            let view = self.compiler.theory.view(&goal);
            let ports = if self.has_ports { self.ports(&goal, &view) } else { None };
            out.extend(ports.clone().map(|terms| Operation::Native(tracer::call_in_line, terms).into()));
            match view {
                Goal::Predicate { key, goal } => {
                    self.has_ports |= self.unit.in_program && tracer::starts_tracing(key);
                    self.predicate(key, goal.args(), out);
                }
                _ if self.nesting > MAX_NESTING || self.goals > 2 * MAX_GOALS => {
                    let rest = pending
                        .drain(..)
                        .rfold(goal.clone(), |left, right| Term::compound(Atom::COMMA, [left, right]));
                    self.call(system(atom!("$call_within"), 2), &[rest, level.clone()], out);
                }
                Goal::And(first, second) => pending.extend([second, first]),
                Goal::Empty => {}
                Goal::Cut => out.push(Operation::Cut([level.clone()]).into()),
                Goal::Or(first, second) => {
                    let mut sides = [first, second].map(|side| self.sequence(&side, level));
                    self.log_sides(&mut sides);
                    out.push(branch(None, sides));
                }
                Goal::If { condition, then, otherwise, soft } => {
                    let mut test = Vec::new();
                    self.with_local_cut(&condition, &mut test);
                    let then = self.sequence(&then, level);
                    let otherwise = otherwise.map(|otherwise| self.sequence(&otherwise, level));
                    self.conditional(test, then, otherwise, soft, out);
                }
                Goal::Not { goal, ground_only } => {
                    if ground_only {
                        self.require_bound(&goal, out);
                    }
                    self.negation(|this, test| this.called(&goal, test), out);
                }
                Goal::Once(goal) => {
                    let mut test = Vec::new();
                    self.called(&goal, &mut test);
                    self.conditional(test, Vec::new(), None, false, out);
                }
                Goal::Call(goal, extra) if extra.is_empty() => self.called(&goal, out),
                Goal::Call(closure, mut arguments) => {
                    arguments.insert(0, closure);
                    self.call(system(atom!("call"), arguments.len() as u32), &arguments, out);
                }
                Goal::Catch { goal, catcher, recovery } => {
                    self.call(system(atom!("catch"), 3), &[goal, catcher, recovery], out);
                }
                Goal::Variable | Goal::NotCallable | Goal::Qualified { .. } => self.meta_call(&goal, out),
            }
            out.extend(ports.map(|terms| Operation::Native(tracer::exit_in_line, terms).into()));
            for node in &mut out[start..] {
                node.goal.get_or_insert_with(|| goal.clone());
            }
        }
        self.nesting -= 1;
    }

    /// The arguments of the ports around a goal that goes in line. A call finds its own when it is linked.
    fn ports(&mut self, goal: &Term, view: &Goal) -> Option<Terms> {
        let (key, goal) = match view {
            Goal::Predicate { key, goal } => {
                let is_test = matches!(self.compiler.native(*key), Some(Function::Test(_)));
                (is_test || inline(*key).is_some()).then_some((*key, goal))?
            }
            Goal::Once(_) | Goal::Not { .. }
                if self.nesting <= MAX_NESTING && self.goals <= 2 * MAX_GOALS =>
            {
                (self.compiler.theory.resolve(Atom::USER, goal.callable()?.0, goal.args().len() as u32), goal)
            }
            _ => return None,
        };
        if !tracer::has_ports(self.compiler.theory, key) {
            return None;
        }
        let procedure = self.compiler.procedure(key, Access::Traced);
        Some(smallvec![self.new_variable(), Term::Int(procedure.into()), goal.clone()])
    }

    fn sequence(&mut self, goal: &Term, level: &Term) -> Vec<Node> {
        let mut nodes = Vec::new();
        self.goal(goal, level, &mut nodes);
        nodes
    }

    /// Whether some goal that a cut would reach through is of this sort.
    fn reaches(&self, goal: &Term, wanted: impl Fn(&Goal) -> bool) -> bool {
        let mut pending = vec![goal.clone()];
        for _ in 0..2 * MAX_GOALS {
            match pending.pop().map(|goal| self.compiler.theory.view(&goal)) {
                None => return false,
                Some(Goal::And(first, second) | Goal::Or(first, second)) => pending.extend([first, second]),
                Some(Goal::If { condition, then, otherwise, .. }) => {
                    pending.extend([condition, then].into_iter().chain(otherwise));
                }
                Some(leaf) if wanted(&leaf) => return true,
                Some(_) => {}
            }
        }
        true
    }

    fn with_local_cut(&mut self, goal: &Term, out: &mut Vec<Node>) {
        let level = self.new_level(Pruning::Cut);
        if self.reaches(goal, |leaf| matches!(leaf, Goal::Cut)) {
            out.push(Operation::Level([level.clone()]).into());
        }
        self.goal(goal, &level, out);
    }

    /// `call(Goal)`, in line unless its shape is known only when it runs.
    fn called(&mut self, goal: &Term, out: &mut Vec<Node>) {
        let in_prolog = self.compiler.theory.notation == kernel::Notation::Prolog;
        if in_prolog && self.reaches(goal, |leaf| matches!(leaf, Goal::Variable | Goal::NotCallable)) {
            self.meta_call(goal, out);
        } else {
            self.with_local_cut(goal, out);
        }
    }

    fn meta_call(&mut self, goal: &Term, out: &mut Vec<Node>) {
        self.call(system(atom!("call"), 1), std::slice::from_ref(goal), out);
    }

    fn call(&mut self, key: PredicateKey, arguments: &[Term], out: &mut Vec<Node>) {
        let own = self.compiler.theory.predicate(key).is_some_and(|predicate| !predicate.bundled);
        let is_bundled = !own && key.module != Atom::USER && key.name != atom!("call");
        let keeps_frame = self.unit.in_program && (is_bundled || self.compiler.traces);
        let procedure = self.compiler.procedure(key, Access::Public);
        out.push(
            Operation::Call { procedure, arguments: arguments.iter().cloned().collect(), keeps_frame }.into(),
        );
    }

    fn log_sides(&self, sides: &mut [Vec<Node>; 2]) {
        for (side, second) in sides.iter_mut().zip([false, true]).filter(|_| self.logs) {
            insert_log(side, smallvec![log::branch_tag(second).into()]);
        }
    }

    fn conditional(
        &mut self,
        test: Vec<Node>,
        then: Vec<Node>,
        otherwise: Option<Vec<Node>>,
        soft: bool,
        out: &mut Vec<Node>,
    ) {
        // A woken goal may have to run within the condition, and that needs a real choice point.
        let is_direct = |node: &Node| {
            if self.compiler.wakes { node.operation.is_test() } else { node.operation.is_guard() }
        };
        let (condition, first) = if test.iter().all(is_direct) {
            (Some(test), then)
        } else if soft && otherwise.is_none() {
            return out.extend(test.into_iter().chain(then));
        } else {
            let acts_on_failure =
                |second: &Vec<Node>| !matches!(second[..], [Node { operation: Operation::Fail, .. }]);
            if soft || otherwise.as_ref().is_some_and(acts_on_failure) {
                self.watchers.push(self.variable_count);
            }
            let level = [self.new_level(Pruning::Commit)];
            out.push(Operation::Level(level.clone()).into());
            let commit = if soft { Operation::SoftCut(level) } else { Operation::Cut(level) };
            (None, test.into_iter().chain([commit.into()]).chain(then).collect())
        };
        match otherwise {
            Some(second) => {
                let mut sides = [first, second];
                self.log_sides(&mut sides);
                out.push(branch(condition, sides));
            }
            None => out.extend(condition.into_iter().flatten().chain(first)),
        }
    }

    /// Goals that end in backtracking, which would undo what they log and turns the log on again.
    fn unlogged(&mut self, goals: impl FnOnce(&mut Self, &mut Vec<Node>)) -> Vec<Node> {
        let logs = std::mem::replace(&mut self.logs, false);
        let mut nodes = Vec::new();
        goals(self, &mut nodes);
        self.logs = logs;
        if logs && !nodes.iter().all(|node| node.operation.is_guard()) {
            nodes.insert(0, Operation::Native(log::turn_off, Terms::new()).into());
        }
        nodes
    }

    fn negation(&mut self, goal: impl FnOnce(&mut Self, &mut Vec<Node>), out: &mut Vec<Node>) {
        let mut test = self.unlogged(goal);
        if self.compiler.wakes && !test.iter().all(|node| node.operation.is_guard()) {
            let mark = self.new_variable();
            test.insert(0, Operation::Native(fd::counting::mark, smallvec![mark.clone()]).into());
            test.push(Operation::Native(fd::counting::counts_since, smallvec![mark, Term::NIL]).into());
        }
        let logs = std::mem::replace(&mut self.logs, false);
        self.conditional(test, vec![Operation::Fail.into()], Some(Vec::new()), false, out);
        self.logs = logs;
    }

    fn require_bound(&mut self, goal: &Term, out: &mut Vec<Node>) {
        for variable in goal.variables() {
            let name = self.unit.names.get(variable as usize);
            if !name.is_some_and(|name| name.anonymous) {
                let name = name.map_or(Term::NIL, |name| name.name.into());
                out.push(
                    Operation::Native(natives::require_bound, smallvec![Term::Var(variable), name]).into(),
                );
            }
        }
    }

    fn predicate(&mut self, key: PredicateKey, arguments: &[Term], out: &mut Vec<Node>) {
        let pair = || [arguments[0].clone(), arguments[1].clone()];
        let operation = match inline(key) {
            Some(Inline::True) => return,
            Some(Inline::Fail) => Operation::Fail,
            Some(Inline::Unify) => Operation::Unify(pair()),
            Some(Inline::NotUnifiable) if self.compiler.wakes => {
                return self.negation(|_, test| test.push(Operation::Unify(pair()).into()), out);
            }
            Some(Inline::NotUnifiable) => Operation::NotUnifiable(pair()),
            Some(Inline::Identical(expected)) => Operation::Identical(expected, pair()),
            Some(Inline::Order(orders)) => Operation::Order(orders, pair()),
            Some(Inline::Is(notation)) => Operation::Is(notation, pair()),
            Some(Inline::Compare(notation, orders)) => Operation::Compare(notation, orders, pair()),
            Some(Inline::IsKind(kinds)) => Operation::IsKind(kinds, [arguments[0].clone()]),
            Some(Inline::Findall) => return self.findall(arguments, out),
            Some(Inline::Forall) => {
                let counterexample = |this: &mut Self, test: &mut Vec<Node>| {
                    this.called(&arguments[0], test);
                    this.negation(|this, action| this.called(&arguments[1], action), test);
                };
                return self.negation(counterexample, out);
            }
            None => match self.compiler.native(self.meant(key)) {
                Some(Function::Test(function)) => {
                    out.extend(
                        announcement(self.meant(key)).map(|it| Operation::Native(it, Terms::new()).into()),
                    );
                    Operation::Native(function, arguments.iter().cloned().collect())
                }
                _ => return self.call(self.type_check_meant(key), arguments, out),
            },
        };
        out.push(operation.into());
    }

    /// The library copies lambdas and templates, which must not bring a whole network of constraints
    /// along. Its clauses say `duplicate_term`, and proofs quote them.
    fn meant(&self, key: PredicateKey) -> PredicateKey {
        let in_library = self.unit.clause.is_some_and(|clause| clause.span.is_none());
        if in_library && key == system(atom!("duplicate_term"), 2) {
            system(if self.unit.applies_lambda { atom!("$lambda_copy") } else { atom!("$plain_copy") }, 2)
        } else {
            key
        }
    }

    /// Where no proof shows it, the library checks a type by `'$expect'/2`, which has a shortcut.
    fn type_check_meant(&self, key: PredicateKey) -> PredicateKey {
        let expect = PredicateKey { module: atom!("lists"), name: atom!("$expect"), arity: 2 };
        let is_within = |clause: &Rc<Clause>| clause.head.callable().is_some_and(|it| it.0 == expect.name);
        let is_hidden = self.unit.logging == Logging::Nothing && !self.unit.clause.is_some_and(is_within);
        if is_hidden && key == (PredicateKey { module: atom!("error"), name: atom!("must_be"), arity: 2 }) {
            expect
        } else {
            key
        }
    }

    fn findall(&mut self, arguments: &[Term], out: &mut Vec<Node>) {
        self.watchers.push(self.variable_count);
        let (bag, list) = (self.new_variable(), &arguments[2]);
        let tail = arguments.get(3).cloned().unwrap_or(Term::NIL);
        let expected = if arguments.len() == 3 { list.clone() } else { Term::NIL };
        out.push(Operation::Native(bags::open, smallvec![bag.clone(), expected]).into());
        let mut search = self.unlogged(|this, search| this.called(&arguments[1], search));
        search.push(Operation::Native(bags::add, smallvec![bag.clone(), arguments[0].clone()]).into());
        search.push(Operation::Fail.into());
        out.push(branch(None, [search, Vec::new()]));
        out.push(Operation::Native(bags::close, smallvec![bag, list.clone(), tail]).into());
    }
}
