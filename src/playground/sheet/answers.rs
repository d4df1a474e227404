//! The answers that a run has found, as a table.

use kernel::term::Term;

use super::arrangement::{Order, Rows};
use super::cell::Cell;
use super::columns::{Column, cells, columns_of};
use super::{Arrangement, SheetPage, csv};
use crate::playground::PagedRun;
use crate::session::{Question, Solution};

const LARGEST_CSV_MB: usize = 128;

pub struct AnswerSheet {
    columns: Vec<Column>,
    /// How many answers the columns allow for.
    seen: usize,
    order: Order,
    /// On the last answer.
    note: Option<Term>,
}

impl AnswerSheet {
    pub fn new(question: &Question) -> AnswerSheet {
        AnswerSheet { columns: columns_of(question), seen: 0, order: Order::default(), note: None }
    }

    fn allow_for(&mut self, answers: &[Solution]) {
        for answer in &answers[std::mem::replace(&mut self.seen, answers.len())..] {
            // A contradiction gives derived facts in place of answers.
            if answer.question.is_none() && !self.columns.contains(&Column::Whole) {
                self.columns.insert(0, Column::Whole);
                self.order = Order::default();
            }
            if !answer.residue.is_empty() && !self.columns.contains(&Column::Pending) {
                self.columns.push(Column::Pending);
            }
        }
    }
}

struct Answers<'a> {
    question: &'a Question,
    answers: &'a [Solution],
    columns: &'a [Column],
    note: Option<&'a Term>,
}

impl<'a> Answers<'a> {
    fn value_in(&self, row: usize, column: Column) -> Option<&'a Term> {
        let answer = &self.answers[row];
        match column {
            Column::Whole => Some(&answer.instance),
            Column::Variable(name) => {
                let variables = &self.question.answered_by(answer)?.variables;
                answer.values.get(variables.iter().position(|variable| variable.name == name)?)
            }
            Column::Pending => answer.residue.first(),
            Column::Note => self.note.filter(|_| row + 1 == self.answers.len()),
        }
    }
}

impl Rows for Answers<'_> {
    fn columns(&self) -> Vec<String> {
        self.columns.iter().map(Column::name).collect()
    }

    fn count(&self) -> usize {
        self.answers.len()
    }

    /// A value does not know its column, so it is taken for money if any table has some.
    fn places(&self, _: usize) -> usize {
        let mut columns = self.question.theory.tables.iter().flat_map(|table| &table.columns);
        if columns.any(|column| column.places == 2) { 2 } else { 0 }
    }

    fn number(&self, row: usize) -> usize {
        row + 1
    }

    fn value(&self, row: usize, column: usize) -> Option<&Term> {
        self.value_in(row, *self.columns.get(column)?)
    }

    fn cells(&self, row: usize, limit: usize) -> Vec<Cell> {
        let value = |column| self.value_in(row, column);
        cells(&self.question.theory, self.columns, value, &self.answers[row].residue, limit)
    }
}

impl PagedRun {
    fn arranged(&mut self, arrangement: &Arrangement) -> (Answers<'_>, &Order) {
        self.sheet.allow_for(&self.answers);
        if self.sheet.note.is_none()
            && let Some(caveat) = self.caveat(self.answers.len().saturating_sub(1))
        {
            self.sheet.note = Some(Term::string(caveat.text()));
            self.sheet.columns.push(Column::Note);
        }
        let AnswerSheet { columns, order, note, .. } = &mut self.sheet;
        let rows = Answers {
            question: &self.journal.question,
            answers: &self.answers,
            columns,
            note: note.as_ref(),
        };
        order.update(&rows, arrangement);
        (rows, order)
    }

    pub fn table(&mut self, arrangement: &Arrangement, start: usize, count: usize) -> SheetPage {
        let (rows, order) = self.arranged(arrangement);
        order.page(&rows, start, count)
    }

    /// Where an answer stands in the table, unless the filter hides it.
    pub fn row_of(&mut self, arrangement: &Arrangement, answer: usize) -> Option<usize> {
        self.arranged(arrangement).1.shown.iter().position(|shown| *shown == answer)
    }

    /// The table as it is arranged, with no cell cut short.
    pub fn csv(&mut self, arrangement: &Arrangement) -> Result<String, String> {
        let most = LARGEST_CSV_MB << 20;
        let (rows, order) = self.arranged(arrangement);
        let mut text = csv::header(rows.columns());
        for row in &order.shown {
            // A cell that is cut short has used up its share, so that the whole is refused.
            let share = (most - text.len()) / rows.columns.len();
            let cells = rows.cells(*row, share);
            text += &csv::line(&cells);
            if text.len() >= most || cells.iter().any(|cell| cell.text.len() >= share) {
                return Err(format!("The table is too large to download: the limit is {LARGEST_CSV_MB} MB."));
            }
        }
        Ok(text)
    }
}
