//! The decision tree in front of a predicate's clauses. It tests whichever arguments, parts of arguments and
//! leading comparisons tell clauses apart, so that most calls leave no choice point.

use std::rc::Rc;

use indexmap::IndexSet;
use kernel::term::Term;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::comparisons::{Comparison, Position, Side};
use super::operation::{Body, Node, Operation};
use super::places::{MAX_PLACES, Place, places};
use super::{Compiler, Unit, emit, lower};
use crate::engine::code::bytecode::{Address, Instruction, KeyTable, Register, fixed, order};
use crate::engine::{Cell, Raise};

/// A set of clauses, by position.
type Clauses = u128;

/// Of one tree.
pub const MAX_SELECTED_CLAUSES: usize = Clauses::BITS as usize;
/// Stands for the leading comparison in a set of places.
const COMPARED: u64 = 1 << MAX_PLACES;
/// A path through the tree may always have so many tests. Further ones must be likely to pay.
const FREE_TESTS: u32 = 3;
/// So many clauses are tried about as quickly as they are told apart.
const FEW: u32 = 3;
/// Among so many clauses, one that no test sets apart is tried alone, and the tests go on with the others.
const MAX_PEELED: u32 = 8;
/// Bounds the tree below the first place found bound. Each test there costs as much as it has clauses.
const BUDGET: u32 = 1024;

/// The tests on the way to some point of the tree.
#[derive(Clone, Copy, Default)]
struct Route {
    /// The places that there is no more to learn from.
    settled: u64,
    tests: u32,
    /// How many tests have found nothing bound since the first that did, if one has.
    misses: Option<u32>,
    /// The last test found something bound, so that the other arguments are likelier outputs.
    narrowed: bool,
}

impl Route {
    fn after_hit(self, settled: u64) -> Route {
        let misses = Some(self.misses.unwrap_or(0));
        Route { settled: self.settled | settled, tests: self.tests + 1, misses, narrowed: true }
    }

    fn after_miss(self, settled: u64) -> Route {
        let misses = self.misses.map(|misses| misses + 1);
        Route { settled: self.settled | settled, tests: self.tests + 1, misses, narrowed: false }
    }
}

struct Selector<'a, 'c> {
    compiler: &'a mut Compiler<'c>,
    units: &'a [Unit<'a>],
    bodies: Vec<Body>,
    places: Vec<Place>,
    comparisons: Vec<Option<Comparison>>,
    /// Where to go when the clauses have failed.
    after: Address,
    spent: u32,
    trees: FxHashMap<(Clauses, u64), Address>,
    chains: FxHashMap<Clauses, Address>,
    before_alternatives: Vec<Option<Address>>,
}

/// `guard` is a clause that only raises errors, as `library` describes it. `after` follows the last clause.
pub(super) fn compile(
    compiler: &mut Compiler<'_>,
    units: &[Unit],
    guard: Option<Unit>,
    mut after: Address,
) -> Result<Address, Raise> {
    let (first, others) = units.split_at(units.len().min(MAX_SELECTED_CLAUSES));
    for block in others.chunks(MAX_SELECTED_CLAUSES).rev() {
        after = compile_block(compiler, block, None, after)?;
    }
    compile_block(compiler, first, guard, after)
}

fn compile_block(
    compiler: &mut Compiler<'_>,
    units: &[Unit],
    guard: Option<Unit>,
    after: Address,
) -> Result<Address, Raise> {
    let bodies: Vec<Body> = units.iter().map(|unit| lower::lower(compiler, *unit)).collect();
    let all = (0..units.len()).fold(0, |set, clause| set | 1 << clause);
    let route = Route::default();
    let has_choice = units.len() > 1 || guard.is_some();
    let mut selector = Selector {
        places: if has_choice { places(units, &bodies, compiler.wakes) } else { Vec::new() },
        comparisons: units.iter().zip(&bodies).map(|(unit, body)| Comparison::leading(unit, body)).collect(),
        compiler,
        units,
        bodies,
        after,
        spent: 0,
        trees: FxHashMap::default(),
        chains: FxHashMap::default(),
        before_alternatives: vec![None; units.len()],
    };
    let Some(guard) = guard else { return selector.tree(all, route) };
    let code = Some(selector.compiler.compile_clause(guard, true)?);
    let variables = guard.body.variables();
    let is_checked =
        |argument: &usize| matches!(&guard.arguments[*argument], Term::Var(it) if variables.contains(it));
    match (0..guard.arguments.len()).filter(is_checked).collect::<Vec<_>>()[..] {
        [argument] if selector.is_keyed_argument(argument) => selector.switch(all, route, argument, code),
        _ => selector.tree(all, route).map(|clauses| selector.guarded(code, clauses)),
    }
}

