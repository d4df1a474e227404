//! Adding, finding and removing clauses.

use std::ops::ControlFlow;
use std::rc::Rc;

use kernel::atom;
use kernel::program::PredicateKey;
use kernel::term::Atom;
use smallvec::SmallVec;

use super::predicates::{is_builtin, is_defined, refusal};
use super::references::reference_to;
use super::{as_binary, attempt};
use crate::engine::database::{NewClause, Origin, Record, RelationId};
use crate::engine::{Attempt, Cell, Heap, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] = &[
    Native::test("asserta", 1, |machine, clauses| assert(machine, clauses[0], false).map(|_| true)),
    Native::test("assertz", 1, |machine, clauses| assert(machine, clauses[0], true).map(|_| true)),
    Native::test("assert", 1, |machine, clauses| assert(machine, clauses[0], true).map(|_| true)),
    Native::search("retract", 1, retract),
    Native::test("retractall", 1, retractall),
    Native::search("clause", 2, each_clause),
    Native::test("$is_lent", 1, |machine, goal| {
        let key = machine.resolve_goal(goal[0])?.0;
        Ok(!machine.builtins.adopted.contains(&key))
    }),
];

/// A clause with no more subterms is not cyclic: `Heap::walk` goes round a cycle for longer before it notices.
const SMALL_CLAUSE: usize = 512;

/// A clause as a builtin is given it.
struct Parts {
    owner: Owner,
    head: Cell,
    body: Cell,
    /// Where the body is to be read.
    module: Atom,
    /// To be unified with a reference to the clause.
    reference: Option<Cell>,
}

/// The predicate of a head.
#[derive(Clone, Copy)]
enum Owner {
    Dynamic(RelationId),
    /// It may be static, unknown, or still the library's.
    Other(PredicateKey),
}

/// The predicate of a head, and the head without its module.
fn resolve_head(machine: &mut Machine, qualified: Cell) -> Result<(Owner, Cell), Raise> {
    let (module, head) = machine.strip_module(qualified)?;
    let functor = machine.heap.key(head);
    if let Some(relation) = machine.database.recall_dynamic(module, functor) {
        return Ok((Owner::Dynamic(relation), head));
    }
    let key = machine.resolve_goal(qualified)?.0;
    if !machine.is_dynamic(key) || machine.theory.is_borrowed(key) {
        return Ok((Owner::Other(key), head));
    }
    let relation = machine.relation(key);
    machine.database.note_dynamic(module, functor, relation);
    Ok((Owner::Dynamic(relation), head))
}

impl Owner {
    fn open(self, machine: &mut Machine) -> Result<RelationId, Raise> {
        match self {
            Owner::Dynamic(relation) => Ok(relation),
            Owner::Other(key) => open_relation(machine, key),
        }
    }
}

fn split(machine: &mut Machine, clause: Cell) -> Result<Parts, Raise> {
    let (module, plain) = machine.strip_module(clause)?;
    let (head, body) = match as_binary(&machine.heap, plain, atom!(":-")) {
        None => (clause, Cell::TRUE),
        Some(rule) if module == Atom::USER => rule,
        Some((head, body)) => (machine.heap.compound(Atom::COLON, &[module.into(), head]), body),
    };
    let (owner, head) = resolve_head(machine, head)?;
    Ok(Parts { owner, head, body, module, reference: None })
}

/// Whether the predicate is dynamic, rather than unknown. It is an error for it to be static.
pub(super) fn may_change(machine: &mut Machine, key: PredicateKey) -> Outcome {
    if machine.is_dynamic(key) {
        Ok(true)
    } else if is_defined(machine, key) {
        Err(refusal(machine, "modify", "static_procedure", key))
    } else {
        Ok(false)
    }
}

/// The clauses of a dynamic predicate. An unknown one becomes dynamic.
pub(super) fn open_relation(machine: &mut Machine, key: PredicateKey) -> Result<RelationId, Raise> {
    if machine.theory.is_borrowed(key) {
        machine.builtins.adopted.insert(key);
    }
    Ok(if may_change(machine, key)? { machine.relation(key) } else { machine.set_dynamic(key, true) })
}

