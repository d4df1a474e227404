//! Calling a function of the host, which gives the last argument of a goal from the others.

use kernel::atom;
use kernel::term::{Atom, Term};

use crate::engine::{Cell, Exporter, Machine, Outcome, Raise};

/// `'$call_function'(Name, Inputs, Result)`.
pub fn call(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let name = machine.heap.export(arguments[0]).as_atom().unwrap_or(Atom::NIL);
    let mut exporter = Exporter::default();
    let inputs: Vec<Term> = exporter.export(&machine.heap, arguments[1]).items().cloned().collect();
    machine.heap.check_room().map_err(Raise::Limit)?;
    let indicator = Term::compound("/", [name.into(), Term::Int(inputs.len() as i64 + 1)]);
    let (formal, message) = if let Some(place) = inputs.iter().position(|input| !input.is_ground()) {
        let message =
            format!("argument {} is not fully bound, and a function needs all but its last", place + 1);
        (atom!("instantiation_error").into(), message)
    } else if exporter.cyclic {
        (Term::compound("function_error", [indicator.clone()]), "an argument is cyclic".to_owned())
    } else {
        match machine.host.call_function(name, inputs) {
            Ok(None) => return Ok(false),
            Ok(Some(result)) => {
                let result = machine.heap.instantiate(&result);
                return Ok(machine.heap.unify(arguments[2], result));
            }
            Err(message) => (Term::compound("function_error", [indicator.clone()]), message),
        }
    };
    let context = Term::compound("function", [indicator, Term::string(message)]);
    Err(Raise::Ball(machine.heap.instantiate(&Term::compound("error", [formal, context]))))
}