fn members(mut clauses: Clauses) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let clause = (clauses != 0).then_some(clauses.trailing_zeros() as usize)?;
        clauses &= clauses - 1;
        Some(clause)
    })
}

fn subset(clauses: Clauses, keep: impl Fn(usize) -> bool) -> Clauses {
    members(clauses).filter(|clause| keep(*clause)).fold(0, |set, clause| set | 1 << clause)
}

impl Selector<'_, '_> {
    fn key(&self, clause: usize, place: usize) -> Option<Cell> {
        self.places[place].keys[clause]
    }

    fn keys(&self, clauses: Clauses, place: usize) -> impl Iterator<Item = Cell> {
        members(clauses).filter_map(move |clause| self.key(clause, place))
    }

    fn is_keyed_argument(&self, argument: usize) -> bool {
        let place = self.places.get(argument);
        place.is_some_and(|place| place.path.is_empty() && place.keys.iter().any(Option::is_some))
    }

    fn has_different_keys(&self, clauses: Clauses, place: usize) -> bool {
        let mut keys = self.keys(clauses, place);
        keys.next().is_some_and(|first| keys.any(|key| key != first))
    }

    /// The leading comparison of the first clause. One on a part counts only if no cut follows it and another clause has it too.
    fn comparison(&self, clauses: Clauses) -> Option<Comparison> {
        let first = clauses.trailing_zeros() as usize;
        let comparison = self.comparisons[first]?;
        let is_alike =
            |clause: usize| self.comparisons[clause].is_some_and(|other| other.sides == comparison.sides);
        let is_shared = || !self.cuts_at_neck(first) && members(clauses).skip(1).any(is_alike);
        (comparison.is_on_arguments() || is_shared()).then_some(comparison)
    }

    fn cuts_at_neck(&self, clause: usize) -> bool {
        let after_guards = self.bodies[clause].nodes.iter().find(|node| !node.operation.is_guard());
        after_guards.is_some_and(|node| matches!(node.operation, Operation::Cut(_)))
    }

    fn may_test(&self, clauses: Clauses, route: Route) -> bool {
        match route.misses {
            _ if clauses.count_ones() < 2 => false,
            _ if route.tests < FREE_TESTS => true,
            None => clauses.count_ones() > FEW,
            Some(misses) => misses < 2 && self.spent < BUDGET,
        }
    }

    fn tree(&mut self, clauses: Clauses, route: Route) -> Result<Address, Raise> {
        if !self.may_test(clauses, route) {
            return self.chain(clauses);
        }
        if let Some(known) = self.trees.get(&(clauses, route.settled)) {
            return Ok(*known);
        }
        self.spent += clauses.count_ones();
        let comparison = self.comparison(clauses).filter(|_| route.settled & COMPARED == 0);
        let address = match (self.place_to_test(clauses, route, comparison.is_some()), comparison) {
            (Some(place), _) => self.switch(clauses, route, place, None)?,
            (None, Some(comparison)) => self.switch_on_order(clauses, route, comparison)?,
            (None, None) if (3..=MAX_PEELED).contains(&clauses.count_ones()) => {
                let alternative = self.tree(clauses & (clauses - 1), route)?;
                let target = self.emit_before_alternative(clauses.trailing_zeros() as usize)?;
                self.compiler.code.add(Instruction::Try { target, alternative })
            }
            (None, None) => self.chain(clauses)?,
        };
        self.trees.insert((clauses, route.settled), address);
        Ok(address)
    }

