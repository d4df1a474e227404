//! A test as it is written, or with the values that its `forall` gave it.

use std::rc::Rc;

use kernel::program::Clause;
use kernel::syntax::Variable;
use kernel::term::{Atom, Term};

pub struct Case {
    pub clause: Rc<Clause>,
    /// A list.
    pub options: Term,
    pub body: Term,
    pub variables: Vec<Variable>,
    /// The variables of the clause that `forall` has bound.
    pub bindings: Vec<(Atom, Term)>,
}

impl Case {
    pub(super) fn new(clause: &Rc<Clause>) -> Case {
        Case {
            clause: clause.clone(),
            options: clause.head.args()[1].clone(),
            body: clause.body.clone(),
            variables: clause.variables.clone(),
            bindings: Vec::new(),
        }
    }

    /// `values` lists one for each variable.
    pub(super) fn with_values(&self, values: &Term) -> Case {
        let (values, count) = values.renumbered();
        let values: Vec<&Term> = values.items().collect();
        let unnamed = |number| Variable { name: Atom::new(&format!("_G{number}")), anonymous: false };
        let mut variables: Vec<Variable> = (0..count).map(unnamed).collect();
        let mut bindings = Vec::new();
        for (variable, value) in self.variables.iter().zip(&values) {
            match value {
                Term::Var(number) if !variable.anonymous => variables[*number as usize] = *variable,
                _ if !variable.anonymous => bindings.push((variable.name, Term::clone(value))),
                _ => {}
            }
        }
        let bound = |term: &Term| term.substitute(|number| values[number as usize].clone());
        Case {
            clause: self.clause.clone(),
            options: bound(&self.options),
            body: bound(&self.body),
            variables,
            bindings,
        }
    }

    /// The argument of the first option of this name.
    pub fn option(&self, name: &str) -> Option<&Term> {
        self.options.items().find_map(|option| match option.parts() {
            Some((found, [argument])) if found == name => Some(argument),
            _ => None,
        })
    }

    /// A term of another clause, with its variables numbered after these.
    pub fn apart(&self, term: &Term) -> Term {
        term.substitute(|number| Term::Var(number + self.variables.len() as u32))
    }
}
