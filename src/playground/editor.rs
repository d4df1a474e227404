//! Diagnostics, completion, hover help and definitions for an editor.

use std::rc::Rc;

use indexmap::IndexMap;
use kernel::program::{Clause, ClauseKind, PredicateKey, Theory};
use kernel::syntax::Span;
use kernel::term::{Atom, Term};
use kernel::{Notation, library};
use serde::{Deserialize, Serialize};

use super::workspace::read_question;
use super::{Place, Problem, Started, Workspace};
use crate::explain::words::show_with_names;
use crate::explain::{called, conclusions};
use crate::session::{Limits, Loaded};

const STATEMENTS: [(&str, &str, &str); 6] = [
    ("fact", "fact(Term, ...)", "States each term as a fact."),
    ("implied_by", "implied_by(Head, Body)", "A backward rule: Head holds if Body does. Used on demand."),
    ("implies", "implies(Body, Head)", "A forward rule: concludes Head whenever Body holds."),
    ("query", "query(Goal, ...)", "Reports each instance of the goals that holds."),
    ("contradiction", "contradiction(Goal, ...)", "Concludes 'false' and stops if the goals hold."),
    (
        "facts_from",
        "facts_from(Path)",
        "Takes each row of a CSV, TSV or JSON table, or each term of a document, as a fact.",
    ),
];
const SYMBOLS: &str = "+-*/\\^<>=~:?@#&$";
const MAX_COMPLETIONS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum CompletionKind {
    Predicate,
    Library,
    Statement,
    Variable,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// How it is called: `append(?Front, ?Back, ?Whole)`.
    pub detail: String,
    pub summary: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Completions {
    /// Where the text that an option replaces begins.
    pub from: usize,
    pub options: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Hover {
    pub from: usize,
    pub to: usize,
    pub entries: Vec<Help>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Help {
    pub signature: String,
    pub summary: String,
}

/// An offset in UTF-16 units, in the main file unless another is named.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Cursor {
    #[serde(default)]
    pub file: Option<String>,
    pub offset: usize,
}

impl From<usize> for Cursor {
    fn from(offset: usize) -> Cursor {
        Cursor { file: None, offset }
    }
}

/// Remembers the last program that loaded, since text being typed seldom does.
#[derive(Default)]
pub struct Editor {
    loaded: Option<(Workspace, Loaded)>,
    /// And the last that did not, since a hook that loops takes seconds to refuse.
    refused: Option<(Workspace, Limits, Vec<Problem>)>,
}

impl Editor {
    pub(super) fn load(&mut self, workspace: &Workspace, limits: Limits) -> Started<Loaded> {
        if let Some((known, loaded)) = &self.loaded
            && known == workspace
        {
            return Ok(loaded.clone());
        }
        if let Some((known, known_limits, problems)) = &self.refused
            && (known, *known_limits) == (workspace, limits)
        {
            return Err(problems.clone());
        }
        let loaded = workspace.load(limits).inspect_err(|problems| {
            self.refused = Some((workspace.clone(), limits, problems.clone()));
        })?;
        self.loaded = Some((workspace.clone(), loaded.clone()));
        Ok(loaded)
    }

    /// The errors and warnings of the program and, if it loads, of the goal.
    pub fn diagnose(&mut self, workspace: &Workspace, goal: &str) -> Vec<Problem> {
        let loaded = match self.load(workspace, Limits::default()) {
            Ok(loaded) => loaded,
            Err(problems) => return problems,
        };
        let of_goal = match read_question(&loaded, goal) {
            Ok(question) => Problem::list(&question.warnings()),
            Err(errors) => errors,
        };
        [Problem::list(&*loaded.warnings), of_goal].concat()
    }

    /// The names that may stand at the cursor.
    pub fn complete(&mut self, workspace: &Workspace, cursor: impl Into<Cursor>) -> Completions {
        let Cursor { file, offset } = cursor.into();
        let text = workspace.text_of(file.as_deref());
        let end = byte_offset(text, offset);
        let start = text[..end].trim_end_matches(is_name_character).len();
        let typed = &text[start..end];
        let options = if is_variable(typed) {
            nearby_variables(text, start)
        } else {
            let first = typed.chars().next();
            let fits = |name: &str| {
                name.starts_with(|initial: char| {
                    initial.is_lowercase() && first.is_none_or(|it| it == initial)
                })
            };
            self.known(workspace, fits).into_iter().map(|(_, completion)| completion).collect()
        };
        Completions { from: utf16_length(&text[..start]), options }
    }

    pub fn hover(&mut self, workspace: &Workspace, cursor: impl Into<Cursor>) -> Option<Hover> {
        let word = Word::at(workspace, cursor.into())?;
        let known = self.known(workspace, |name| name == word.name);
        let exact = known.iter().any(|(arity, _)| *arity == word.arity);
        let entries: Vec<Help> = known
            .into_iter()
            .filter(|(arity, _)| *arity == word.arity || (!exact && word.arity > 0))
            .map(|(_, completion)| Help { signature: completion.detail, summary: completion.summary })
            .collect();
        (!entries.is_empty()).then_some(Hover { from: word.from, to: word.to, entries })
    }

    pub fn definition(&mut self, workspace: &Workspace, cursor: impl Into<Cursor>) -> Option<Place> {
        let word = Word::at(workspace, cursor.into())?;
        let theory = self.load(workspace, Limits::default()).ok()?.theory;
        let (_, (clause, _)) = definitions(&theory)
            .into_iter()
            .filter(|((name, _), _)| name.name() == word.name)
            .min_by_key(|((_, arity), _)| *arity != word.arity)?;
        let span = clause.span?;
        Some(Place::new(span.file.among(&theory.sources)?, span))
    }

    /// The statements, predicates and library entries with a wanted name, and their arities.
    fn known(&mut self, workspace: &Workspace, wanted: impl Fn(&str) -> bool) -> Vec<(u32, Completion)> {
        let stale = self.loaded.as_ref().filter(|(known, _)| known.notation == workspace.notation);
        let stale = stale.map(|(_, loaded)| loaded.clone());
        let theory = self.load(workspace, Limits::default()).ok().or(stale).map(|loaded| loaded.theory);
        let rules = workspace.notation == Notation::Rules;
        let mut found: IndexMap<(&str, u32), Completion> = IndexMap::new();
        let mut add = |name: &'static str, arity, kind, describe: &dyn Fn() -> (String, String)| {
            if wanted(name) && found.len() < MAX_COMPLETIONS {
                found.entry((name, arity)).or_insert_with(|| {
                    let (detail, summary) = describe();
                    Completion { label: name.to_owned(), kind, detail, summary }
                });
            }
        };
        for (name, signature, summary) in STATEMENTS.into_iter().filter(|_| rules) {
            add(name, u32::MAX, CompletionKind::Statement, &|| (signature.to_owned(), summary.to_owned()));
        }
        if let Some(theory) = &theory {
            for ((name, arity), (clause, head)) in definitions(theory) {
                add(name.name(), arity, CompletionKind::Predicate, &|| describe(theory, &clause, &head));
            }
        }
        // The rule language's primitives come before, and so hide, Prolog's of the same name.
        for primitives in [true, false].into_iter().skip(usize::from(!rules)) {
            for entry in library::entries() {
                if entry.is_documented() && (entry.module == Atom::RULES) == primitives {
                    let describe = || (entry.template.to_owned(), entry.summary.clone());
                    add(entry.name.name(), entry.arity(), CompletionKind::Library, &describe);
                }
            }
        }
        found.into_iter().map(|((_, arity), completion)| (arity, completion)).collect()
    }
}

/// The first clause that defines each predicate, and its head for that predicate.
fn definitions(theory: &Theory) -> IndexMap<(Atom, u32), (Rc<Clause>, Term)> {
    let mut first = IndexMap::new();
    for clause in &theory.clauses {
        for head in conclusions(theory, clause) {
            if let Some((PredicateKey { name, arity, .. }, head)) = called(theory, &head) {
                first.entry((name, arity)).or_insert_with(|| (clause.clone(), head));
            }
        }
    }
    first
}

/// A head as written, and the comment above its clause.
fn describe(theory: &Theory, clause: &Clause, head: &Term) -> (String, String) {
    let signature = show_with_names(theory, head, &clause.variables);
    let comment = clause.span.map(|span| comment_above(theory, span)).unwrap_or_default();
    let fallback = match clause.kind {
        ClauseKind::Forward => "Concluded by a forward rule of this program.",
        _ => "Defined in this program.",
    };
    (signature, if comment.is_empty() { fallback.to_owned() } else { comment })
}

fn comment_above(theory: &Theory, span: Span) -> String {
    let marker = if theory.notation == Notation::Rules { '#' } else { '%' };
    let text = span.file.among(&theory.sources).map_or("", |source| &source.text);
    let before = &text[..text.floor_char_boundary(span.start as usize)];
    let mut lines: Vec<&str> = before
        .rsplit('\n')
        .skip(1)
        .map_while(|line| line.trim().strip_prefix(marker))
        .map(|line| line.trim_start_matches([marker, '!']).trim())
        .take(12)
        .collect();
    lines.reverse();
    lines.join(" ")
}

fn utf16_length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
}

