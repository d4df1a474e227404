//! Rules, facts and tests in the program's own words.

use kernel::data::Column;
use kernel::program::{Clause, ClauseKind, Goal, Theory, is_library_module};
use kernel::syntax::{Source, Span, Variable};
use kernel::term::Term;
use kernel::{Notation, library};

use crate::explain::words::{Speaker, series};

/// The bytes of a comment that make a name.
const LONGEST_NAME: usize = 200;
/// A longer comment is an essay on the program, and not the name of one rule.
const LONGEST_COMMENT: usize = 12;
const LONGEST_CELL: usize = 80;

/// `the rule "Policy 4.1: at most 500"`, or `the rule on line 4`.
pub fn clause_phrase(theory: &Theory, clause: &Clause) -> String {
    let noun = if clause.kind == ClauseKind::Fact { "fact" } else { "rule" };
    let line = clause.span.and_then(|span| Some(span.file.among(&theory.sources)?.position(span.start).line));
    match (rule_name(theory, clause), line) {
        (Some(name), _) => format!("the {noun} \"{name}\""),
        (None, Some(line)) => format!("the {noun} on line {line}"),
        (None, None) if clause.span.is_some() => format!("a {noun} that the program was given"),
        (None, None) => format!("a {noun} of the library"),
    }
}

pub fn capitalised(phrase: &str) -> String {
    let mut characters = phrase.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// The comment directly above a rule, as one line.
pub fn rule_name(theory: &Theory, clause: &Clause) -> Option<String> {
    let span = clause.span.filter(|_| clause.kind != ClauseKind::Fact)?;
    let source = span.file.among(&theory.sources)?;
    let before = source.text.get(..span.start as usize)?.trim_end_matches([' ', '\t']);
    let mut lines = comment_ending(before.strip_suffix('\n')?, theory.notation);
    lines.retain(|line| is_prose(line, source));
    let mut name = lines.iter().flat_map(|line| line.split_whitespace()).collect::<Vec<_>>().join(" ");
    name.retain(|character| !character.is_control());
    name.truncate(name.trim_end_matches(['.', ':']).len());
    if name.len() > LONGEST_NAME {
        name.truncate(name.floor_char_boundary(LONGEST_NAME));
        name.truncate(name.rfind(' ').unwrap_or(name.len()));
        name += "...";
    }
    Some(name).filter(|name| !name.is_empty())
}

/// The lines of the comment with which a text ends, without their marks.
fn comment_ending(text: &str, notation: Notation) -> Vec<&str> {
    let mark = if notation == Notation::Prolog { '%' } else { '#' };
    let is_block = notation == Notation::Prolog && text.trim_end_matches([' ', '\t', '\r']).ends_with("*/");
    let mut lines = Vec::new();
    for line in text.rsplit('\n').take(LONGEST_COMMENT + 1) {
        let line = line.trim_start_matches('\u{feff}').trim();
        if is_block && !(lines.is_empty() && line.starts_with(mark)) {
            lines.insert(0, line.trim_matches(['/', '*', ' ']));
            if line.contains("/*") {
                return if line.starts_with("/*") { lines } else { Vec::new() };
            }
            continue;
        }
        match line.strip_prefix(mark).map(|rest| rest.trim_start_matches(mark).trim()) {
            // What stands above a rule that was commented out is the name of that rule.
            Some(words) if is_code(words) => break,
            Some(words) => lines.insert(0, words),
            None => break,
        }
    }
    if is_block || lines.len() > LONGEST_COMMENT { Vec::new() } else { lines }
}

fn is_code(words: &str) -> bool {
    let first_word = words.split(' ').next().unwrap_or_default();
    words.contains(":-")
        || words.starts_with("implie") && first_word.contains('(')
        || first_word.contains('(') && !first_word.starts_with('(') && words.ends_with(").")
}

/// Not a ruler, the file's own name, a header of modes or a choice of picture.
fn is_prose(line: &str, source: &Source) -> bool {
    line.contains(char::is_alphanumeric)
        && line != source.base_name()
        && !line.starts_with('!')
        && !line.starts_with("view:")
}

/// Whether the goal calls a helper of the library, which no program names.
pub fn is_private(theory: &Theory, goal: &Term) -> bool {
    let Goal::Predicate { key, .. } = theory.view(goal) else { return false };
    is_library_module(key.module)
        && !library::entry(key.module, key.name, key.arity).is_some_and(|entry| entry.is_documented())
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
                _ => return String::new(),
            };
            format!(" (the test is {} {sign} {})", speaker.brief(left), speaker.brief(right))
        }
        _ => String::new(),
    }
}

fn columns<'t>(theory: &'t Theory, goal: &Term) -> Option<&'t [Column]> {
    let (name, arguments) = goal.callable()?;
    theory.tables.columns(name, arguments.len())
}

/// A goal as a reader sees it. A row has the names of its columns, without those that are left open.
pub fn goal_text(speaker: &mut Speaker, goal: &Term) -> String {
    speaker.blank_singletons(goal);
    let (Some(columns), Some((name, cells))) = (columns(speaker.theory, goal), goal.callable()) else {
        return speaker.brief(goal);
    };
    let texts: Vec<String> = cells.iter().map(|cell| speaker.text(cell, LONGEST_CELL)).collect();
    let given = columns.iter().zip(texts).filter(|(_, text)| text != "_");
    let named: Vec<String> = given.map(|(column, text)| format!("{}={text}", column.name)).collect();
    if named.is_empty() {
        return speaker.brief(goal);
    }
    format!("{}({})", speaker.brief(&Term::Atom(name)), named.join(", "))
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
            format!(
                "the column{plural} {}",
                series(places.iter().map(|place| columns[*place].name.to_string()))
            )
        }
        None => format!("argument{plural} {}", series(places.iter().map(|place| (place + 1).to_string()))),
    }
}
