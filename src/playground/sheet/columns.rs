//! The columns of a table of answers.

use indexmap::IndexSet;
use kernel::program::Theory;
use kernel::term::{Atom, Term};

use super::cell::{Cell, CellKind};
use crate::explain::words::Speaker;
use crate::session::Question;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    /// The goal with its values, or a derived fact.
    Whole,
    Variable(Atom),
    Pending,
    /// What has to be said with an answer.
    Note,
}

/// One for each named variable. The whole answer comes first where those alone would not say what holds.
pub fn columns_of(question: &Question) -> Vec<Column> {
    let variables = question.asked().iter().flat_map(|asked| &asked.variables);
    let shown = variables.filter(|it| !it.anonymous && !it.name.name().starts_with('_'));
    let names: IndexSet<Atom> = shown.map(|variable| variable.name).collect();
    let whole = (question.asked().len() != 1 || names.is_empty()).then_some(Column::Whole);
    whole.into_iter().chain(names.into_iter().map(Column::Variable)).collect()
}

impl Column {
    /// In lower case, which tells it from a variable's.
    pub fn name(&self) -> String {
        match self {
            Column::Whole => "answer".to_owned(),
            Column::Variable(name) => name.to_string(),
            Column::Pending => "pending".to_owned(),
            Column::Note => "note".to_owned(),
        }
    }
}

/// The row of one answer. An unbound variable has one letter in all of its cells.
pub fn cells<'a>(
    theory: &Theory,
    columns: &[Column],
    value: impl Fn(Column) -> Option<&'a Term>,
    pending: &[Term],
    limit: usize,
) -> Vec<Cell> {
    let mut speaker = Speaker::new(theory);
    let cell = |column: &Column| match (column, value(*column)) {
        (Column::Pending, _) => {
            let mut text = String::new();
            for goal in pending {
                text += if text.is_empty() { "" } else { ", " };
                if text.len() >= limit {
                    text += "...";
                    break;
                }
                text += &speaker.text(goal, limit - text.len());
            }
            Cell { text, kind: CellKind::Term }
        }
        (_, None) => Cell::BLANK,
        (Column::Whole, Some(whole)) => Cell { text: speaker.text(whole, limit), kind: CellKind::Term },
        (Column::Variable(_) | Column::Note, Some(value)) => Cell::of(value, &mut speaker, limit),
    };
    columns.iter().map(cell).collect()
}
