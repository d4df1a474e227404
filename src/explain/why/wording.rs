//! Goals as the reader of a policy sees them: rows by their columns, tests with their signs, and sums as sentences.

use kernel::Notation;
use kernel::data::Column;
use kernel::program::{Theory, is_library_module};
use kernel::syntax::{Span, Variable};
use kernel::term::{Rewrite, Term};

use crate::explain::called;
use crate::explain::words::{BRIEF, Speaker, iso_text, series, with_places};

const LONGEST_CELL: usize = 80;

fn columns<'t>(theory: &'t Theory, goal: &Term) -> Option<&'t [Column]> {
    let (name, arguments) = goal.callable()?;
    theory.tables.columns(name, arguments.len())
}

pub fn is_row(theory: &Theory, goal: &Term) -> bool {
    columns(theory, goal).is_some()
}

/// A goal without its module, if it calls the library. A program may have an `lt/2` of its own.
fn library_goal(theory: &Theory, goal: &Term) -> Option<Term> {
    called(theory, goal).filter(|(key, _)| is_library_module(key.module)).map(|(_, bare)| bare)
}

/// `2026-03-09`, in a program that reads a table.
fn date_text(theory: &Theory, term: &Term) -> Option<String> {
    if theory.tables.is_empty() { None } else { iso_text(term) }
}

/// An amount has at least the decimal places with which its column is written.
fn cell_text(speaker: &mut Speaker, column: &Column, cell: &Term) -> String {
    let text = date_text(speaker.theory, cell).unwrap_or_else(|| speaker.text(cell, LONGEST_CELL));
    let is_amount = matches!(cell, Term::Int(_) | Term::Ratio(_)) && !text.contains('r');
    if column.places == 0 || !is_amount || text.ends_with("...") {
        return text;
    }
    with_places(&text, column.places)
}

/// `claim(id=c1, amount=16.10)`, without the columns that are left open.
fn row_text(speaker: &mut Speaker, goal: &Term, is_shown: impl Fn(&Term) -> bool) -> Option<String> {
    let (columns, (name, cells)) = (columns(speaker.theory, goal)?, goal.callable()?);
    let mut named = Vec::new();
    for (column, cell) in columns.iter().zip(cells).filter(|(_, cell)| is_shown(cell)) {
        let text = cell_text(speaker, column, cell);
        named.extend((text != "_").then(|| format!("{}={text}", column.name)));
    }
    let name = match speaker.theory.notation {
        Notation::Rules => name.to_string(),
        _ => speaker.brief(&Term::Atom(name)),
    };
    (!named.is_empty()).then(|| format!("{name}({})", named.join(", ")))
}

/// A term, with the dates and rows in it as a reader knows them.
fn term_text(speaker: &mut Speaker, term: &Term) -> String {
    if speaker.theory.tables.is_empty() || term.size() as usize > BRIEF {
        return speaker.brief(term);
    }
    let readable = term.rewrite(|part| {
        let text = date_text(speaker.theory, part).or_else(|| row_text(speaker, part, |_| true));
        text.map_or(Rewrite::Descend, |text| Rewrite::Replace(speaker.verbatim(text)))
    });
    speaker.brief(&readable)
}

/// `168 > 25`. The rule language also has names for its signs, and a test that is written with one keeps it.
fn test_text(speaker: &mut Speaker, goal: &Term, span: Option<Span>) -> Option<String> {
    let theory = speaker.theory;
    let bare = library_goal(theory, goal)?;
    let (name, [left, right]) = bare.parts()? else { return None };
    let is_simple = |side: &Term| side.args().is_empty() || date_text(theory, side).is_some();
    let is_signed = || {
        let written = span.and_then(|span| {
            span.file.among(&theory.sources)?.text.get(span.start as usize..span.end as usize)
        });
        written.is_some_and(|written| !written.contains(&format!("{name}(")))
    };
    let sign = match name {
        "<" | ">" | "=<" | ">=" | "=:=" | "=\\=" => name,
        "==" | "\\==" | "\\=" | "@<" | "@>" | "@=<" | "@>=" if is_simple(left) && is_simple(right) => name,
        "lt" if is_signed() => "<",
        "le" if is_signed() => "<=",
        "gt" if is_signed() => ">",
        "ge" if is_signed() => ">=",
        "identical" if !theory.tables.is_empty() => "=",
        "not_identical" if !theory.tables.is_empty() => "≠",
        _ => return None,
    };
    let mut side = |side: &Term| match theory.notation {
        Notation::Rules if !is_simple(side) && sign.starts_with(['<', '>']) => speaker.expression(side),
        _ => term_text(speaker, side),
    };
    Some(format!("{} {sign} {}", side(left), side(right)))
}