pub(super) fn assert(machine: &mut Machine, clause: Cell, last: bool) -> Result<Rc<Record>, Raise> {
    let Parts { owner, head, mut body, module, .. } = split(machine, clause)?;
    if body != Cell::TRUE {
        if machine.heap.has_more_parts_than(clause, SMALL_CLAUSE) && !machine.heap.is_acyclic(clause) {
            return Err(machine.heap.representation_error("acyclic_term"));
        }
        if !has_only_callable_goals(&machine.heap, body) {
            machine.check_body(body)?;
            body = wrap_variables(&mut machine.heap, body)?;
        }
        if module != Atom::USER {
            body = machine.qualify(module, body);
        }
    }
    let relation = owner.open(machine)?;
    // A search that was cut would keep the relation from dropping the erased clauses at its front.
    machine.drop_searches_from(machine.choice_count());
    let clause = NewClause { head, body, origin: Origin::Asserted };
    Ok(machine.database.add(&mut machine.heap, relation, clause, last))
}

fn has_only_callable_goals(heap: &Heap, body: Cell) -> bool {
    let search = heap.walk(body, |goal| match heap.callable(goal) {
        Some(_) => ControlFlow::Continue(heap.connective(goal).is_some()),
        None => ControlFlow::Break(()),
    });
    search.is_continue()
}

/// The body with `call(Variable)` for each variable that stands for a goal, as the standard stores it.
fn wrap_variables(heap: &mut Heap, body: Cell) -> Result<Cell, Raise> {
    let search = heap.walk(body, |goal| match goal.is_var() {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(heap.connective(goal).is_some()),
    });
    if search.is_continue() {
        return Ok(body);
    }
    let root = heap.new_var();
    let mut pending = vec![(body, root)];
    while let Some((goal, place)) = pending.pop() {
        let goal = heap.deref(goal);
        let wrapped = match heap.connective(goal).zip(heap.callable(goal)) {
            Some(((_, left, right), (name, _))) => {
                let control = heap.skeleton(name, 2)?;
                pending.extend([left, right].into_iter().zip(heap.arguments(control).iter().copied()));
                control
            }
            None if goal.is_var() => heap.compound(atom!("call"), &[goal]),
            None => goal,
        };
        heap.bind(place, wrapped);
    }
    Ok(heap.deref(root))
}

/// Takes the head and body out of a builtin's arguments.
type Pattern = fn(&mut Machine, &[Cell]) -> Result<Parts, Raise>;

/// A new instance of the head and the body.
pub(super) fn clause_parts(heap: &mut Heap, record: &Record) -> Result<(Cell, Cell), Raise> {
    let (head, body) = record.load(heap);
    if record.has_plain_body.get() {
        return Ok((head, body));
    }
    let wrapped = wrap_variables(heap, body)?;
    record.has_plain_body.set(wrapped == body);
    Ok((head, wrapped))
}

fn matches(machine: &mut Machine, record: &Rc<Record>, pattern: &Parts, erase: bool) -> Outcome {
    let heap = &mut machine.heap;
    let mut holds = if record.is_rule {
        let (head, body) = clause_parts(heap, record)?;
        heap.unify(head, pattern.head) && heap.unify(body, pattern.body)
    } else {
        let arguments: SmallVec<[Cell; 8]> = heap.arguments(pattern.head).iter().copied().collect();
        record.unify_fact(heap, &arguments) && heap.get_constant(pattern.body, Cell::TRUE)
    };
    if holds && let Some(wanted) = pattern.reference {
        let reference = reference_to(machine, record);
        holds = machine.heap.unify(wanted, reference);
    }
    if holds && erase {
        machine.refuse_if_probing()?;
        machine.database.erase(record);
    }
    Ok(holds)
}

