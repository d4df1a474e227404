//! Syntax errors, named by their likely cause.

use super::expression::{COMPARISON, binary};
use super::lexer::{Kind, Lexer, Token};
use super::show;
use crate::arithmetic::ArithmeticError;
use crate::syntax::{Diagnostic, Span};

const SINGLE_QUOTES: [char; 6] = ['‘', '’', '‚', '′', '´', '`'];
const DOUBLE_QUOTES: [char; 6] = ['“', '”', '„', '″', '«', '»'];

pub(super) fn closer(bracket: Token) -> u8 {
    match bracket.kind {
        Kind::Open(b'[') => b']',
        Kind::Open(b'{') => b'}',
        _ => b')',
    }
}

pub(super) fn is_statement_keyword(word: &str) -> bool {
    const KEYWORDS: &str = "assert async break class continue def del elif else except finally for global if \
                            import nonlocal raise return try while with yield";
    word.len() <= 8 && word != "fact" && KEYWORDS.split(' ').any(|keyword| keyword == word)
}

pub(super) fn unsupported(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} is not supported here"), span).with_help(
        "a program is read, not run as Python: it holds facts, rules, queries, assignments and `for` loops",
    )
}

pub(super) fn python_constant(name: &str, span: Span) -> Diagnostic {
    let atom = format!("'{}'", name.to_lowercase());
    unsupported(&format!("Python's `{name}`"), span)
        .with_help(format!("use the atom {atom}"))
        .with_fix(span, atom)
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error("this term is nested too deep", span).with_help("the limit is 2,000,000 levels")
}

pub(super) fn unclosed(lexer: &Lexer<'_>, bracket: Token) -> Diagnostic {
    Diagnostic::error(format!("this `{}` is never closed", lexer.slice(bracket)), lexer.span(bracket))
        .with_help(format!("a `{}` is missing", char::from(closer(bracket))))
}

pub(super) fn unexpected(lexer: &Lexer<'_>, token: Token, expected: &str) -> Diagnostic {
    let (text, span) = (lexer.slice(token), lexer.span(token));
    let found = match token.kind {
        _ if token.kind == Kind::Stray || text == "`" => return stray(lexer, token),
        Kind::UnclosedText => {
            let help = if text.contains(SINGLE_QUOTES) || text.contains(DOUBLE_QUOTES) {
                "a curly quote does not close a straight one"
            } else {
                "end it with the quote that it starts with"
            };
            return Diagnostic::error("this quoted text is never closed", span).with_help(help);
        }
        Kind::End => "the end of the text".to_owned(),
        Kind::Newline => "the end of the line".to_owned(),
        _ if text.len() > 40 => format!("`{}...`", &text[..text.floor_char_boundary(40)]),
        _ => format!("`{text}`"),
    };
    Diagnostic::error(format!("expected {expected}, found {found}"), span)
}

/// A character that word processors put in place of a plain one, or any other that has no meaning.
fn stray(lexer: &Lexer<'_>, token: Token) -> Diagnostic {
    let span = lexer.span(token);
    let character = lexer.slice(token).chars().next().unwrap_or_default();
    let code = format!("U+{:04X}", u32::from(character));
    for (curly, straight) in [(SINGLE_QUOTES, '\''), (DOUBLE_QUOTES, '"')] {
        if curly.contains(&character) {
            let line = lexer.text[token.end..].lines().next().unwrap_or_default();
            let partner = line.char_indices().find(|(_, next)| curly.contains(next) || *next == straight);
            let (end, replacement) =
                partner.map_or((token.end, straight.to_string()), |(offset, partner)| {
                    (
                        token.end + offset + partner.len_utf8(),
                        format!("{straight}{}{straight}", &line[..offset]),
                    )
                });
            return Diagnostic::error(format!("{character} is a typographic quote"), span)
                .with_help(format!("text goes between straight quotes: {straight}"))
                .with_fix(lexer.range(token.start, end), replacement);
        }
    }
    let (what, plain) = match character {
        '\u{a0}' | '\u{202f}' | '\u{2007}' => ("a no-break space", " "),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' => ("an invisible character", ""),
        _ if character.is_whitespace() => ("an unusual space", " "),
        '−' | '–' | '—' => ("a typographic dash", "-"),
        '…' => ("a typographic ellipsis", "..."),
        '×' => ("a multiplication sign", "*"),
        '≤' => ("a mathematical sign", "<="),
        '≥' => ("a mathematical sign", ">="),
        _ => {
            let shown = if character.is_control() { code } else { format!("{character} ({code})") };
            return Diagnostic::error(format!("the character {shown} can only stand inside quotes"), span);
        }
    };
    let help = match plain {
        "" => "remove it".to_owned(),
        " " => "replace it with an ordinary space".to_owned(),
        _ => format!("replace it with `{plain}`"),
    };
    Diagnostic::error(format!("this is {what} ({code})"), span).with_help(help).with_fix(span, plain)
}

