//! An answer as a top level shows it: `X = value` for each variable of the goal, then what is still pending.

use kernel::Notation;
use kernel::program::Theory;
use kernel::syntax::prolog::{Operators, WriteOptions, write_letters, write_term};
use kernel::syntax::{TooLong, Variable};
use kernel::term::{Atom, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::{FIRST_REPEATED, Solution};

/// The priority of the right side of `=`, and of one goal among several.
const OPERAND: u16 = 699;
const CONJUNCT: u16 = 999;

#[derive(Clone)]
pub struct Binding {
    name: Atom,
    value: Term,
    own_number: u32,
}

pub struct Equations<'a> {
    theory: &'a Theory,
    operators: Operators,
    bindings: &'a [Binding],
    pending: &'a [Term],
    names: FxHashMap<u32, String>,
    taken: FxHashSet<&'static str>,
    letters: u64,
}

/// The named variables of a goal, with their values. A cyclic value refers to itself by its variable: `X = f(X)`.
pub fn bindings(variables: &[Variable], solution: &Solution) -> Vec<Binding> {
    let values = solution.cyclic_values.as_ref().unwrap_or(&solution.values);
    let all = variables.iter().zip(values).zip(FIRST_REPEATED..);
    let named = all.filter(|((variable, _), _)| !variable.anonymous);
    named
        .map(|((variable, value), own_number)| Binding {
            name: variable.name,
            value: value.clone(),
            own_number,
        })
        .collect()
}

fn is_shown(name: Atom) -> bool {
    !name.name().starts_with('_')
}

impl<'a> Equations<'a> {
    pub fn new(
        theory: &'a Theory,
        operators: &Operators,
        bindings: &'a [Binding],
        pending: &'a [Term],
    ) -> Equations<'a> {
        // Of variables that are bound to each other, the last that is shown gives its name: `X = Y`.
        let (shown, hidden): (Vec<_>, Vec<_>) = bindings.iter().partition(|it| is_shown(it.name));
        let unbound = hidden.into_iter().chain(shown).map(|Binding { name, value, own_number }| {
            (if let Term::Var(number) = value { *number } else { *own_number }, name.to_string())
        });
        let lacks_constraints = !pending.is_empty() && operators.infix(kernel::atom!("#=")).is_none();
        Equations {
            theory,
            operators: if lacks_constraints { operators.with_constraints() } else { operators.clone() },
            bindings,
            pending,
            names: unbound.collect(),
            taken: bindings.iter().map(|it| it.name.name()).collect(),
            letters: 0,
        }
    }

    /// Appends them with commas and line breaks between, or else `true`, until `out` is `limit` bytes long.
    pub fn write(mut self, out: &mut String, limit: usize) -> Result<(), TooLong> {
        let mut separator = "";
        for Binding { name, value, .. } in self.bindings.iter().filter(|it| is_shown(it.name)) {
            if !matches!(value, Term::Var(number) if self.names[number] == name.name()) {
                out.extend([std::mem::replace(&mut separator, ",\n"), name.name(), " = "]);
                self.write_term(out, value, OPERAND, limit)?;
            }
        }
        for goal in self.pending {
            *out += std::mem::replace(&mut separator, ",\n");
            self.write_term(out, goal, CONJUNCT, limit)?;
        }
        if separator.is_empty() {
            *out += "true";
        }
        Ok(())
    }

    fn write_term(
        &mut self,
        out: &mut String,
        term: &Term,
        priority: u16,
        limit: usize,
    ) -> Result<(), TooLong> {
        let Equations { theory, operators, names, taken, letters, .. } = self;
        let mut name = |out: &mut String, number| {
            *out += names.entry(number).or_insert_with(|| {
                loop {
                    let mut name = "_".to_owned();
                    write_letters(&mut name, *letters);
                    *letters += 1;
                    if !taken.contains(name.as_str()) {
                        break name;
                    }
                }
            });
        };
        match theory.notation {
            Notation::Rules => theory.write(out, term, limit, &mut name),
            Notation::Prolog => write_term(
                out,
                term,
                operators,
                WriteOptions { priority, decimals: theory.shows_decimals(), ..WriteOptions::ANSWER },
                limit,
                &mut name,
            ),
        }
    }
}