/// The byte offset of a UTF-16 offset, or the end of the text.
fn byte_offset(text: &str, utf16: usize) -> usize {
    let mut passed = 0;
    let reached = |(_, character): &(usize, char)| {
        passed += character.len_utf16();
        passed > utf16
    };
    text.char_indices().find(reached).map_or(text.len(), |(offset, _)| offset)
}

fn is_name_character(character: char) -> bool {
    unicode_ident::is_xid_continue(character)
}

fn is_variable(word: &str) -> bool {
    word.starts_with(|initial: char| initial.is_uppercase() || initial == '_')
}

/// The variables of the paragraph around `start`, but for the one being typed there.
fn nearby_variables(text: &str, start: usize) -> Vec<Completion> {
    let before = text[..start].rsplit("\n\n").next().unwrap_or_default();
    let after = text[start..].trim_start_matches(is_name_character).split("\n\n").next().unwrap_or_default();
    let mut names: Vec<&str> = (before.lines().chain(after.lines()))
        .filter_map(|line| line.split(['%', '#']).next())
        .flat_map(|code| code.split(|character| !is_name_character(character)))
        .filter(|word| is_variable(word) && *word != "_")
        .take(MAX_COMPLETIONS)
        .collect();
    names.sort_unstable();
    names.dedup();
    let complete = |name: &str| Completion {
        label: name.to_owned(),
        kind: CompletionKind::Variable,
        detail: String::new(),
        summary: String::new(),
    };
    names.into_iter().map(complete).collect()
}

