//! The comment that lists the files a proof was written from. It only helps to explain a failure: anyone can
//! edit it, so no condition looks at it.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::Printer;
use crate::syntax::Source;

const LABEL: &str = "sha256 ";

impl Printer<'_> {
    pub fn inputs(&mut self) {
        let mut comment = String::from("Inputs: the files that this proof was written from.");
        for source in &self.theory.sources {
            let _ = write!(comment, "\n{LABEL}{} {}", hex_digest(source), name(source));
        }
        self.heading(&comment);
    }
}

fn hex_digest(source: &Source) -> String {
    source.digest().map(|byte| format!("{byte:02x}")).concat()
}

/// A line break in it would end the comment.
fn name(source: &Source) -> String {
    source.base_name().replace(char::is_control, " ")
}

/// The names of the files that differ from those the document lists, or that only one side has.
pub fn changed_inputs(sources: &[Source], document: &str) -> Vec<String> {
    let entry = |line| {
        let comment = str::strip_prefix(line, "% ").or_else(|| line.strip_prefix("// "))?;
        comment.strip_prefix(LABEL)?.split_once(' ').filter(|(digest, _)| digest.len() == 64)
    };
    let listed: Vec<(&str, &str)> = document.lines().filter_map(entry).collect();
    if listed.is_empty() {
        return Vec::new();
    }
    let digests: Vec<String> = sources.iter().map(hex_digest).collect();
    let then: FxHashSet<&str> = listed.iter().map(|(digest, _)| *digest).collect();
    let listed_names: FxHashSet<&str> = listed.iter().map(|(_, name)| *name).collect();
    let entries: FxHashSet<(&str, &str)> = listed.iter().copied().collect();
    let changed = sources.iter().zip(&digests).filter(|(source, digest)| match name(source).as_str() {
        name if listed_names.contains(name) => !entries.contains(&(digest.as_str(), name)),
        // The same file may have another name here.
        _ => !then.contains(digest.as_str()),
    });
    let mut names: Vec<String> = changed.map(|(source, _)| name(source)).collect();
    if listed.len() > sources.len() {
        let now: FxHashSet<String> = digests.iter().cloned().chain(sources.iter().map(name)).collect();
        let gone = listed.iter().filter(|(digest, name)| !now.contains(*digest) && !now.contains(*name));
        names.extend(gone.map(|(_, name)| name.replace(char::is_control, " ")));
    }
    names
}
