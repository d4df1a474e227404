//! An opened data file as the program reads it. It shows even when a bad cell keeps the program from loading.

use kernel::Notation;
use kernel::data::{self, DataTable, Options};
use kernel::program::Theory;
use kernel::syntax::{self, FileId};
use kernel::term::{Atom, Term};
use serde::Serialize;

use super::arrangement::{Order, Rows};
use super::cell::Cell;
use super::{Arrangement, SheetPage};
use crate::explain::words::{FULL, Speaker};
use crate::playground::{Problem, Started, Workspace};
use crate::session::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct DataSummary {
    pub rows: usize,
    /// The type of each column, in words.
    pub types: Vec<String>,
    pub is_read: bool,
    /// A goal for all the rows, if the program reads them.
    pub goal: Option<String>,
    /// What a program writes to read it.
    pub statement: String,
    pub problems: Vec<Problem>,
}

pub struct DataSheet {
    pub summary: DataSummary,
    rows: DataRows,
    order: Order,
}

struct DataRows {
    table: DataTable,
    /// Only for its notation.
    theory: Theory,
}

impl DataSheet {
    pub fn new(workspace: &Workspace, name: &str) -> Started<DataSheet> {
        let file = workspace.files.iter().find(|file| file.name == name);
        let file = file.ok_or_else(|| vec![Problem::unplaced("no opened file has this name")])?;
        let request = workspace.table_request(name);
        let is_read = request.is_some();
        let (predicate, options) = request.unwrap_or((None, Options::new(workspace.notation)));
        let mut source = syntax::Source::new(name, &file.text);
        source.end_lines_with_line_feeds();
        let mut table = data::read(&source, FileId::Input, &options);
        let problems = table.problems.drain(..).map(|problem| Diagnostic::locate(problem, |_| Some(&source)));
        let problems = Problem::list(&problems.collect::<Vec<_>>());
        let theory = Theory::empty(workspace.notation);
        let statement = Speaker::new(&theory).text(&Term::compound("facts_from", [Term::atom(name)]), FULL);
        let summary = DataSummary {
            rows: table.rows.len(),
            is_read,
            types: table.columns.iter().map(|column| column.kind.name().to_owned()).collect(),
            goal: predicate.filter(|_| !table.columns.is_empty()).map(|name| goal_for(&theory, name, &table)),
            statement: if workspace.notation == Notation::Prolog {
                format!(":- {statement}.")
            } else {
                statement
            },
            problems,
        };
        Ok(DataSheet { summary, rows: DataRows { table, theory }, order: Order::default() })
    }

    pub fn page(&mut self, arrangement: &Arrangement, start: usize, count: usize) -> SheetPage {
        self.order.update(&self.rows, arrangement);
        self.order.page(&self.rows, start, count)
    }

    /// Where the row that begins at this line stands, unless the filter hides it.
    pub fn row_of(&mut self, arrangement: &Arrangement, line: usize) -> Option<usize> {
        self.order.update(&self.rows, arrangement);
        self.order.shown.iter().position(|row| self.rows.number(*row) == line)
    }
}

/// `staff(Name, Age)`.
fn goal_for(theory: &Theory, predicate: Atom, table: &DataTable) -> String {
    let mut variables: Vec<String> = Vec::new();
    for (column, place) in table.columns.iter().zip(1..) {
        let name: String = column.name.name().split('_').flat_map(capitalised).collect();
        let is_usable = name.starts_with(char::is_uppercase) && !variables.contains(&name);
        variables.push(if is_usable { name } else { format!("Column_{place}") });
    }
    let goal = Term::compound(predicate, (0..).map(Term::Var).take(variables.len()));
    let mut text = String::new();
    let _ =
        theory.write(&mut text, &goal, usize::MAX, &mut |out, number| *out += &variables[number as usize]);
    text
}

fn capitalised(word: &str) -> impl Iterator<Item = char> {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1))
}

impl Rows for DataRows {
    fn columns(&self) -> Vec<String> {
        self.table.columns.iter().map(|column| column.name.to_string()).collect()
    }

    fn count(&self) -> usize {
        self.table.rows.len()
    }

    fn places(&self, column: usize) -> usize {
        self.table.columns[column].places
    }

    fn number(&self, row: usize) -> usize {
        self.table.rows[row].line as usize
    }

    fn value(&self, row: usize, column: usize) -> Option<&Term> {
        self.table.rows[row].cells.get(column)
    }

    fn cells(&self, row: usize, limit: usize) -> Vec<Cell> {
        let mut speaker = Speaker::new(&self.theory);
        self.table.rows[row].cells.iter().map(|value| Cell::of(value, &mut speaker, limit)).collect()
    }
}
