//! The tables that `facts_from` has read: their rows as clauses, and what is kept of their columns.

mod given;
mod literals;
mod named;

use std::rc::Rc;

use super::{Clause, ClauseKind, Files, PredicateKey, Reading, Signature, Theory};
use crate::Notation;
use crate::arithmetic::Vocabulary;
use crate::data::{self, Column, DataTable, Format, Options};
use crate::sorting::SharedSort;
use crate::syntax::{Diagnostic, FileId, Parsed, Source, Span};
use crate::term::{Atom, Term};
use literals::Kinds;

#[derive(Clone, Debug, Default)]
pub struct Tables {
    loaded: Vec<LoadedTable>,
    kinds: Rc<Kinds>,
}

#[derive(Clone, Debug)]
pub struct LoadedTable {
    pub file: FileId,
    pub key: PredicateKey,
    /// In the order of the predicate's arguments.
    pub columns: Vec<Column>,
    /// With which it was read.
    pub options: Options,
}

/// A `facts_from` that names a table.
pub(super) struct TableRequest<'a> {
    pub file_name: &'a str,
    pub options: Options,
    pub module: Atom,
    pub span: Span,
}

/// What a table adds to a program. The clauses have no numbers yet.
pub(super) struct Rows {
    pub key: PredicateKey,
    pub clauses: Vec<Clause>,
    pub warnings: Vec<Diagnostic>,
}

impl TableRequest<'_> {
    pub fn names_table(&self) -> bool {
        self.options.format.or(Format::of_file(self.file_name)).is_some()
    }

    /// The file, which is looked for beside the one of `sources` that asks for it.
    pub fn source(&self, sources: &[Source], files: &dyn Files) -> Result<Source, Diagnostic> {
        let (name, from) = (self.file_name, self.span.file.among(sources).map_or("", |source| &source.name));
        let found = match files.forbids(name, from) {
            Some(reason) => Err(reason),
            None => files.read(name, from),
        };
        found.map_err(|reason| Diagnostic::error(format!("cannot read `{name}`: {reason}"), self.span))
    }

    /// The option, or else the file's name: as it is if a program can write that, and as an identifier if not.
    fn predicate_name(&self) -> Result<Atom, Diagnostic> {
        if let Some(name) = self.options.name {
            return Ok(name);
        }
        let base = self.file_name.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = base.rsplit_once('.').map_or(base, |(stem, _)| stem);
        let is_plain = stem.starts_with(char::is_lowercase)
            && stem.chars().all(|next| next.is_ascii_alphanumeric() || next == '_');
        let name = if is_plain { stem.to_owned() } else { data::identifier(stem) };
        if name.starts_with(char::is_alphabetic) {
            return Ok(Atom::new(&name));
        }
        Err(Diagnostic::error(format!("`{stem}` cannot be the name of a predicate"), self.span)
            .with_help(self.renaming()))
    }

    pub fn reading<'s>(&'s self, source: &'s Source) -> Reading<'s> {
        Reading::Table {
            file_name: &source.name,
            predicate: self.predicate_name().ok(),
            options: &self.options,
        }
    }

    pub fn renaming(&self) -> String {
        format!("give the table another name, as in {}", self.options.spell("name", "'rows'"))
    }
}

impl Theory {
    /// That of a predicate of this notation. A program that reads a table divides whole amounts like any others.
    pub fn vocabulary(&self, predicate: Notation) -> Vocabulary {
        Vocabulary { divides_exactly: !self.tables.is_empty(), ..Vocabulary::new(predicate, self.notation) }
    }
}

