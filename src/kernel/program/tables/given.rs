//! A row that a host adds to a table is held to the types that the program declares, as the file's rows are.

use super::Tables;
use crate::data::{ColumnType, Declared, is_same_name};
use crate::program::PredicateKey;
use crate::term::Term;

/// The place and the declaration of each column that has one.
pub struct DeclaredColumns(Vec<(usize, Declared)>);

impl Tables {
    pub(in crate::program) fn declared_columns(&self, key: PredicateKey) -> DeclaredColumns {
        let mut found = Vec::new();
        for table in self.iter().filter(|table| table.key == key) {
            for (place, column) in table.columns.iter().enumerate() {
                let is_its = |declared: &&Declared| is_same_name(declared.name.name(), column.name.name());
                found.extend(table.options.columns.iter().rfind(is_its).map(|it| (place, it.clone())));
            }
        }
        DeclaredColumns(found)
    }
}

impl DeclaredColumns {
    /// The first value of a row that its column does not allow, with what is wrong.
    pub fn misfit<'a>(&self, row: &'a Term) -> Option<(&'a Term, String)> {
        self.0.iter().find_map(|(place, Declared { name, kind, is_optional, .. })| {
            let (value, kind) = (&row.args()[*place], kind.as_ref()?);
            let fits = is_of(kind, value) || (*is_optional && *value == Term::atom(""));
            (!fits).then(|| (value, format!("the column `{name}`, which is declared as {}", kind.name())))
        })
    }
}

fn is_of(kind: &ColumnType, value: &Term) -> bool {
    match kind {
        ColumnType::Text => value.as_atom().is_some(),
        ColumnType::Integer => matches!(value, Term::Int(_) | Term::Big(_)),
        ColumnType::Decimal => matches!(value, Term::Int(_) | Term::Big(_) | Term::Ratio(_)),
        ColumnType::Date => {
            matches!(value.parts(), Some(("date", [Term::Int(_), Term::Int(_), Term::Int(_)])))
        }
        ColumnType::Boolean => matches!(value.parts(), Some(("true" | "false", []))),
        ColumnType::OneOf(values) => values.contains(value),
    }
}
