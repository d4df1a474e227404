//! How the interpreter behind `call_with_depth_limit/3` is to run a goal.

use kernel::atom;
use kernel::library::{self, Evidence, MetaArgument};
use kernel::program::PredicateKey;
use kernel::term::Atom;

use crate::engine::{Attempt, Cell, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] =
    &[Native::test("$goal_form", 2, goal_form), Native::search("$library_clause", 2, library_clause)];

/// `'$goal_form'(+Goal, -Form)`. Form is `own(Goal)` or `library(Goal)` if its clauses say what it
/// does, and otherwise `around(Call, Inner)`: Call has a variable for each goal that it takes, and Inner
/// lists `Variable-Goal`.
fn goal_form(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (key, goal) = machine.resolve_call(arguments[0])?;
    let entry = library::entry(key.module, key.name, key.arity);
    // A needless module would have the goal copied, and the interpreter's state with it.
    let is_visible = machine.theory.resolve(Atom::USER, key.name, key.arity) == key;
    let qualified = |machine: &mut Machine, goal| {
        if is_visible { goal } else { machine.heap.compound(Atom::COLON, &[key.module.into(), goal]) }
    };
    let kind = match machine.theory.predicate(key) {
        Some(predicate) if predicate.tabling.is_some() => None,
        Some(predicate) if !predicate.bundled => Some(atom!("own")),
        _ if machine.is_dynamic(key) => Some(atom!("own")),
        Some(_) if entry.is_none_or(|entry| entry.evidence == Evidence::Clauses) => Some(atom!("library")),
        _ => None,
    };
    let form = if let Some(kind) = kind {
        let goal = qualified(machine, goal);
        machine.heap.compound(kind, &[goal])
    } else {
        let (mut parts, mut inner) = (machine.heap.arguments(goal).to_vec(), Vec::new());
        let roles =
            entry.filter(|_| key.module != atom!("tabling")).map_or(&[][..], |entry| &entry.arguments);
        for (part, role) in parts.iter_mut().zip(roles) {
            if matches!(role, MetaArgument::Closure(0) | MetaArgument::Existential) {
                let pair = [machine.heap.new_var(), *part];
                inner.push(machine.heap.compound(atom!("-"), &pair));
                *part = pair[0];
            }
        }
        let call = machine.heap.compound(key.name, &parts);
        let parts = [qualified(machine, call), machine.heap.list(&inner)];
        machine.heap.compound(atom!("around"), &parts)
    };
    Ok(machine.heap.unify(arguments[1], form))
}

/// `'$library_clause'(+Goal, -Body)`: as `clause/2`, which keeps the clauses of builtins private.
fn library_clause(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let key: PredicateKey = machine.resolve_goal(arguments[0])?.0;
    let Some(predicate) = machine.theory.predicate(key) else { return Ok(Solutions::None) };
    let mut next = 0;
    Ok(Solutions::from_fn(move |machine, arguments| {
        let Some(clause) = predicate.clauses.get(next) else { return Ok(Attempt::Last(false)) };
        next += 1;
        let (goal, mut variables) = (machine.resolve_goal(arguments[0])?.1, Vec::new());
        let heap = &mut machine.heap;
        let [head, body] = [&clause.head, &clause.body].map(|part| heap.import(part, &mut variables));
        let holds = heap.unify(head, goal) && heap.unify(body, arguments[1]);
        Ok(if next == predicate.clauses.len() { Attempt::Last(holds) } else { Attempt::More(holds) })
    }))
}
