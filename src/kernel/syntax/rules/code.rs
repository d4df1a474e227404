//! The postfix code that a statement is compiled to. Being flat, it is built, run and dropped without
//! recursion, and a loop can run it again.

use crate::syntax::Span;
use crate::term::{Atom, Term};

pub(super) struct Instruction {
    pub operation: Operation,
    /// The whole expression or statement that the instruction completes.
    pub span: Span,
}

pub(super) enum Operation {
    Constant(Term),
    /// Its assigned value; else a variable or an atom.
    Name(Atom),
    /// A name inside an f-string, which must have a value.
    AssignedName(Atom),
    Call(Atom, usize),
    /// A call that is computed at once on numbers.
    Operator(Atom, usize),
    /// Also a tuple.
    List(usize),
    /// Marks the last value as `*value`.
    Spread,
    /// Marks the last value as `keyword=value`.
    Keyword(Atom),
    /// Joins the texts of an f-string's parts.
    Join(usize),
    /// Pads an integer with zeros to this width.
    Pad(usize),
    /// Replaces a list by its items.
    Unpack(usize),
    Assign(Atom),
    /// Gives a name in the header of the innermost loop its value.
    AssignItem(Atom),
    /// Starts a loop over the last value.
    Iterate,
    /// Pushes the innermost loop's next item, or ends the loop and goes to `exit`.
    Next {
        exit: usize,
    },
    Jump(usize),
    State(Atom, usize),
}
