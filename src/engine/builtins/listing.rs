//! Clauses as source text, one goal to a line.

use kernel::program::{Connective, PredicateKey};
use kernel::syntax::TooLong;
use kernel::syntax::prolog::{Operators, Spacing, WriteOptions, write_atom, write_term};
use kernel::term::{Atom, Term};
use kernel::{atom, library};

use super::predicates::{Indicator, is_builtin, is_defined, program_predicates};
use super::streams::{Direction, emit, with_stream};
use super::writing::{Namer, lettered, push_full_stop, settle, text_limit};
use crate::engine::{Cell, Exporter, Machine, Native, Outcome, Raise};

pub const NATIVES: &[Native] = &[
    Native::test("portray_clause", 1, portray_clause),
    Native::test("portray_clause", 2, portray_clause),
    Native::test("$listing", 1, listing),
];

const INDENT: usize = 4;

/// Something still to be written. Each number is the indentation of the lines that it starts.
#[derive(Clone, Copy)]
enum Task<'a> {
    Text(&'static str),
    Line(usize),
    /// With the highest priority that needs no parentheses.
    Term(&'a Term, u16),
    Body(&'a Term, usize),
    /// The inside of a disjunction or if-then-else.
    Branches(&'a Term, usize),
    Branch(&'a Term, usize),
}

/// `Term::parts`, without keeping for good a name that the run has made.
fn control(term: &Term) -> Option<(&'static str, &[Term])> {
    let (name, arguments) = term.callable()?;
    let known = ["\\+", ":-", "-->"].into_iter().find(|known| **known == *name.text())?;
    Some((known, arguments))
}

fn is_conjunction(goal: &Term) -> bool {
    Connective::of(goal) == Some(Connective::And)
}

fn clause_tasks(clause: &Term) -> Vec<Task<'_>> {
    use Task::*;
    let rule = |head, neck, body| vec![Term(head, 1199), Text(neck), Line(INDENT), Body(body, INDENT)];
    match control(clause) {
        Some((":-", [head, body])) if body.as_atom() == Some(Atom::TRUE) => vec![Term(head, 1199)],
        Some((":-", [head, body])) => rule(head, " :-", body),
        Some(("-->", [head, body])) => rule(head, " -->", body),
        Some((":-", [goal])) => vec![Text(":- "), Body(goal, 3)],
        _ => vec![Term(clause, 1199)],
    }
}

fn body_tasks(body: &Term, indent: usize) -> Vec<Task<'_>> {
    use Task::*;
    let group = |goals, indent| [Text("( "), Body(goals, indent + 2), Line(indent), Text(")")];
    match (Connective::of(body), body.args()) {
        (Some(Connective::And), [first, rest]) => {
            let first =
                if is_conjunction(first) { group(first, indent).to_vec() } else { vec![Body(first, indent)] };
            [&first[..], &[Text(","), Line(indent), Body(rest, indent)]].concat()
        }
        (Some(_), _) => vec![Text("(   "), Branches(body, indent), Line(indent), Text(")")],
        (None, _) => match control(body) {
            Some(("\\+", [goal])) if is_conjunction(goal) => {
                [&[Text("\\+ ")], &group(goal, indent + 3)[..]].concat()
            }
            Some(("\\+", [goal])) => vec![Text("\\+ "), Body(goal, indent + 3)],
            _ => vec![Term(body, 999)],
        },
    }
}

fn branch_tasks(branch: &Term, indent: usize) -> Vec<Task<'_>> {
    use Task::*;
    match (Connective::of(branch), branch.args()) {
        (Some(arrow @ (Connective::Then | Connective::SoftThen)), [condition, then]) => {
            let arrow = Text(if arrow == Connective::Then { "->  " } else { "*-> " });
            vec![Body(condition, indent + INDENT), Line(indent), arrow, Body(then, indent + INDENT)]
        }
        _ => vec![Body(branch, indent + INDENT)],
    }
}

fn lay_out(
    out: &mut String,
    clause: &Term,
    operators: &Operators,
    limit: usize,
    name: Namer,
) -> Result<(), TooLong> {
    let mut pending = clause_tasks(clause);
    pending.reverse();
    while let Some(task) = pending.pop() {
        let mut next = Vec::new();
        match task {
            _ if out.len() > limit => return Err(TooLong),
            Task::Text(text) => out.push_str(text),
            Task::Line(indent) => out.extend(["\n", &" ".repeat(indent)]),
            Task::Term(term, priority) => {
                let options = WriteOptions { priority, spacing: Spacing::Arguments, ..WriteOptions::WRITEQ };
                write_term(out, term, operators, options, limit, name)?;
            }
            Task::Body(body, indent) => next = body_tasks(body, indent),
            Task::Branch(branch, indent) => next = branch_tasks(branch, indent),
            Task::Branches(branches, indent) => match (Connective::of(branches), branches.args()) {
                (Some(Connective::Or), [first, rest]) => {
                    next.extend([Task::Branch(first, indent), Task::Line(indent)]);
                    next.extend([Task::Text(";   "), Task::Branches(rest, indent)]);
                }
                _ => next.push(Task::Branch(branches, indent)),
            },
        }
        pending.extend(next.into_iter().rev());
    }
    push_full_stop(out);
    out.push('\n');
    Ok(())
}

fn portray(machine: &mut Machine, clause: Cell) -> Result<String, Raise> {
    let clause = Exporter::leasing().export(&machine.heap, clause);
    let (limit, mut out) = (text_limit(machine), String::new());
    let written =
        lettered(&mut out, |out, name| lay_out(out, &clause, &machine.builtins.operators, limit, name));
    settle(machine, &out, written).map(|()| out)
}

fn portray_clause(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (id, [clause]) = with_stream(machine, arguments, Direction::Output)?;
    let text = portray(machine, clause)?;
    emit(machine, id, &text)
}

/// `'$listing'(Name/Arity)`, where either may be unbound. The library is listed only by name.
fn listing(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Indicator { name, arity, hidden, .. } = Indicator::read(machine, arguments[0])?;
    let fits = |key: &PredicateKey| {
        (name.is_var() || name == key.name.into())
            && (arity.is_var() || arity.as_small() == Some(i64::from(key.arity) - hidden as i64))
    };
    let mut keys = program_predicates(machine, name.as_atom());
    keys.retain(fits);
    if keys.is_empty() && !name.is_var() {
        let bundled = library::entries().iter().filter(|entry| entry.module != Atom::RULES);
        let bundled = bundled.map(|entry| PredicateKey {
            module: entry.module,
            name: entry.name,
            arity: entry.arity(),
        });
        keys.extend(bundled.filter(|key| fits(key) && !is_builtin(*key) && is_defined(machine, *key)));
    }
    keys.into_iter().try_for_each(|key| list_predicate(machine, key)).map(|()| true)
}

fn list_predicate(machine: &mut Machine, key: PredicateKey) -> Result<(), Raise> {
    let (id, []) = with_stream(machine, &[], Direction::Output)?;
    if machine.is_dynamic(key) {
        let mut name = String::new();
        write_atom(&mut name, key.name.name());
        emit(machine, id, &format!(":- dynamic {name}/{}.\n\n", key.arity))?;
    }
    let relation = machine.relation(key);
    let mut cursor = machine.database.search(&machine.heap, relation, &[]);
    while let Some(record) = cursor.advance(&machine.heap, &[]) {
        let (head, body) = record.load(&mut machine.heap);
        let clause = machine.heap.compound(atom!(":-"), &[head, body]);
        let text = portray(machine, clause)?;
        emit(machine, id, &text)?;
    }
    emit(machine, id, "\n").map(drop)
}
