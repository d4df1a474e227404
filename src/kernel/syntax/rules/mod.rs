//! The rule language: reader and writer.
//!
//! A *program* looks like Python. Each statement is compiled to postfix code, which `expand` runs to
//! unroll loops and build terms. A *document* has no operators and no statements, and is read straight
//! into terms. Both share one lexer, and neither recurses.

mod assigned;
mod code;
mod document;
mod expand;
mod expression;
mod lexer;
mod literal;
mod mistakes;
mod names;
mod places;
mod statement;
mod writer;

pub use assigned::Replacement;
pub use document::{Document, bindings};
pub use expand::{Argument, Statement};
pub use names::VariableTable;
pub use places::Located;
pub use writer::{show, write, write_atom, write_letter, write_with_decimals};

use crate::syntax::{Diagnostic, FileId, Parsed};
use crate::term::Term;
use expand::Expander;
use expression::Parser;
use lexer::Kind;

/// The argument `name=Value` is read as a compound of this name, which the loader replaces or refuses.
pub const KEYWORD: &str = "$keyword";
/// How many brackets and pending operators may be open at once.
pub const MAX_NESTING: usize = 2_000_000;
/// Reading stops after this many errors: the text is probably not a program at all.
const MAX_ERRORS: usize = 100;

/// Reads a program, handing each statement that it states to `accept`, in order. Returns the errors.
pub fn read_program(
    text: &str,
    file: FileId,
    accept: &mut dyn FnMut(Statement<'_>) -> Result<(), Diagnostic>,
) -> Vec<Diagnostic> {
    let mut parser = Parser::new(text, 0..text.len(), file);
    let mut expander = Expander::default();
    let mut errors = Vec::new();
    while parser.token.kind != Kind::End && errors.len() < MAX_ERRORS && !expander.is_exhausted() {
        let start = parser.token.start;
        parser.code.clear();
        match parser.top_level_statement() {
            Ok(()) => errors.extend(expander.run(&parser.code, accept).err()),
            Err(error) => {
                errors.push(error);
                parser.recover(start);
            }
        }
    }
    errors
}

/// Reads a goal as typed: several goals separated by commas are their conjunction.
pub fn read_goal(text: &str, file: FileId) -> Result<Parsed, Diagnostic> {
    let rest = text.trim_start();
    let start = text.len() - rest.strip_prefix("?-").unwrap_or(rest).len();
    let end = text.trim_end().strip_suffix('.').map_or(text.len(), str::len).max(start);
    let mut parser = Parser::embedded(text, start..end, file);
    let span = parser.goals()?;
    let mut expander = Expander::default();
    expander.run(&parser.code, &mut |_| Ok(()))?;
    let mut terms = [expander.result().unwrap_or(Term::TRUE)];
    let variables = expander.variables.localise(&mut terms);
    let [term] = terms;
    Ok(Parsed { term, variables, span })
}
