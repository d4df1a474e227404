//! From statements to numbered clauses.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::{inner_goals, is_reserved};
use crate::data::Options;
use crate::program::tables::{TableRequest, Tables};
use crate::program::{Clause, ClauseKind, Files, Observer, Reading, Theory};
use crate::syntax::rules::{Document, Located, Statement, read_program, show};
use crate::syntax::{Diagnostic, FileId, Source, Span, closest};
use crate::term::{Atom, Term};
use crate::{Notation, atom};

/// Each statement, and how it is written.
const STATEMENTS: [(&str, &str); 6] = [
    ("fact", "fact(Term, ...)"),
    ("implied_by", "implied_by(Head, Body), with several goals of the body in a list"),
    ("implies", "implies(Body, Head), with several goals of the body in a list"),
    ("query", "query(Goal, ...)"),
    ("contradiction", "contradiction(Goal, ...)"),
    ("facts_from", "facts_from('file'), facts_from('file.csv', option=...) or facts_from(text='...')"),
];

struct Reader<'a> {
    sources: &'a [Source],
    files: &'a dyn Files,
    documents: Vec<Source>,
    clauses: Vec<Rc<Clause>>,
    tables: &'a mut Tables,
    /// Those of tables, which may have many each.
    warnings: Vec<Diagnostic>,
    errors: Vec<Diagnostic>,
    has_keywords: bool,
    observe: Observer<'a>,
}

pub(super) fn read(
    theory: &mut Theory,
    files: &dyn Files,
    observe: Observer<'_>,
) -> Result<Vec<Rc<Clause>>, Vec<Diagnostic>> {
    let Theory { sources, tables, .. } = theory;
    let (documents, clauses, warnings, errors) = Default::default();
    let mut reader =
        Reader { sources, files, documents, clauses, tables, warnings, errors, has_keywords: false, observe };
    let mut errors = Vec::new();
    for (source, file) in sources.iter().zip((0..).map(FileId::Source)) {
        errors.extend(read_program(&source.text, file, &mut |statement| reader.accept(&statement)));
    }
    let Reader { documents, mut clauses, warnings, errors: of_tables, has_keywords, .. } = reader;
    errors.extend(of_tables);
    sources.extend(documents);
    theory.warnings.extend(warnings);
    if errors.is_empty() && (has_keywords || !tables.is_empty()) {
        let written = clauses.iter_mut().filter(|clause| !tables.is_row(clause));
        let mut written: Vec<&mut Clause> = written.map(Rc::make_mut).collect();
        errors = tables.adapt(&mut written, &theory.awaited, Notation::Rules, sources);
    }
    if errors.is_empty() { Ok(clauses) } else { Err(errors) }
}

