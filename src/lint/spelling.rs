//! Telling a slip of the fingers from another name, and which of two spellings is the slip.

use std::cell::OnceCell;

use kernel::syntax::{Source, Span};
use rustc_hash::FxHashMap;

/// Longer names are not typed.
const MAX_NAME_BYTES: usize = 100;

/// `Item` and `Items`, `Row1` and `Row2`, `CityA` and `CityB` or `Best` and `Rest` differ on purpose.
pub(super) fn is_variable_slip(name: &str, other: &str) -> bool {
    fn stem(name: &str) -> &str {
        name.trim_end_matches(|last: char| !last.is_lowercase()).trim_end_matches('s')
    }
    if name == other || name.len().max(other.len()) > MAX_NAME_BYTES {
        return false;
    }
    if name.eq_ignore_ascii_case(other) {
        return true;
    }
    let is_long =
        name.len().max(other.len()) > 3 || (name.len() == 3 && strsim::levenshtein(name, other) == 2);
    is_long
        && name.chars().next() == other.chars().next()
        && stem(name) != stem(other)
        && strsim::osa_distance(name, other) == 1
}

/// `father` and `mother`, `male` and `female`, `parent` and `print` or `step1` and `step2` differ on purpose.
pub(super) fn is_predicate_slip(name: &str, other: &str) -> bool {
    if name.len().max(other.len()) > MAX_NAME_BYTES || name.len().abs_diff(other.len()) > 3 {
        return false;
    }
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let (name, other) = (plain(name), plain(other));
    let numbered_stem = |name: &str| name.strip_suffix(char::is_numeric).map(str::to_owned);
    if numbered_stem(&name).is_some_and(|stem| name != other && Some(stem) == numbered_stem(&other)) {
        return false;
    }
    let letters = |name: &str| {
        let mut letters: Vec<char> = name.chars().collect();
        letters.sort_unstable();
        letters
    };
    match strsim::osa_distance(&name, &other) {
        0 => true,
        // One wrong letter in a very short name makes it another name altogether.
        1 => name.len() > 2,
        2 if name.len() == other.len() => name.len() > 5 && letters(&name) == letters(&other),
        2 => name.len() > 7 && !name.ends_with(&other) && !other.ends_with(&name),
        _ => false,
    }
}

/// How often each word stands in a program's text, in any case. A slip is seldom made twice.
pub(super) struct Vocabulary<'a> {
    sources: &'a [Source],
    counts: OnceCell<FxHashMap<String, usize>>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(sources: &'a [Source]) -> Vocabulary<'a> {
        Vocabulary { sources, counts: OnceCell::new() }
    }

    /// Whether `name` is rather the right spelling than `earlier`, which was typed before it.
    pub fn prefers(&self, name: &str, earlier: &str) -> bool {
        let counts = self.counts.get_or_init(|| {
            let mut counts = FxHashMap::default();
            for source in self.sources {
                for word in source.text.split(|character: char| !character.is_alphabetic()) {
                    *counts.entry(word.to_lowercase()).or_default() += 1;
                }
            }
            counts
        });
        counts.get(&name.to_lowercase()) > counts.get(&earlier.to_lowercase())
    }
}

/// Where a name first stands as a word of its own.
pub(super) fn find_name(sources: &[Source], within: Span, name: &str) -> Option<Span> {
    let text = within.file.among(sources)?.text.get(within.start as usize..within.end as usize)?;
    let joins = |character: char| character.is_alphanumeric() || matches!(character, '_' | '\'' | '"');
    let (offset, _) = text.match_indices(name).find(|(at, _)| {
        let after = &text[at + name.len()..];
        !text[..*at].ends_with(joins) && !after.starts_with(joins) && !after.starts_with('(')
    })?;
    let start = within.start + offset as u32;
    Some(Span { start, end: start + name.len() as u32, ..within })
}