    /// `None` if no place is worth a test, or if a comparison is there and is better.
    fn place_to_test(&self, clauses: Clauses, route: Route, can_compare: bool) -> Option<usize> {
        let first = clauses.trailing_zeros() as usize;
        let last = clauses.ilog2() as usize;
        let is_cheap_to_try = clauses.count_ones() <= FEW
            && members(clauses).all(|clause| clause == last || self.cuts_at_neck(clause));
        if route.narrowed && is_cheap_to_try {
            return None;
        }
        let open = (0..self.places.len()).filter(|place| route.settled >> place & 1 == 0);
        let mut arguments = open.clone().take_while(|place| self.places[*place].path.is_empty());
        let distinguishing = arguments.clone().find(|place| self.has_different_keys(clauses, *place));
        if can_compare {
            return distinguishing;
        }
        let is_special_case = |place: &usize| {
            !route.narrowed
                && self.key(first, *place).is_some()
                && members(clauses).any(|clause| self.key(clause, *place).is_none())
        };
        let argument = distinguishing.into_iter().chain(arguments.clone().find(is_special_case)).min();
        if argument.is_some() || is_cheap_to_try {
            return argument;
        }
        // A base case that comes last would leave a choice point in each round of a loop.
        let has_base_case = |place: &usize| {
            let is_input = |key: Cell| *place == 0 || key.as_small().is_some() || key.arity() == 0;
            self.key(first, *place).is_none() && self.key(last, *place).is_some_and(is_input)
        };
        open.clone()
            .find(|place| self.has_different_keys(clauses, *place))
            .or_else(|| arguments.find(has_base_case))
    }

    fn guarded(&mut self, guard: Option<Address>, alternative: Address) -> Address {
        guard.map_or(alternative, |target| self.compiler.code.add(Instruction::Try { target, alternative }))
    }

    /// `guard` comes first where the place is unbound, or has the key of no clause.
    fn switch(
        &mut self,
        clauses: Clauses,
        route: Route,
        place: usize,
        guard: Option<Address>,
    ) -> Result<Address, Raise> {
        let tested = &self.places[place];
        let (on, path) = (tested.argument, Box::from(&tested.path[..]));
        let is_plain = tested.path.is_empty() && !tested.has_boxes;
        let parts = self.places.iter().enumerate().filter(|(_, other)| other.is_within(tested));
        let parts = parts.fold(0, |set, (part, _)| set | 1 << part);
        let keys: IndexSet<Cell, FxBuildHasher> = self.keys(clauses, place).collect();
        let unbound = self.tree(clauses, route.after_miss(parts))?;
        let unbound = self.guarded(guard, unbound);
        if route.misses.is_none() {
            self.spent = 0;
        }
        let case = |this: &mut Self, key: Option<Cell>| {
            let matching =
                subset(clauses, |clause| this.key(clause, place).is_none_or(|own| Some(own) == key));
            this.tree(matching, route.after_hit(1 << place))
        };
        let instruction = if is_plain && keys.iter().all(|key| [Cell::NIL, Cell::LIST_FUNCTOR].contains(key))
        {
            let (list, empty) = (case(self, Some(Cell::LIST_FUNCTOR))?, case(self, Some(Cell::NIL))?);
            Instruction::SwitchList { on, list, empty, otherwise: unbound }
        } else if is_plain && keys.len() == 1 && guard.is_none() {
            let different = case(self, None)?;
            let address = self.compiler.code.add(Instruction::SkipUnless { on, key: keys[0], different });
            self.compiler.code.add(Instruction::Jump { target: unbound });
            return Ok(address);
        } else {
            let cases = keys.into_iter().map(|key| Ok((key, case(self, Some(key))?)));
            let mut cases = cases.collect::<Result<Box<[_]>, Raise>>()?;
            cases.sort_unstable_by_key(|(key, _)| key.0);
            let otherwise = case(self, None)?;
            let otherwise = self.guarded(guard, otherwise);
            let table = self.compiler.code.tables.len() as u32;
            self.compiler.code.tables.push(KeyTable { cases, unbound, otherwise, path });
            if is_plain {
                Instruction::SwitchKey { on, table }
            } else {
                Instruction::SwitchPart { on, table }
            }
        };
        Ok(self.compiler.code.add(instruction))
    }

