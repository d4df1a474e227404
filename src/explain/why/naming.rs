//! Rules in the program's own words.

use kernel::program::{Clause, ClauseKind, Goal, Theory, is_library_module};
use kernel::syntax::Source;
use kernel::term::Term;
use kernel::{Notation, library};

/// The bytes of a comment that make a name.
const LONGEST_NAME: usize = 200;
/// A longer comment is an essay on the program, and not the name of one rule.
const LONGEST_COMMENT: usize = 12;
/// The lines of a rule that was commented out, above a name.
const LONGEST_OLD_RULE: usize = 100;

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
    let before = source.text.get(..span.start as usize)?;
    let above = before.trim_end_matches([' ', '\t']);
    let mut lines = comment_ending(above.strip_suffix('\n')?, before.len() - above.len(), theory.notation);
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

/// The lines of the comment with which a text ends, without their marks, if it is about a rule with this indent.
fn comment_ending(text: &str, indent: usize, notation: Notation) -> Vec<&str> {
    let mark = if notation == Notation::Prolog { '%' } else { '#' };
    let last = text.rsplit('\n').next().unwrap_or_default().trim();
    let is_block = notation == Notation::Prolog && last.ends_with("*/") && !last.starts_with(mark);
    let (mut lines, mut is_first_in_file, mut is_closed) = (Vec::new(), true, !is_block);
    let mut above = text.rsplit('\n').map(|line| line.trim_start_matches('\u{feff}'));
    while let Some(line) = above.next() {
        let words = line.trim();
        // One that is further in than the rule goes on from the rule before.
        let is_aligned = line.len() - line.trim_start().len() <= indent + 1;
        if lines.len() > LONGEST_COMMENT + LONGEST_OLD_RULE {
            return Vec::new();
        } else if is_block {
            lines.push(words.trim_matches(['/', '*', ' ']));
            if words.contains("/*") {
                (is_closed, is_first_in_file) =
                    (words.starts_with("/*") && is_aligned, above.next().is_none());
                break;
            }
        } else if words.starts_with(mark) && is_aligned {
            lines.push(words.trim_start_matches(mark).trim());
        } else {
            is_first_in_file = false;
            break;
        }
    }
    lines.reverse();
    // What stands above a rule that was commented out is the name of that rule.
    if let Some(start) = lines.iter().rposition(|line| starts_code(line)) {
        lines.drain(..start + code_length(&lines[start..], notation));
    }
    let is_header = is_first_in_file && is_header(&lines);
    if !is_closed || is_header || lines.len() > LONGEST_COMMENT { Vec::new() } else { lines }
}

fn starts_code(words: &str) -> bool {
    let first_word = words.split(' ').next().unwrap_or_default();
    let callee = first_word.split_once('(').map(|(name, _)| name).filter(|name| !name.is_empty());
    words.contains(":-")
        || words.contains("-->")
        || matches!(callee, Some("implies" | "implied_by" | "fact" | "facts_from" | "query"))
        || callee.is_some() && words.ends_with(").")
}

/// How many of these lines the clause that starts on the first one takes.
fn code_length(lines: &[&str], notation: Notation) -> usize {
    let mut open = 0;
    let last = lines.iter().position(|line| {
        open += line.matches('(').count() as isize - line.matches(')').count() as isize;
        open <= 0 && (notation == Notation::Rules || line.ends_with('.'))
    });
    last.map_or(lines.len(), |last| last + 1)
}

/// Whether the comment that opens a file is about the whole: it has paragraphs, or says whose the file is.
fn is_header(lines: &[&str]) -> bool {
    const CREDITS: [&str; 7] = ["copyright", "(c) 2", "©", "author:", "spdx-", "license:", "licence:"];
    let is_credit = |line: &&str| CREDITS.iter().any(|word| line.to_lowercase().starts_with(word));
    lines.iter().any(is_credit) || lines.split(|line| line.is_empty()).filter(|it| !it.is_empty()).count() > 1
}

/// Not a ruler, the file's own name, a header of modes, an editor's setting or a choice of picture.
fn is_prose(line: &str, source: &Source) -> bool {
    line.contains(char::is_alphanumeric)
        && line != source.base_name()
        && !line.starts_with('!')
        && !line.starts_with("view:")
        && !line.starts_with("-*-")
}

/// Whether the goal calls a helper of the library, which no program names.
pub fn is_private(theory: &Theory, goal: &Term) -> bool {
    let Goal::Predicate { key, .. } = theory.view(goal) else { return false };
    is_library_module(key.module)
        && !library::entry(key.module, key.name, key.arity).is_some_and(|entry| entry.is_documented())
}
