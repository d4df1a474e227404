//! Syntax errors that only show that a library is missing, and are reported as that.

use super::Loader;
use crate::program::absent::Absent;
use crate::syntax::{Diagnostic, Span};

#[derive(Default)]
pub(super) struct MissingSyntax {
    /// The first library that is absent and would have declared operators.
    library: Option<(&'static Absent, Span)>,
    /// That has been reported, and explains any further text that does not read.
    is_reported: bool,
}

impl Loader<'_> {
    pub(super) fn note_missing_library(&mut self, name: String, span: Span) {
        let absent = Absent::of_library(&name);
        let message = format!("library({name}) is not available, so its predicates are unknown");
        let help = absent.map(|absent| absent.advice.to_owned());
        self.theory.warnings.push(Diagnostic { help, ..Diagnostic::warning(message, span) });
        if let Some(absent) = absent.filter(|absent| absent.has_syntax()) {
            self.missing_syntax.library.get_or_insert((absent, span));
        }
        if self.theory.names.missing_libraries.last() != Some(&name) {
            self.theory.names.missing_libraries.push(name);
        }
    }

    /// `text` is the faulty term, with the comments before it.
    pub(super) fn report_syntax_error(&mut self, mut error: Diagnostic, text: &str) {
        if self.missing_syntax.is_reported {
            return;
        }
        // A rule of CHR is not told from a slip, but its declarations are.
        let mut directives = text.lines().filter_map(|line| line.trim_start().strip_prefix(":-"));
        let declared = directives.find_map(|rest| Absent::of_declaration(rest.split_whitespace().next()?));
        if let Some((absent, span)) = self.missing_syntax.library.or(declared.zip(error.span)) {
            self.missing_syntax.is_reported = true;
            error = Diagnostic::error(format!("{} are not available", absent.name), span)
                .with_help(absent.advice);
        } else if let Some(name) = self.theory.names.missing_libraries.last() {
            let own = error.help.map_or(String::new(), |help| format!("{help}; or "));
            error.help =
                Some(format!("{own}it may need the operators of library({name}), which is not available"));
        }
        self.errors.extend(self.running.unfinished.take().into_iter().chain([error]));
    }
}
