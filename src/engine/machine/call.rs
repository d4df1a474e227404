//! Calling a goal that is a term.

use kernel::atom;
use kernel::program::{Connective, Goal, PredicateKey};
use kernel::syntax::Diagnostic;
use kernel::term::{Atom, Term};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use crate::engine::code::bytecode::{Address, MAX_GOAL_ARITY, Registers, fixed};
use crate::engine::code::compile::Access;
use crate::engine::{Cell, Exporter, Machine, Raise};

/// No real goal has more; a cyclic one has no end of them.
const MAX_QUALIFIERS: usize = 1000;

/// What calling an unknown predicate does, by the flag `unknown`.
pub enum UnknownCalls {
    Raise,
    Fail,
    /// Fails, with a warning unless it is among these.
    Warn(FxHashSet<PredicateKey>),
}

impl Machine {
    /// Strips `Module:` from a term, starting in `user`.
    #[inline]
    pub fn strip_module(&mut self, term: Cell) -> Result<(Atom, Cell), Raise> {
        let (mut module, mut term) = (Atom::USER, self.heap.deref(term));
        for _ in 0..MAX_QUALIFIERS {
            let key = self.heap.key(term);
            if key != Cell::functor(Atom::COLON, 2) && key != Cell::functor(self.theory.qualifier(), 2) {
                return Ok((module, term));
            }
            let [qualifier, inner] = [0, 1].map(|place| self.heap.arguments(term)[place]);
            module = self
                .heap
                .deref(qualifier)
                .as_atom()
                .ok_or_else(|| self.heap.type_error("module", qualifier))?;
            term = self.heap.deref(inner);
        }
        Err(self.heap.representation_error("module_qualifiers"))
    }

    /// The predicate that a possibly qualified goal or head means, and the goal without its module.
    pub fn resolve_goal(&mut self, goal: Cell) -> Result<(PredicateKey, Cell), Raise> {
        let (module, goal) = self.strip_module(goal)?;
        match self.heap.callable(goal) {
            Some((name, arguments)) => Ok((self.theory.resolve(module, name, arguments.len() as u32), goal)),
            None => Err(self.heap.type_error("callable", goal)),
        }
    }

    /// `resolve_goal`, with any goals among the arguments rewritten to read from `user`.
    pub fn resolve_call(&mut self, qualified: Cell) -> Result<(PredicateKey, Cell), Raise> {
        let (module, (key, goal)) = (self.strip_module(qualified)?.0, self.resolve_goal(qualified)?);
        if module == Atom::USER || module == key.module || !self.takes_goals(key) {
            return Ok((key, goal));
        }
        let goal = self.qualify(module, goal);
        self.resolve_goal(goal)
    }

    /// For a goal whose entry is known: puts its arguments in the registers.
    #[inline(never)]
    pub fn known_goal(&mut self, registers: &mut Registers, extra: u16) -> Option<(Address, u16)> {
        let (module, closure) = self.strip_module(registers[0]).ok()?;
        let (name, arguments) = self.heap.callable(closure)?;
        let arity = arguments.len() + usize::from(extra);
        let entry = *self.goal_entries.get(&(module, Cell::functor(name, arity)))?;
        if extra > 0 && arguments.len() != 1 {
            registers.copy_within(1..=usize::from(extra), arguments.len());
        }
        registers.iter_mut().zip(arguments).for_each(|(register, argument)| *register = *argument);
        Some((entry, arity as u16))
    }

