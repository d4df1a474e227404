//! The operators of a running program.

use kernel::syntax::prolog::Specifier;
use kernel::term::{Atom, Term};

use super::{as_binary, table};
use crate::engine::{Cell, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] = &[Native::test("op", 3, op), Native::search("current_op", 3, current_op)];

fn op(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let [priority, specifier, names] = [0, 1, 2].map(|index| machine.heap.export(arguments[index]));
    let mut operators = machine.builtins.operators.clone();
    operators.declare(&priority, &specifier, &names).map_err(|formal| machine.heap.error_from(&formal))?;
    let is_ambiguous = |name: &Atom| operators.infix(*name).and(operators.postfix(*name)).is_some();
    if let Some(name) = names.items().chain([&names]).filter_map(Term::as_atom).find(is_ambiguous) {
        return Err(machine.heap.permission_error("create", "operator", name.into()));
    }
    machine.heap.note_work(4 * operators.iter().count());
    machine.builtins.operators = operators;
    Ok(true)
}

fn current_op(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let qualified = as_binary(&machine.heap, arguments[2], Atom::COLON);
    let name = qualified.map_or(arguments[2], |(_, name)| name);
    let (heap, priority, specifier) = (&mut machine.heap, arguments[0], arguments[1]);
    if !priority.is_var() && !matches!(priority.as_small(), Some(0..=1200)) {
        return Err(heap.domain_error("operator_priority", priority));
    }
    if !specifier.is_var() && specifier.as_atom().and_then(|word| Specifier::named(word.name())).is_none() {
        return Err(heap.domain_error("operator_specifier", specifier));
    }
    let wanted = (!name.is_var()).then(|| heap.borrow_atom(name)).transpose()?;
    let known = &machine.builtins.operators;
    let operators: Vec<_> = match wanted {
        Some(name) => {
            let classes = [known.prefix(name), known.infix(name), known.postfix(name)];
            classes.into_iter().flatten().map(|operator| (name, operator)).collect()
        }
        None => known.iter().collect(),
    };
    let rows = operators.into_iter().map(|(name, operator)| {
        let name = if qualified.is_some() {
            Term::compound(Atom::COLON, [Term::Var(0), name.into()])
        } else {
            name.into()
        };
        vec![Term::Int(operator.priority.into()), Term::atom(operator.specifier.name()), name]
    });
    Ok(table(heap, arguments, rows))
}