/// A name or operator in the text, and how many arguments it is written with.
struct Word<'a> {
    name: &'a str,
    arity: u32,
    from: usize,
    to: usize,
}

impl Word<'_> {
    fn at(workspace: &Workspace, Cursor { file, offset }: Cursor) -> Option<Word<'_>> {
        let text = workspace.text_of(file.as_deref());
        let middle = byte_offset(text, offset);
        let around = |belongs: fn(char) -> bool| {
            let start = text[..middle].trim_end_matches(belongs).len();
            let end = text.len() - text[middle..].trim_start_matches(belongs).len();
            (start < end).then_some((start, end))
        };
        let prolog = workspace.notation == Notation::Prolog;
        let named = around(is_name_character);
        let (start, end) = named.or_else(|| around(|it| SYMBOLS.contains(it)).filter(|_| prolog))?;
        let name = match &text[start..end] {
            spelt @ ("is_" | "not_" | "and_" | "or_") if !prolog => spelt.trim_end_matches('_'),
            name => name,
        };
        let operator = named.is_none() || matches!(name, "is" | "in" | "ins");
        let arity = argument_count(&text[end..]).unwrap_or(if operator { 2 } else { 0 });
        let from = utf16_length(&text[..start]);
        Some(Word { name, arity, from, to: from + utf16_length(&text[start..end]) })
    }
}

fn argument_count(after_name: &str) -> Option<u32> {
    let (mut count, mut depth, mut quote) = (1, 0, None);
    for character in after_name.strip_prefix('(')?.chars() {
        match (character, quote) {
            (_, Some(open)) => quote = (character != open).then_some(open),
            ('\'' | '"', _) => quote = Some(character),
            ('(' | '[' | '{', _) => depth += 1,
            (')' | ']' | '}', _) if depth == 0 => break,
            (')' | ']' | '}', _) => depth -= 1,
            (',', _) if depth == 0 => count += 1,
            _ => {}
        }
    }
    Some(count)
}