impl Tables {
    pub fn is_empty(&self) -> bool {
        self.loaded.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &LoadedTable> {
        self.loaded.iter()
    }

    /// The table that a source is.
    pub fn in_file(&self, file: FileId) -> Option<&LoadedTable> {
        self.iter().find(|table| table.file == file)
    }

    /// The columns of a predicate that a table gives.
    pub fn columns(&self, name: Atom, arity: usize) -> Option<&[Column]> {
        let table = self.iter().find(|table| table.key.name == name && table.columns.len() == arity)?;
        Some(&table.columns)
    }

    pub fn is_row(&self, clause: &Clause) -> bool {
        clause.span.is_some_and(|span| self.in_file(span.file).is_some())
    }

    fn named(&self, name: Atom) -> Option<&LoadedTable> {
        self.iter().find(|table| table.key.name == name)
    }

    /// Reads `source`, which is to be `file`. `name_of` gives the names of earlier files.
    pub(super) fn load<'s>(
        &mut self,
        request: &TableRequest<'_>,
        source: &mut Source,
        file: FileId,
        name_of: impl Fn(FileId) -> Option<&'s str>,
    ) -> Result<Rows, Vec<Diagnostic>> {
        let name = request.predicate_name().map_err(|error| vec![error])?;
        let is_repeated =
            |table: &LoadedTable| table.key.name == name && name_of(table.file) == Some(&source.name);
        if self.iter().any(is_repeated) {
            let message = format!("`{}` is read already, and each row would count twice", request.file_name);
            return Err(vec![Diagnostic::error(message, request.span)]);
        }
        source.end_lines_with_line_feeds();
        let mut table = data::read(source, file, &request.options);
        if table.has_errors() {
            return Err(table.problems);
        }
        for earlier in self.iter().filter(|earlier| earlier.key.name == name) {
            align(&mut table, &earlier.columns).map_err(|fault| {
                let other = name_of(earlier.file).unwrap_or_default();
                let message =
                    format!("`{}` and `{other}` both give `{name}`, but {fault}", request.file_name);
                vec![Diagnostic::error(message, request.span).with_help(request.renaming())]
            })?;
        }
        let key = PredicateKey { module: request.module, name, arity: table.columns.len() as u32 };
        let clause = |row: data::Row| Clause {
            number: 0,
            kind: ClauseKind::Fact,
            head: Term::compound(name, row.cells),
            body: Term::TRUE,
            variables: Vec::new(),
            span: Some(row.span),
            goal_spans: Vec::new(),
            marks: Default::default(),
        };
        self.loaded.push(LoadedTable { file, key, columns: table.columns, options: request.options.clone() });
        Ok(Rows { key, clauses: table.rows.into_iter().map(clause).collect(), warnings: table.problems })
    }

    /// Once all is read: puts named columns in their places, and makes literals fit the cells that they meet.
    /// `clauses` need not include the rows, and the host is to give the `awaited` predicates. Gives the errors.
    pub(super) fn adapt(
        &mut self,
        clauses: &mut [&mut Clause],
        awaited: &[Signature],
        notation: Notation,
        sources: &[Source],
    ) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for clause in clauses.iter_mut() {
            let text =
                clause.span.and_then(|span| span.file.among(sources)).map_or("", |source| &source.text);
            errors.extend(named::place_in_clause(self, notation, clause, text).err());
        }
        if !self.is_empty() {
            self.kinds = Rc::new(literals::fit_clauses(self, clauses, awaited));
        }
        // A directive is both a numbered clause and a goal to run.
        errors.shared_sort_by_key(|error| error.span.map(|span| (span.file, span.start)));
        errors.dedup();
        errors
    }

    /// The same for a goal, which was read from `text`.
    pub(super) fn adapt_goal(
        &self,
        mut goal: Parsed,
        notation: Notation,
        text: &str,
    ) -> Result<Parsed, Diagnostic> {
        named::place_in_goal(self, notation, &mut goal, text)?;
        Ok(Parsed { term: self.fitted(&goal.term), ..goal })
    }

    /// A float or a date's text in the program that only this goal brings to a column, whose cells it cannot match.
    pub fn stranded_literal(&self, goal: &Term) -> Option<&Term> {
        literals::stranded(&self.kinds, goal)
    }

    /// A goal or a fact with its literals read as the cells that they meet, as in the program's text.
    pub fn fitted(&self, term: &Term) -> Term {
        if self.is_empty() { term.clone() } else { literals::fit_goal(&self.kinds, term) }
    }
}

/// Puts the columns in the order of an earlier file's, or says how the two differ.
fn align(table: &mut DataTable, earlier: &[Column]) -> Result<(), String> {
    let mut places = Vec::new();
    for wanted in earlier {
        let name = wanted.name;
        let place = table.columns.iter().position(|own| data::is_same_name(own.name.name(), name.name()));
        let place = place.ok_or_else(|| format!("only one has the column `{name}`"))?;
        let own = &table.columns[place];
        if !own.may_match(wanted) {
            return Err(format!(
                "the column `{name}` is {} in one and {} in the other",
                own.kind.name(),
                wanted.kind.name()
            ));
        }
        places.push(place);
    }
    if let Some(extra) = (0..table.columns.len()).find(|place| !places.contains(place)) {
        return Err(format!("only one has the column `{}`", table.columns[extra].name));
    }
    table.columns = places.iter().map(|place| table.columns[*place].clone()).collect();
    for row in &mut table.rows {
        row.cells = places.iter().map(|place| row.cells[*place].clone()).collect();
    }
    Ok(())
}
