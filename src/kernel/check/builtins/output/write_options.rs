//! The options of `write_term/2`.

use super::Page;
use crate::check::builtins::call::Call;
use crate::check::builtins::{Answer, Doubt, list, require};
use crate::program::Hook;
use crate::syntax::prolog::{Spacing, WriteOptions};
use crate::term::Term;

pub fn write_with(call: &Call, page: &mut Page, term: &Term, settings: &Term) -> Answer<()> {
    let (mut options, mut has_stop, mut has_newline) = (WriteOptions::PLAIN, false, false);
    for setting in list(settings)? {
        let Some((name, [value])) = setting.parts() else { return Err(Doubt::Argument) };
        match (name, value, value.parts()) {
            ("quoted", ..) => options.quoted = flag(value)?,
            ("ignore_ops", ..) => options.ignore_ops = flag(value)?,
            ("numbervars", ..) => options.numbervars = flag(value)?,
            ("fullstop", ..) => has_stop = flag(value)?,
            ("nl", ..) => has_newline = flag(value)?,
            ("portray", ..) if flag(value)? && Hook::Portray.is_in(call.theory) => {
                return Err(Doubt::Undecided);
            }
            ("portray" | "cycles", ..) => drop(flag(value)?),
            ("max_depth", Term::Int(depth @ 0..), _) => {
                options.max_depth = u32::try_from(*depth).map_err(|_| Doubt::Undecided)?;
            }
            ("priority", Term::Int(priority @ 0..=1200), _) => options.priority = *priority as u16,
            ("spacing", _, Some(("standard", []))) => options.spacing = Spacing::Compact,
            ("spacing", _, Some(("next_argument", []))) => options.spacing = Spacing::Arguments,
            ("variable_names", ..) => require(list(value)?.into_iter().all(is_naming))?,
            _ => return Err(Doubt::Argument),
        }
    }
    page.write(call, term, options)?;
    if has_stop {
        // A stop straight after a symbol would be read as part of it.
        page.push(if page.ends_with("#$&*+-./:<=>?@\\^~") { " ." } else { "." })?;
    }
    page.push(match (has_newline, has_stop) {
        (true, _) => "\n",
        (false, true) => " ",
        (false, false) => "",
    })
}

fn flag(value: &Term) -> Answer {
    match value.parts() {
        Some((name @ ("true" | "false"), [])) => Ok(name == "true"),
        _ => Err(Doubt::Argument),
    }
}

fn is_naming(binding: &Term) -> bool {
    matches!(binding.parts(), Some(("=", [Term::Atom(_), _])))
}
