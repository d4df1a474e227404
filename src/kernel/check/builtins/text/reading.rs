//! Terms from text, and text from terms.

use super::{Form, name_or_list};
use crate::atom;
use crate::check::builtins::call::{Call, Row, Solution, Solutions};
use crate::check::builtins::output::Page;
use crate::check::builtins::{Answer, Doubt};
use crate::syntax::Parsed;
use crate::syntax::prolog::{DoubleQuotes, WriteOptions, read_term};
use crate::term::Term;

pub const ROWS: &[Row] = &[
    ("term_to_atom", 2, |call| term_text(call, Form::Atom)),
    ("term_string", 2, |call| term_text(call, Form::String)),
    ("atom_to_term", 3, atom_to_term),
];

fn read(call: &Call, text: &Term) -> Answer<Parsed> {
    let flag = call.theory.flags.iter().rfind(|(name, _)| *name == atom!("double_quotes"));
    let quotes = flag.and_then(|(_, value)| DoubleQuotes::named(value.as_atom()?.name()));
    let text = name_or_list(text)?;
    let text = if text.trim().is_empty() { "end_of_file" } else { &text };
    read_term(text, &call.theory.operators, quotes.unwrap_or_default()).map_err(|_| Doubt::Argument)
}

fn term_text(call: &Call, form: Form) -> Answer<Solutions> {
    let [term, text] = call.arguments()?;
    if text.is_var() {
        let mut page = Page::default();
        page.write(call, term, WriteOptions::WRITEQ)?;
        return form.give(call, text, page.exact_text()?);
    }
    let (found, fresh) = call.fresh.copy(&read(call, text)?.term)?;
    Solution::of(term, found).using(fresh).only()
}

fn atom_to_term(call: &Call) -> Answer<Solutions> {
    let [text, term, bindings] = call.arguments()?;
    let parsed = read(call, text)?;
    let named = (0..).zip(&parsed.variables).filter(|(_, variable)| !variable.anonymous);
    let named =
        named.map(|(number, variable)| Term::compound(atom!("="), [variable.name.into(), Term::Var(number)]));
    let (found, fresh) =
        call.fresh.copy(&Term::cons(parsed.term.clone(), Term::list(named.collect::<Vec<_>>())))?;
    Solution::of(&Term::cons(term.clone(), bindings.clone()), found).using(fresh).only()
}
