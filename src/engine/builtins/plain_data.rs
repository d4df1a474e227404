//! Writing data straight from the heap, where no operator or variable is in it.
//!
//! Punctuation separates all the tokens of such a term, so it needs none of the kernel writer's care, nor a copy for it.

use kernel::atom;
use kernel::syntax::prolog::{Operators, Spacing, WriteOptions, write_atom, write_float};
use kernel::term::Atom;
use smallvec::SmallVec;

use super::text::push_integer;
use super::writing::text_limit;
use crate::engine::{Cell, Heap, Machine, View};

/// Bounds the memory for what is left to write.
const DEEPEST: usize = 1024;

/// What follows the term that is being written.
enum Rest<'h> {
    Arguments(&'h [Cell]),
    Tail(Cell),
}

/// Appends the term as the kernel's writer would. False, with nothing appended, for one that is left to that.
pub(super) fn write_plain(machine: &Machine, out: &mut String, term: Cell, options: WriteOptions) -> bool {
    let start = out.len();
    let is_written = options.spacing == Spacing::Compact
        && options.max_depth == 0
        && write_parts(machine, out, term, options).is_some();
    if !is_written {
        machine.heap.note_work(out.len() - start);
        out.truncate(start);
    }
    is_written
}

fn has_notation(operators: &Operators, name: Atom, arity: usize, options: WriteOptions) -> bool {
    match arity {
        1 if name == atom!("$VAR") || name == atom!("{}") => true,
        _ if options.ignore_ops => false,
        1 => operators.prefix(name).is_some() || operators.postfix(name).is_some(),
        2 => operators.infix(name).is_some(),
        _ => false,
    }
}

fn write_name(heap: &Heap, out: &mut String, name: Atom, options: WriteOptions) {
    if options.quoted { write_atom(out, heap.name(name)) } else { out.push_str(heap.name(name)) }
}

fn write_parts(machine: &Machine, out: &mut String, mut term: Cell, options: WriteOptions) -> Option<()> {
    let (heap, limit) = (&machine.heap, text_limit(machine));
    let mut pending: SmallVec<[Rest; 16]> = SmallVec::new();

    // Brent's method: it refuses every cycle, and now and then a compound that is only shared.
    let (mut landmark, mut entered) = (Cell::NIL, 0_usize);
    let mut enter = |compound: Cell| {
        let is_new = compound != landmark;
        entered += 1;
        if entered.is_power_of_two() {
            landmark = compound;
        }
        is_new.then(|| heap.arguments(compound).split_first())?
    };
    while out.len() <= limit && pending.len() < DEEPEST {
        let cell = heap.deref(term);
        match heap.view(cell) {
            View::Int(value) => push_integer(out, value),
            View::Float(value) => write_float(out, value),
            View::Atom(name) => write_name(heap, out, name, options),
            View::Str(text) if !options.quoted => out.push_str(text),
            View::Compound(name, arguments) => {
                let (first, others) = enter(cell)?;
                if cell.is_cons() {
                    out.push('[');
                    pending.push(Rest::Tail(others[0]));
                } else if has_notation(&machine.builtins.operators, name, arguments.len(), options) {
                    return None;
                } else {
                    write_name(heap, out, name, options);
                    out.push('(');
                    pending.push(Rest::Arguments(others));
                }
                term = *first;
                continue;
            }
            _ => return None,
        }
        term = loop {
            match pending.pop() {
                None => return (out.len() <= limit).then_some(()),
                Some(Rest::Arguments([])) => out.push(')'),
                Some(Rest::Arguments([next, others @ ..])) => {
                    out.push(',');
                    pending.push(Rest::Arguments(others));
                    break *next;
                }
                Some(Rest::Tail(tail)) => match heap.deref(tail) {
                    Cell::NIL => out.push(']'),
                    tail if tail.is_cons() => {
                        let (next, others) = enter(tail)?;
                        out.push(',');
                        pending.push(Rest::Tail(others[0]));
                        break *next;
                    }
                    end => {
                        out.push('|');
                        pending.push(Rest::Tail(Cell::NIL));
                        break end;
                    }
                },
            }
        };
    }
    None
}