/// A goal on a line of its own. `span` is where it is written.
pub fn goal_text(speaker: &mut Speaker, goal: &Term, span: Option<Span>) -> String {
    speaker.blank_singletons(goal);
    // A variable says something of a row only if it is in another column too.
    let is_shown = |cell: &Term| !cell.is_var() || goal.args().iter().filter(|it| *it == cell).count() > 1;
    row_text(speaker, goal, is_shown)
        .or_else(|| test_text(speaker, goal, span))
        .unwrap_or_else(|| term_text(speaker, goal))
}

/// `The sum of A over claim(bob, A) is 71`, and the like for a count and an extreme.
pub fn total_text(speaker: &mut Speaker, goal: &Term, span: Option<Span>) -> Option<String> {
    let theory = speaker.theory;
    let bare = library_goal(theory, goal).filter(|bare| bare.size() as usize <= BRIEF)?;
    let ("aggregate_all", [summary, generator, result]) = bare.parts()? else { return None };
    speaker.blank_singletons(&bare);
    let (opening, item) = match summary.parts()? {
        ("count", []) => ("The number of cases of".to_owned(), None),
        ("sum", [item]) => (format!("The sum of {} over", speaker.brief(item)), Some(item)),
        ("max", [item]) => (format!("The greatest {} of", speaker.brief(item)), Some(item)),
        ("min", [item]) => (format!("The least {} of", speaker.brief(item)), Some(item)),
        _ => return None,
    };
    let goals = theory.conjuncts(generator);
    let cases = goals.iter().map(|goal| match called(theory, goal) {
        Some(_) => test_text(speaker, goal, span).unwrap_or_else(|| term_text(speaker, goal)),
        None => format!("({})", term_text(speaker, goal)),
    });
    let cases = cases.collect::<Vec<_>>().join(" and ");
    let column = goals
        .iter()
        .find_map(|goal| columns(theory, goal)?.get(goal.args().iter().position(|cell| Some(cell) == item)?));
    let result = match column {
        Some(column) => cell_text(speaker, column, result),
        None => term_text(speaker, result),
    };
    (!cases.is_empty()).then(|| format!("{opening} {cases} is {result}"))
}

/// ` (the test is Amount > Limit)`, for a comparison that its values alone do not explain.
pub fn gloss(theory: &Theory, written: &Term, variables: &[Variable]) -> String {
    let has_name = |number: &u32| variables.get(*number as usize).is_some_and(|it| it.name.name().len() > 2);
    let says_more = theory.notation == Notation::Rules || written.variables().iter().any(has_name);
    let mut speaker = Speaker::new(theory);
    speaker.borrow_names(written, variables, written);
    match (written.parts(), speaker.relation(written)) {
        (Some(("is", _)), Some(relation)) if says_more => format!(" (the calculation is {relation})"),
        (_, Some(relation)) if says_more => format!(" (the test is {relation})"),
        (Some((name, [left, right])), None) if says_more && written.size() == 3 => {
            let sign = match name {
                "==" | "identical" => "=",
                "\\==" | "\\=" | "not_identical" | "not_unify" => "≠",
                "@<" | "@>" | "@=<" | "@>=" => name,
                _ => return String::new(),
            };
            format!(" (the test is {} {sign} {})", speaker.brief(left), speaker.brief(right))
        }
        _ => String::new(),
    }
}

/// What the fact that is written there is called.
pub fn fact_phrase(theory: &Theory, span: Option<Span>) -> &'static str {
    if span.is_some_and(|span| theory.tables.in_file(span.file).is_some()) { "a row" } else { "a fact" }
}

/// `arguments 2 and 3`, or `the column amount`. They are counted from 0.
pub fn arguments_phrase(theory: &Theory, fact: &Term, places: &[usize]) -> String {
    let plural = if places.len() > 1 { "s" } else { "" };
    match columns(theory, fact) {
        Some(columns) => {
            let names = places.iter().map(|place| columns[*place].name.to_string());
            format!("the column{plural} {}", series(names))
        }
        None => format!("argument{plural} {}", series(places.iter().map(|place| (place + 1).to_string()))),
    }
}

/// What a fact has in those places: `kind=meal`, or `meal as argument 3`.
pub fn values_phrase(theory: &Theory, fact: &Term, places: &[usize]) -> String {
    let mut speaker = Speaker::new(theory);
    series(places.iter().map(|place| match (columns(theory, fact), &fact.args()[*place]) {
        (Some(all), cell) => format!("{}={}", all[*place].name, cell_text(&mut speaker, &all[*place], cell)),
        (None, value) => format!("{} as argument {}", speaker.text(value, LONGEST_CELL), place + 1),
    }))
}
