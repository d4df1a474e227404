//! The facts and functions that a host gives a program.

use std::rc::Rc;

use kernel::Notation;
use kernel::program::{Revision, Signature};
use kernel::term::{Atom, Term};

use super::data::{check_writable, terms};
use super::{Data, Error, Value};
use crate::session::{Functions, HostFunction};

/// The rows of one predicate, not yet looked at.
type Table = (Signature, Vec<Vec<Term>>);

/// What a program is loaded with, beside its text.
///
/// ```
/// use hornbook::{Given, Program, Request};
///
/// let given = Given::new()
///     .facts("owner", 2, [["doc7", "O'Neil"]])
///     .declare("suspended", 1)
///     .function("size", 2, |inputs| Ok((inputs[0].as_atom() == Some("doc7")).then(|| 12.into())));
/// let program = Program::load_with("may_edit(U, D, S) :- owner(D, U), \\+ suspended(U), size(D, S).", given)?;
/// let answer = program.solve_once(Request::from("may_edit(User, _, Size)").bind("User", "O'Neil"))?;
/// assert_eq!(answer.and_then(|it| it.get("Size")?.as_integer()), Some(12));
/// # Ok::<(), hornbook::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Given {
    facts: Vec<Table>,
    functions: Vec<(Signature, HostFunction)>,
}

impl Given {
    pub fn new() -> Given {
        Given::default()
    }

    /// One fact for each row, as if written after the program's text.
    pub fn facts(
        mut self,
        name: &str,
        arity: u32,
        rows: impl IntoIterator<Item: IntoIterator<Item: Into<Data>>>,
    ) -> Given {
        self.facts.push(table(name, arity, rows));
        self
    }

    /// A predicate that has no rows yet.
    pub fn declare(mut self, name: &str, arity: u32) -> Given {
        self.facts.push(((Atom::new(name), arity), Vec::new()));
        self
    }

    /// A predicate whose last argument `function` gives from the others, which must be bound. `None` fails, and a
    /// message is raised as an error. A request calls it once for each list of arguments, and a proof that rests on
    /// it has an obligation.
    pub fn function(
        mut self,
        name: &str,
        arity: u32,
        function: impl Fn(&[Value]) -> Result<Option<Data>, String> + 'static,
    ) -> Given {
        let on_terms: HostFunction = Box::new(move |theory, inputs| {
            let inputs: Vec<Value> = inputs.iter().map(|input| Value::kept(theory, input)).collect();
            let result = function(&inputs)?.map(|result| {
                let term = result.into_ground_term()?;
                check_writable(&term, theory.notation)?;
                Ok(term)
            });
            result.transpose().map_err(|fault: String| format!("its result {fault}"))
        });
        self.functions.push(((Atom::new(name), arity), on_terms));
        self
    }

    pub(super) fn into_parts(self) -> Result<(Revision, Rc<Functions>), Error> {
        let functions = self.functions.iter().map(|(signature, _)| *signature).collect();
        let revision = Revision { functions, remove: Vec::new(), add: facts(self.facts)? };
        Ok((revision, Rc::new(self.functions.into_iter().collect())))
    }
}

/// The rows by which one program differs from another. See [`Program::with`](super::Program::with).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Changes {
    add: Vec<Table>,
    remove: Vec<Table>,
}

impl Changes {
    pub fn new() -> Changes {
        Changes::default()
    }

    /// Puts these facts after the predicate's clauses, once those to remove are gone.
    pub fn add(
        mut self,
        name: &str,
        arity: u32,
        rows: impl IntoIterator<Item: IntoIterator<Item: Into<Data>>>,
    ) -> Changes {
        self.add.push(table(name, arity, rows));
        self
    }

    /// Takes out every fact that equals one of the rows, whether it was given or written. Rules stay, and a row
    /// that is not there changes nothing. The program must have the predicate.
    pub fn remove(
        mut self,
        name: &str,
        arity: u32,
        rows: impl IntoIterator<Item: IntoIterator<Item: Into<Data>>>,
    ) -> Changes {
        self.remove.push(table(name, arity, rows));
        self
    }

    pub(super) fn into_revision(self) -> Result<Revision, Error> {
        Ok(Revision { functions: Vec::new(), remove: facts(self.remove)?, add: facts(self.add)? })
    }
}

fn table(name: &str, arity: u32, rows: impl IntoIterator<Item: IntoIterator<Item: Into<Data>>>) -> Table {
    ((Atom::new(name), arity), rows.into_iter().map(terms).collect())
}

fn facts(tables: Vec<Table>) -> Result<Vec<(Signature, Vec<Term>)>, Error> {
    let of_table = |(signature, rows): Table| {
        let facts = rows.into_iter().enumerate().map(|(index, row)| fact(signature, index, row));
        Ok((signature, facts.collect::<Result<_, _>>()?))
    };
    tables.into_iter().map(of_table).collect()
}

fn fact(signature @ (name, arity): Signature, index: usize, row: Vec<Term>) -> Result<Term, Error> {
    let outcome = match row.len() {
        count if count == arity as usize => Data::of(Term::compound(name, row)).into_ground_term(),
        1 => Err(format!("has 1 value, not {arity}")),
        count => Err(format!("has {count} values, not {arity}")),
    };
    outcome.map_err(|fault| row_error(signature, index, &fault))
}

/// What can be told of the new rows only once the notation is known.
pub(super) fn check_rows(revision: &Revision, notation: Notation) -> Result<(), Error> {
    for (signature, rows) in &revision.add {
        for (index, row) in rows.iter().enumerate() {
            check_writable(row, notation).map_err(|fault| row_error(*signature, index, &fault))?;
        }
    }
    Ok(())
}

fn row_error((name, arity): Signature, index: usize, fault: &str) -> Error {
    Error::Argument(format!("row {} of {name}/{arity} (index {index}) {fault}", index + 1))
}