/// An unexpected token in a program, where it may be Python or Prolog that the language lacks.
pub(super) fn in_program(
    lexer: &Lexer<'_>,
    previous: Token,
    token: Token,
    open: Option<Token>,
    expected: &str,
) -> Diagnostic {
    let (text, span) = (lexer.slice(token), lexer.span(token));
    let python = |what: &str| unsupported(what, span);
    let plain = || unexpected(lexer, token, expected);
    let wants_term = expected == "a term";
    let next_statement = token.kind == Kind::Name && lexer.starts_line(token);
    if let Some(bracket) = open.filter(|_| token.kind == Kind::End || next_statement) {
        return unclosed(lexer, bracket);
    }
    match (lexer.slice(previous), text) {
        ("lambda" | "await", _) => {
            unsupported(&format!("Python's `{}`", lexer.slice(previous)), lexer.span(previous))
        }
        ("not", _) => {
            unsupported("Python's `not`", lexer.span(previous)).with_help("write not_(Goal) or ~Goal")
        }
        (_, "and") => python("Python's `and`").with_help("join goals with `&`").with_fix(span, "&"),
        (_, "or") => python("Python's `or`").with_help("separate alternatives with `|`").with_fix(span, "|"),
        (_, "is") => python("Python's `is`").with_help("write is_(Value, Expression)"),
        (_, "in" | "not") => python("a membership test").with_help("write member(Item, List)"),
        (_, "for") => python("a comprehension").with_help("state each item in a `for` loop"),
        (_, "if") => python("a conditional expression"),
        (_, "==") => python("`==`").with_help("write eq(A, B) for numbers, and unify(A, B) for any terms"),
        (_, "!=") => {
            python("`!=`").with_help("write ne(A, B) for numbers, and not_unify(A, B) for any terms")
        }
        (_, "=") if open.is_some() || expected.contains('&') => {
            python("`=` inside a term").with_help("write unify(A, B), or is_(Value, Expression) to calculate")
        }
        (_, "{") => python("a dictionary or set"),
        (_, "[") if !wants_term && previous.end == token.start => python("indexing"),
        (_, "@") => python("`@`"),
        (_, ".") if lexer.clone().next().kind == Kind::Name && !wants_term => {
            python("an attribute or method")
        }
        (_, ".") if open.is_none() => {
            plain().with_help("statements do not end with a dot").with_fix(span, "")
        }
        (_, ":-") => plain().with_help("this looks like Prolog; here a rule is implied_by(Head, Body)"),
        (_, "%" | "//") if wants_term => plain().with_help("a comment starts with `#`"),
        _ if token.kind == Kind::Symbol
            && text.len() > 1
            && text.ends_with('=')
            && binary(text).is_none() =>
        {
            python(&format!("Python's `{text}`"))
        }
        _ if open.is_some()
            && !wants_term
            && matches!(token.kind, Kind::Name | Kind::Number | Kind::Text) =>
        {
            plain().with_help("a comma may be missing").with_fix(lexer.range(previous.end, previous.end), ",")
        }
        _ => plain(),
    }
}

/// `X > 1 & Y < 2` compares `1 & Y`. The expression at `start` holds `second`, its second comparison.
pub(super) fn chained_comparison(source: &Lexer<'_>, start: usize, second: Token) -> Diagnostic {
    let mut lexer = Lexer::new(source.text, start..source.text.len(), source.file());
    let mut fixed = String::new();
    let (mut depth, mut end) = (0_usize, start);
    // The operands and comparison signs since the last `&` or `|`, alternately.
    let (mut parts, mut part_start): (Vec<&str>, usize) = (Vec::new(), start);
    loop {
        let token = lexer.next();
        let text = lexer.slice(token);
        let outermost = depth == 0;
        let last = token.kind == Kind::End
            || (outermost
                && token.start > second.start
                && matches!(token.kind, Kind::Close(_) | Kind::Comma | Kind::Newline));
        let compares = outermost && binary(text).is_some_and(|(_, precedence)| precedence == COMPARISON);
        let joins = outermost && matches!(text, "&" | "|");
        if last || compares || joins {
            parts.push(source.text[part_start..end.max(part_start)].trim());
            part_start = token.end;
        }
        if compares {
            parts.push(text);
        } else if last || joins {
            let tests: Vec<_> =
                parts.windows(3).step_by(2).map(|test| format!("({})", test.join(" "))).collect();
            fixed += &if tests.is_empty() { parts.concat() } else { tests.join(" & ") };
            parts.clear();
            if last {
                break;
            }
            fixed += &format!(" {text} ");
        }
        match token.kind {
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth = depth.saturating_sub(1),
            _ => {}
        }
        end = token.end;
    }
    let span = source.range(start, end);
    let example = if fixed.len() <= 200 { &fixed } else { "(X > 1) & (Y < 2)" };
    Diagnostic::error("comparisons cannot be chained, and `&` and `|` bind tighter than they do", span)
        .with_help(format!("put each comparison in parentheses: {example}"))
        .with_fix(span, fixed)
}

/// Why a calculation in the text has no value.
pub(super) fn arithmetic_message(error: &ArithmeticError) -> String {
    match error {
        ArithmeticError::Unbound => "arithmetic met a variable that has no value".into(),
        ArithmeticError::NotEvaluable(term) => format!("{} is not a number", show(term)),
        ArithmeticError::Type(kind, culprit) => {
            let wanted = match *kind {
                "integer" => "an integer",
                "float" => "a float",
                "not_less_than_zero" => "an integer of at least 0",
                "not_less_than_one" => "an integer of at least 1",
                _ => "a single character",
            };
            format!("arithmetic needs {wanted} here, not {}", show(culprit))
        }
        ArithmeticError::ZeroDivisor => "division by zero".into(),
        ArithmeticError::Undefined | ArithmeticError::RationalOverflow => {
            "the function is not defined for these numbers".into()
        }
        ArithmeticError::FloatOverflow => "the result is too large for a float".into(),
        ArithmeticError::TooLarge => "the result would pass the limit of 2^26 bits for an integer".into(),
    }
}
