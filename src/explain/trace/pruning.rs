//! Which choices a search drops untried. Each report gives the height of the machine's choice stack, so
//! this is read from how far that falls while the search goes forward.

use kernel::term::Term;

use super::{Call, Role, Tracer};

impl Tracer {
    /// What drops choices at a report of this name, if anything does. `call` is the one that it is about.
    pub(super) fn pruner(&self, report: &str, call: Option<&Call>, height: usize) -> Option<String> {
        let before = self.branch.last()?.height;
        match report {
            "cut" if before > height => Some("a cut".to_owned()),
            // The else branch and the frame of a `catch` are one entry each, and neither is a choice.
            "commit" if before > height + 1 => Some("an if-then-else".to_owned()),
            "caught" if before > height + 1 => Some("an exception".to_owned()),
            "exit" => {
                let call = call.filter(|call| matches!(call.role, Role::Container))?;
                let inside = self.branch.get(call.position + 1)?.floor;
                (before > inside && height <= inside).then(|| self.name_of(&call.goal.term))?
            }
            _ => None,
        }
    }

    fn name_of(&self, goal: &Term) -> Option<String> {
        let bare = crate::explain::called(&self.theory, goal).map_or_else(|| goal.clone(), |(_, bare)| bare);
        Some(format!("`{}`", bare.callable()?.0))
    }
}