    fn switch_on_order(
        &mut self,
        clauses: Clauses,
        route: Route,
        comparison: Comparison,
    ) -> Result<Address, Raise> {
        let outcomes = [order::EQUAL, order::LESS, order::GREATER].map(|outcome| {
            let excludes = |other: Comparison| other.sides == comparison.sides && other.orders & outcome == 0;
            (outcome, subset(clauses, |clause| !self.comparisons[clause].is_some_and(excludes)))
        });
        let mut no = self.tree(clauses, route.after_miss(COMPARED))?;
        let (left, right) = comparison.sides;
        let spare = self.units[0].arguments.len() as Register;
        let register =
            |position: Position, spare| if position.is_argument() { position.argument } else { spare };
        let mut handled = 0;
        for (outcome, possible) in outcomes {
            if possible == clauses || handled & outcome != 0 {
                continue;
            }
            let orders =
                outcomes.iter().filter(|other| other.1 == possible).fold(0, |orders, other| orders | other.0);
            let yes = self.tree(possible, route.after_hit(COMPARED))?;
            let left = register(left, spare);
            no = self.compiler.code.add(match right {
                Side::Variable(right) => {
                    Instruction::SwitchOrder { orders, left, right: register(right, spare + 1), yes, no }
                }
                Side::Small(right) => Instruction::SwitchOrderSmall { orders, left, right, yes, no },
            });
            handled |= orders;
        }
        for (side, to) in [(Side::Variable(left), spare), (right, spare + 1)] {
            if let Side::Variable(Position { argument: from, path: [Some(first), second] }) = side
                && handled != 0
            {
                no = self.compiler.code.add(Instruction::Peek { to, from, first, second, target: no });
            }
        }
        Ok(no)
    }

    /// If these are one clause of the library that only goes on to the rest of a list, for which no clause takes
    /// `[]`: the place of that list. Looking ahead there leaves `member/2` no choice at the last item.
    fn list_gone_down(&self, clauses: Clauses) -> Option<Register> {
        let clause = clauses.trailing_zeros() as usize;
        let unit = self.units.get(clause).filter(|unit| clauses.count_ones() == 1 && !unit.in_program)?;
        let is_counting = |node: &&Node| matches!(node.operation, Operation::Is(..) | Operation::Log(_));
        let first = self.bodies[clause].nodes.iter().find(|node| !is_counting(node))?;
        let Operation::Call { procedure, arguments, .. } = &first.operation else { return None };
        let ((callee, _), _) = self.compiler.procedures.get_index(*procedure as usize)?;
        let callee = self.compiler.theory.predicate(*callee)?;
        let is_recursive = callee.clauses.iter().any(|own| unit.clause.is_some_and(|it| Rc::ptr_eq(own, it)));
        let goes_down = |place: &usize| {
            unit.arguments[*place].as_cons().is_some_and(|(_, rest)| *rest == arguments[*place])
                && self.units.iter().all(|own| own.arguments[*place].as_cons().is_some())
        };
        let places = if is_recursive { 0..arguments.len() } else { 0..0 };
        places.into_iter().find(goes_down).map(|place| place as Register)
    }

    /// Tries the clauses in order.
    fn chain(&mut self, clauses: Clauses) -> Result<Address, Raise> {
        let (mut suffix, mut alternative): (Clauses, _) = (0, self.after);
        for clause in members(clauses).collect::<Vec<_>>().into_iter().rev() {
            suffix |= 1 << clause;
            alternative = match self.chains.get(&suffix) {
                Some(known) => *known,
                None if alternative == fixed::FAIL => self.emit(clause, false)?,
                None => {
                    let target = self.emit_before_alternative(clause)?;
                    let instruction = match self.list_gone_down(suffix & !(1 << clause)) {
                        Some(on) => Instruction::TryUnlessLast { on, target, alternative },
                        None => Instruction::Try { target, alternative },
                    };
                    self.compiler.code.add(instruction)
                }
            };
            self.chains.insert(suffix, alternative);
        }
        Ok(alternative)
    }

    fn emit_before_alternative(&mut self, clause: usize) -> Result<Address, Raise> {
        let address = self.before_alternatives[clause].map_or_else(|| self.emit(clause, true), Ok)?;
        self.before_alternatives[clause] = Some(address);
        Ok(address)
    }

    fn emit(&mut self, clause: usize, has_alternative: bool) -> Result<Address, Raise> {
        emit::emit(self.compiler, self.units[clause], &self.bodies[clause], has_alternative)
    }
}
