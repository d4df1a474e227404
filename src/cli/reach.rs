//! Which files a program may name. The program may be a stranger's, and its syntax errors quote what it reads.
//!
//! A path is followed one part at a time, not with `canonicalize`, whose success or failure would tell
//! whether a file outside exists.

use std::path::{self, Component, Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The folders below which files may be read, each without links.
pub struct Reach(pub Vec<PathBuf>);

impl Reach {
    /// The path without links or `..`, if it is within reach. The file need not exist.
    pub fn resolve(&self, path: &Path) -> Option<PathBuf> {
        let (mut here, mut rest) = (PathBuf::new(), path::absolute(path).ok()?);
        let mut links = 0;
        loop {
            let mut parts = rest.components();
            let Some(part) = parts.next() else { return self.holds(&here).then_some(here) };
            let mut after = parts.as_path().to_owned();
            match part {
                Component::CurDir => {}
                // Where `..` leads from a folder outside depends on what that folder is.
                Component::ParentDir if !self.holds(&here) && !self.lies_below(&here) => return None,
                Component::ParentDir => _ = here.pop(),
                _ => here.push(part),
            }
            if let Ok(target) = here.read_link() {
                links += 1;
                if links > MAX_LINKS {
                    return None;
                }
                here.pop();
                after = target.join(after);
            }
            rest = after;
        }
    }

    fn holds(&self, path: &Path) -> bool {
        self.0.iter().any(|folder| path.starts_with(folder))
    }

    fn lies_below(&self, ancestor: &Path) -> bool {
        self.0.iter().any(|folder| folder.starts_with(ancestor))
    }
}