/// A solution for each clause that matches. `reread` finds the pattern again, since cells move.
fn each_match(
    machine: &mut Machine,
    pattern: &Parts,
    reread: Pattern,
    erase: bool,
) -> Result<Solutions, Raise> {
    let relation = match pattern.owner {
        Owner::Dynamic(relation) => relation,
        Owner::Other(key) => machine.relation(key),
    };
    let heap = &machine.heap;
    let mut cursor = machine.database.search(heap, relation, heap.arguments(pattern.head));
    let mut first: Option<Rc<Record>> = cursor.advance(heap, heap.arguments(pattern.head));
    if cursor.is_finished() {
        let only = first.map_or(Ok(false), |record| matches(machine, &record, pattern, erase));
        return only.map(Solutions::from);
    }
    Ok(Solutions::from_fn(move |machine, arguments| {
        let pattern = reread(machine, arguments)?;
        let heap = &machine.heap;
        let Some(record) = first.take().or_else(|| cursor.advance(heap, heap.arguments(pattern.head))) else {
            return Ok(Attempt::Last(false));
        };
        Ok(attempt(matches(machine, &record, &pattern, erase)?, cursor.is_finished()))
    }))
}

fn retract(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let read: Pattern = |machine, arguments| {
        let parts = split(machine, arguments[0])?;
        let stays = parts.module == Atom::USER || parts.body.is_var() || parts.body == Cell::TRUE;
        Ok(if stays { parts } else { Parts { body: machine.qualify(parts.module, parts.body), ..parts } })
    };
    let pattern = read(machine, arguments)?;
    match pattern.owner {
        Owner::Other(key) if !may_change(machine, key)? => Ok(Solutions::None),
        _ => each_match(machine, &pattern, read, true),
    }
}

/// `clause/2`, and `clause/3` with its reference unbound.
pub(super) fn each_clause(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let read: Pattern = |machine, arguments| {
        let (owner, head) = resolve_head(machine, arguments[0])?;
        Ok(Parts {
            owner,
            head,
            body: arguments[1],
            module: Atom::USER,
            reference: arguments.get(2).copied(),
        })
    };
    let pattern = read(machine, arguments)?;
    if !pattern.body.is_var() && machine.heap.callable(pattern.body).is_none() {
        return Err(machine.heap.type_error("callable", pattern.body));
    }
    match pattern.owner {
        Owner::Other(key) if !may_read(machine, key)? => Ok(Solutions::None),
        _ => each_match(machine, &pattern, read, false),
    }
}

/// Whether the predicate exists. It is an error for its clauses to be private.
pub(super) fn may_read(machine: &mut Machine, key: PredicateKey) -> Outcome {
    if machine.is_dynamic(key) {
        return Ok(true);
    }
    if !is_defined(machine, key) {
        return Ok(false);
    }
    let is_own = || machine.theory.predicate(key).is_some_and(|predicate| !predicate.bundled);
    if is_builtin(key) || (machine.builtins.flags.iso && is_own()) {
        return Err(refusal(machine, "access", "private_procedure", key));
    }
    Ok(true)
}

/// Whether the arguments are atomic or distinct variables, so that a head which does not clash with them unifies,
/// provided that none of its own arguments is a variable.
fn is_plain(heap: &Heap, arguments: &[Cell]) -> bool {
    let mut variables: SmallVec<[Cell; 8]> = SmallVec::new();
    for argument in arguments.iter().map(|argument| heap.deref(*argument)) {
        if argument.is_compound()
            || variables.contains(&argument)
            || variables.len() == variables.inline_size()
        {
            return false;
        }
        variables.extend(argument.is_var().then_some(argument));
    }
    true
}

fn retractall(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (owner, head) = resolve_head(machine, arguments[0])?;
    let relation = owner.open(machine)?;
    let Machine { heap, database, .. } = machine;
    let mut cursor = database.search(heap, relation, heap.arguments(head));
    let (top, mut tried) = (heap.top(), 0_usize);
    let is_plain = is_plain(heap, heap.arguments(head));
    while let Some(record) = cursor.advance(heap, heap.arguments(head)) {
        let unifies = (is_plain && !record.has_open_argument()) || {
            let candidate = record.load(heap).0;
            heap.unifier(candidate, head).is_some()
        };
        if unifies {
            database.erase(&record);
        }
        heap.discard_from(top);
        tried += 1;
    }
    heap.note_work(tried.saturating_mul(16));
    Ok(true)
}
