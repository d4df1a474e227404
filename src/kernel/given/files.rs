//! Which file a name means, where there is no file system.

use serde::Deserialize;

/// The name of the page's main file, until it has one.
pub const UNNAMED_PROGRAM: &str = "program";

#[derive(Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

/// The file beside the source called `from`, or else the one of just that name. `named` looks up one name.
pub fn find_listed<T>(name: &str, from: &str, named: impl Fn(&str) -> Option<T>) -> Option<T> {
    let name = name.trim_start_matches("./");
    let beside = from.rsplit_once('/').map(|(folder, _)| format!("{folder}/{name}"));
    beside.and_then(|path| named(&path)).or_else(|| named(name))
}

/// A browser gives opened files no folders, so only the last part of a name counts.
pub fn opened_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}