    /// `call/N` of any goal.
    pub fn call_goal(&mut self, extra: u16, access: Access) -> Result<Address, Raise> {
        let closure = self.registers()[0];
        let (module, closure) = self.strip_module(closure)?;
        let Some((name, arguments)) = self.heap.callable(closure) else {
            return Err(self.heap.type_error("callable", closure));
        };
        let mut arguments = arguments.to_vec();
        arguments.extend_from_slice(&self.registers()[1..=usize::from(extra)]);
        if arguments.len() > MAX_GOAL_ARITY {
            return Err(self.heap.representation_error("max_procedure_arity"));
        }
        let mut key = self.theory.resolve(module, name, arguments.len() as u32);
        let is_qualification =
            arguments.len() == 2 && (name == Atom::COLON || name == self.theory.qualifier());
        let depends_on_module = is_qualification || (module != Atom::USER && self.takes_goals(key));
        if depends_on_module && access == Access::Public {
            let goal = self.heap.compound(name, &arguments);
            let goal = self.qualify(module, goal);
            let (resolved, goal) = self.resolve_goal(goal)?;
            (key, arguments) = (resolved, self.heap.arguments(goal).to_vec());
        }
        let way_in = if access == Access::Public { self.access_from_program(key) } else { access };
        let Some(entry) = self.entry(key, way_in)? else { return self.unknown(key) };
        if !depends_on_module && access == Access::Public {
            self.goal_entries.insert((module, Cell::functor(name, arguments.len())), entry);
        }
        self.registers()[..arguments.len()].copy_from_slice(&arguments);
        self.spend(1);
        Ok(entry)
    }

    fn takes_goals(&self, key: PredicateKey) -> bool {
        let goal = || Term::compound(key.name, (0..key.arity).map(Term::Var));
        self.theory.meta_arguments(key).is_some()
            || (key.module == Atom::RULES && !matches!(self.theory.view(&goal()), Goal::Predicate { .. }))
    }

    /// The goal of `module`, rewritten to read from `user`.
    pub fn qualify(&mut self, module: Atom, goal: Cell) -> Cell {
        let mut exporter = Exporter::leasing();
        let qualified = self.theory.qualify(module, &exporter.export(&self.heap, goal));
        self.heap.import(&qualified, &mut exporter.variables.into_iter().collect())
    }

    pub fn unknown(&mut self, key: PredicateKey) -> Result<Address, Raise> {
        if let UnknownCalls::Warn(warned) = &mut self.unknown_calls
            && warned.insert(key)
        {
            let message = format!("unknown predicate {}", self.theory.indicator(key));
            self.host.warn(Diagnostic::warning(message, self.current_span()));
        }
        if !matches!(self.unknown_calls, UnknownCalls::Raise) {
            return Ok(fixed::FAIL);
        }
        let mut indicator = self.heap.indicator(key.name, key.arity as usize);
        if key.module != Atom::USER {
            indicator = self.heap.compound(Atom::COLON, &[key.module.into(), indicator]);
        }
        Err(self.heap.existence_error("procedure", indicator))
    }

    /// Raises a type error unless every goal within the controls of `body` is callable or a variable.
    pub fn check_body(&mut self, body: Cell) -> Result<(), Raise> {
        self.control_tree(body).map(drop)
    }

    /// A body as `'$call_tree'/2` interprets it. A goal that is a variable now stays opaque to cut.
    pub fn control_tree(&mut self, body: Cell) -> Result<Cell, Raise> {
        let conditional = |arrow| if arrow == Connective::Then { atom!("if") } else { atom!("soft") };
        let root = self.heap.new_var();
        let mut pending: SmallVec<[_; 16]> = smallvec![(body, root)];
        while let Some((goal, tree)) = pending.pop() {
            let goal = self.heap.deref(goal);
            let (name, parts) = match self.heap.connective(goal) {
                Some((Connective::And, first, second)) => (atom!("and"), [Some(first), Some(second), None]),
                Some((Connective::Or, first, second)) => match self.heap.connective(first) {
                    Some((arrow @ (Connective::Then | Connective::SoftThen), condition, then)) => {
                        (conditional(arrow), [Some(condition), Some(then), Some(second)])
                    }
                    _ => (atom!("or"), [Some(first), Some(second), None]),
                },
                Some((arrow, condition, then)) => (conditional(arrow), [Some(condition), Some(then), None]),
                _ if goal == atom!("!").into() => (atom!("cut"), [None; 3]),
                _ if !goal.is_var() && self.heap.callable(goal).is_none() => {
                    return Err(self.heap.type_error("callable", body));
                }
                _ => {
                    let leaf = self.heap.compound(atom!("goal"), &[goal]);
                    self.heap.fill(tree, leaf);
                    continue;
                }
            };
            let node = self.heap.skeleton(name, parts.iter().flatten().count())?;
            self.heap.fill(tree, node);
            for (part, place) in parts.into_iter().flatten().zip(self.heap.arguments(node)) {
                pending.push((part, *place));
            }
        }
        Ok(root)
    }
}
