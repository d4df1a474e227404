//! The directive `facts_from`.

use super::Loader;
use crate::Notation;
use crate::data::Options;
use crate::program::Clause;
use crate::program::tables::TableRequest;
use crate::syntax::{Diagnostic, FileId, Span};
use crate::term::{Atom, Term};

impl Loader<'_> {
    pub(super) fn facts_from(&mut self, file: &Term, options: Option<&Term>, span: Span) {
        let request =
            request(file, options.unwrap_or(&Term::NIL), self.module, span).map_err(|error| vec![error]);
        if let Err(problems) = request.and_then(|request| self.add_table(&request)) {
            self.errors.extend(problems);
        }
    }

    fn add_table(&mut self, request: &TableRequest<'_>) -> Result<(), Vec<Diagnostic>> {
        let (sources, tables) = (&mut self.theory.sources, &mut self.theory.tables);
        let mut source = request.source(sources, self.files).map_err(|error| vec![error])?;
        let file = FileId::Source(sources.len() as u32);
        (self.observe)(request.reading(&source));
        let rows = tables.load(request, &mut source, file, |file| Some(&file.among(sources)?.name));
        sources.push(source);
        let rows = rows?;
        self.check_definable(rows.key)
            .map_err(|reason| vec![Diagnostic::error(reason, request.span).with_help(request.renaming())])?;
        self.declare(rows.key);
        self.theory.warnings.extend(rows.warnings);
        rows.clauses.into_iter().for_each(|row| self.number(row, Some(rows.key)));
        Ok(())
    }

    pub(super) fn adapt_to_tables(&mut self) {
        let theory = &mut *self.theory;
        if theory.tables.is_empty() {
            return;
        }
        let startup = self.directives.iter_mut().chain(&mut self.initializations).chain(&mut self.main);
        let all = self.items.iter_mut().chain(startup).map(|item| &mut item.clause);
        let mut clauses: Vec<&mut Clause> = all.filter(|clause| !theory.tables.is_row(clause)).collect();
        self.errors.extend(theory.tables.adapt(
            &mut clauses,
            &theory.awaited,
            Notation::Prolog,
            &theory.sources,
        ));
        for (_, query) in &mut self.queries {
            let text = query.span.file.among(&theory.sources).map_or("", |source| &source.text);
            match theory.tables.adapt_goal(query.clone(), Notation::Prolog, text) {
                Ok(adapted) => *query = adapted,
                Err(error) if !self.errors.contains(&error) => self.errors.push(error),
                Err(_) => {}
            }
        }
    }
}

fn request<'a>(
    file: &'a Term,
    list: &Term,
    module: Atom,
    span: Span,
) -> Result<TableRequest<'a>, Diagnostic> {
    let misuse = || {
        Diagnostic::error("`facts_from` takes a file's name in quotes, and a list of options", span)
            .with_help("for example facts_from('claim.csv', [columns([amount=decimal])])")
    };
    let file_name = match file {
        Term::Str(text) => text,
        _ => file.as_atom().ok_or_else(misuse)?.name(),
    };
    let mut options = Options::new(Notation::Prolog);
    for option in list.as_list().ok_or_else(misuse)? {
        let (name, value) = Options::pair(option).ok_or_else(misuse)?;
        options.set(name.name(), value, span)?;
    }
    let request = TableRequest { file_name, options, module, span };
    if request.names_table() {
        return Ok(request);
    }
    Err(Diagnostic::error(format!("`{file_name}` does not end in .csv, .tsv or .json"), span)
        .with_help("give the option format(csv) for a table, or include/1 a file of facts"))
}
