//! Answers as CSV, each as it is found.

use kernel::term::Term;

use super::columns::{Column, cells, columns_of};
use super::csv;
use crate::session::MAX_ANSWER_BYTES;
use crate::{Answer, Query};

pub struct CsvStream {
    columns: Vec<Column>,
    has_header: bool,
}

impl CsvStream {
    pub fn new(query: &Query) -> CsvStream {
        CsvStream { columns: columns_of(query.question()), has_header: false }
    }

    /// The header, unless it has been given.
    pub fn header(&mut self) -> String {
        if std::mem::replace(&mut self.has_header, true) {
            return String::new();
        }
        csv::header(self.columns.iter().map(Column::name))
    }

    /// The first comes with the header. `None` if it has pending constraints, and the header no column for them.
    pub fn line(&mut self, answer: &Answer) -> Option<String> {
        let (theory, instance) = answer.instance();
        let (bindings, pending) = answer.terms();
        if !pending.is_empty() && !self.columns.contains(&Column::Pending) {
            if self.has_header {
                return None;
            }
            self.columns.push(Column::Pending);
        }
        let value = |column| -> Option<&Term> {
            let Column::Variable(name) = column else { return Some(instance) };
            bindings.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
        };
        Some(self.header() + &csv::line(&cells(theory, &self.columns, value, pending, MAX_ANSWER_BYTES)))
    }
}