impl Reader<'_> {
    fn accept(&mut self, statement: &Statement<'_>) -> Result<(), Diagnostic> {
        (self.observe)(Reading::Statement { statement, first_clause: self.clauses.len() });
        self.has_keywords |= statement.may_have_keywords;
        let keyword = statement.arguments.iter().find_map(|argument| argument.keyword);
        let values: SmallVec<[Located<'_>; 4]> =
            statement.arguments.iter().map(|argument| argument.value).collect();
        match (statement.name.name(), &values[..]) {
            ("facts_from", [_, ..]) => self.facts_from(statement),
            _ if keyword.is_some() => Err(misuse(statement)),
            ("fact", [only]) => self.add(ClauseKind::Fact, Some(*only), &[], statement, statement.span),
            ("fact", several) => several
                .iter()
                .try_for_each(|fact| self.add(ClauseKind::Fact, Some(*fact), &[], statement, fact.span())),
            ("implied_by", [head, body]) => {
                self.add(ClauseKind::Backward, Some(*head), &[*body], statement, statement.span)
            }
            ("implies", [body, head]) => {
                self.add(ClauseKind::Forward, Some(*head), &[*body], statement, statement.span)
            }
            ("query", [_, ..]) => self.add(ClauseKind::Query, None, &values, statement, statement.span),
            ("contradiction", [_, ..]) => {
                self.add(ClauseKind::Contradiction, None, &values, statement, statement.span)
            }
            _ => Err(misuse(statement)),
        }
    }

    fn add(
        &mut self,
        kind: ClauseKind,
        head: Option<Located<'_>>,
        goals: &[Located<'_>],
        statement: &Statement<'_>,
        span: Span,
    ) -> Result<(), Diagnostic> {
        if let Some(head) = head {
            if kind == ClauseKind::Forward {
                check_conclusions(head)?
            } else {
                check_head(head.term, kind, head.span())?
            }
        }
        let fixed = if kind == ClauseKind::Contradiction { atom!("false") } else { Atom::TRUE };
        // Variables are numbered in the order in which the clause is displayed.
        let head_place = if kind == ClauseKind::Forward { goals.len() } else { 0 };
        let mut terms: SmallVec<[Term; 2]> = goals.iter().map(|goal| goal.term.clone()).collect();
        terms.insert(head_place, head.map_or(fixed.into(), |head| head.term.clone()));
        let variables = statement.variables.localise(&mut terms);
        let head = terms.remove(head_place);
        let mut goal_spans = Vec::with_capacity(goals.len());
        for (goal, term) in goals.iter().zip(&terms) {
            locate_goals(goal.with(term), &mut goal_spans)?;
        }
        let body = terms.into_iter().reduce(|left, right| Term::compound(atom!("and"), [left, right]));
        let (number, body) = (self.clauses.len() as u32 + 1, body.unwrap_or(Term::TRUE));
        self.clauses.push(Rc::new(Clause {
            number,
            kind,
            head,
            body,
            variables,
            span: Some(span),
            goal_spans,
            marks: Default::default(),
        }));
        Ok(())
    }

    /// The facts stand where the statement does. Errors in a file are shown in that file.
    fn facts_from(&mut self, statement: &Statement<'_>) -> Result<(), Diagnostic> {
        let [first, rest @ ..] = statement.arguments else { return Err(misuse(statement)) };
        let argument = first.value;
        let Term::Atom(name) = argument.term else {
            return Err(Diagnostic::error(
                "`facts_from` needs a file name or a text, in quotes",
                argument.span(),
            ));
        };
        let inline = match first.keyword.map(Atom::name) {
            Some("text") if rest.is_empty() => true,
            None | Some("path") => false,
            Some(_) => return Err(misuse(statement)),
        };
        let mut options = Options::new(Notation::Rules);
        for option in rest {
            let keyword = option.keyword.ok_or_else(|| misuse(statement))?;
            options.set(keyword.name(), option.value.term, option.value.span())?;
        }
        let request =
            TableRequest { file_name: name.name(), options, module: Atom::USER, span: argument.span() };
        let source =
            if inline { Source::new("", name.name()) } else { request.source(self.sources, self.files)? };
        let file = FileId::Source((self.sources.len() + self.documents.len()) as u32);
        if !inline && request.names_table() {
            return self.add_table(&request, source, file);
        }
        if !rest.is_empty() {
            return Err(Diagnostic::error(
                format!("`{name}` does not end in .csv, .tsv or .json"),
                request.span,
            )
            .with_help("only a table has options; give format='csv' if it is one"));
        }
        let added = self.add_document(Document::new(&source.text, file), statement.span);
        if !inline {
            self.documents.push(source);
            return added;
        }
        let Err(error) = added else { return Ok(()) };
        let line = source.position(error.span.unwrap_or_default().start).line;
        let message = format!("in line {line} of this text: {}", error.message);
        Err(Diagnostic { message, span: Some(argument.span()), fix: None, ..error })
    }

    fn add_table(
        &mut self,
        request: &TableRequest<'_>,
        mut source: Source,
        file: FileId,
    ) -> Result<(), Diagnostic> {
        (self.observe)(request.reading(&source));
        let name_of = |file| {
            let FileId::Source(index) = file else { return None };
            Some(self.sources.iter().chain(&self.documents).nth(index as usize)?.name.as_str())
        };
        let rows = self.tables.load(request, &mut source, file, name_of);
        self.documents.push(source);
        let Ok(rows) = rows.map_err(|problems| self.errors.extend(problems)) else { return Ok(()) };
        let head = Term::compound(rows.key.name, (0..rows.key.arity).map(Term::Var));
        check_head(&head, ClauseKind::Fact, request.span)
            .map_err(|error| error.with_help(request.renaming()))?;
        self.warnings.extend(rows.warnings);
        for row in rows.clauses {
            self.clauses.push(Rc::new(Clause { number: self.clauses.len() as u32 + 1, ..row }));
        }
        Ok(())
    }

    fn add_document(&mut self, mut document: Document<'_>, span: Span) -> Result<(), Diagnostic> {
        while let Some((term, place)) = document.next().transpose()? {
            check_head(&term, ClauseKind::Fact, place)?;
            let mut terms = [term];
            let variables = document.variable_table().localise(&mut terms);
            let [head] = terms;
            self.clauses.push(Rc::new(Clause {
                number: self.clauses.len() as u32 + 1,
                kind: ClauseKind::Fact,
                head,
                body: Term::TRUE,
                variables,
                span: Some(span),
                goal_spans: Vec::new(),
                marks: Default::default(),
            }));
        }
        Ok(())
    }
}

fn misuse(statement: &Statement<'_>) -> Diagnostic {
    let name = statement.name.name();
    if let Some((_, form)) = STATEMENTS.iter().find(|(known, _)| *known == name) {
        return Diagnostic::error(format!("`{name}` does not take these arguments"), statement.span)
            .with_help(format!("write {form}"));
    }
    let span = Span { end: statement.span.start + name.len() as u32, ..statement.span };
    let error = Diagnostic::error(format!("`{name}` is not a statement"), span);
    match closest(&name.to_lowercase(), STATEMENTS.map(|(known, _)| known)) {
        Some(known) => error.with_help(format!("did you mean `{known}`?")).with_fix(span, known),
        None if matches!(name, "print" | "exec" | "eval" | "exit" | "input" | "open" | "main") => {
            Diagnostic::error(format!("Python's `{name}` is not supported here"), span)
                .with_help("a program is read, not run as Python; query(Goal) prints answers")
        }
        None => error.with_help(format!(
            "to state it, write fact({name}(...)); the other statements are implied_by, implies, query, \
             contradiction and facts_from"
        )),
    }
}

fn check_conclusions(conclusions: Located<'_>) -> Result<(), Diagnostic> {
    let mut pending: SmallVec<[Located<'_>; 4]> = smallvec![conclusions];
    let mut count = 0;
    while let Some(head) = pending.pop() {
        match head.term.parts() {
            Some(("and" | ".", [_, _])) => pending.extend(head.arguments().rev()),
            Some(("[]", [])) => {}
            _ => {
                count += 1;
                check_head(head.term, ClauseKind::Forward, head.span())?;
            }
        }
    }
    if count == 0 {
        Err(Diagnostic::error("this rule concludes nothing", conclusions.span()))
    } else {
        Ok(())
    }
}

fn check_head(head: &Term, kind: ClauseKind, span: Span) -> Result<(), Diagnostic> {
    let refuse = |message: String, help: &str| Err(Diagnostic::error(message, span).with_help(help));
    let Some((name, arguments)) = head.callable() else {
        let found = if head.is_var() { "a variable".to_owned() } else { show(head) };
        return refuse(
            format!("a head must be an atom or a compound, not {found}"),
            "for example likes(X, 'tea')",
        );
    };
    let indicator = || format!("`{name}/{}`", arguments.len());
    match (name.name(), arguments.len()) {
        (".", 2) | ("[]", 0) if kind == ClauseKind::Fact => {
            refuse("a list cannot be a fact".into(), "write fact(A, B, ...), or fact(*items)")
        }
        ("." | "and", 2) | ("[]", 0) if kind == ClauseKind::Backward => refuse(
            "a backward rule has exactly one head".into(),
            "the head comes first in implied_by(Head, Body), and last in implies(Body, Head)",
        ),
        ("false" | "fail", 0) if kind == ClauseKind::Forward => {
            refuse(format!("a rule cannot conclude `{name}`"), "write contradiction(Goal, ...)")
        }
        ("true", 0) if kind == ClauseKind::Forward => {
            refuse("a rule cannot conclude `true`".into(), "write query(Goal, ...)")
        }
        ("step", 4) | ("clause" | "in_module", 2) => {
            refuse(format!("{} is reserved for proofs", indicator()), "give the predicate another name")
        }
        (_, arity) if is_reserved(name, arity as u32) => refuse(
            format!("{} is built in, so a program cannot define it", indicator()),
            "give the predicate another name",
        ),
        _ => Ok(()),
    }
}

/// Adds each goal of a body, other than its conjunctions, with its place.
fn locate_goals(body: Located<'_>, found: &mut Vec<(Term, Span)>) -> Result<(), Diagnostic> {
    let mut pending: SmallVec<[Located<'_>; 8]> = smallvec![body];
    while let Some(goal) = pending.pop() {
        match goal.term.parts() {
            Some(("and" | ".", [_, _]) | ("[]", [])) => {}
            None if !goal.term.is_var() => {
                return Err(Diagnostic::error(format!("{} is not a goal", show(goal.term)), goal.span())
                    .with_help("a goal is an atom or a compound, such as likes(X, 'tea')"));
            }
            _ => found.push((goal.term.clone(), goal.span())),
        }
        let (inner, first) = (inner_goals(goal.term), pending.len());
        pending.extend(goal.arguments().take(inner.end).skip(inner.start));
        pending[first..].reverse();
    }
    Ok(())
}
