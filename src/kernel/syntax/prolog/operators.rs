//! The operator table.

use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::term::{Atom, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Specifier {
    Fx,
    Fy,
    Xfx,
    Xfy,
    Yfx,
    Xf,
    Yf,
}

use Specifier::{Fx, Fy, Xf, Xfx, Xfy, Yf, Yfx};

const PREFIX: usize = 0;
const INFIX: usize = 1;
const POSTFIX: usize = 2;

impl Specifier {
    pub fn named(name: &str) -> Option<Specifier> {
        [Fx, Fy, Xfx, Xfy, Yfx, Xf, Yf].into_iter().find(|specifier| specifier.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["fx", "fy", "xfx", "xfy", "yfx", "xf", "yf"][self as usize]
    }

    fn class(self) -> usize {
        match self {
            Fx | Fy => PREFIX,
            Xfx | Xfy | Yfx => INFIX,
            Xf | Yf => POSTFIX,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    pub priority: u16,
    pub specifier: Specifier,
}

impl Operator {
    /// Whether this prefix operator is a word such as `dynamic` or `table`, which programs also use as an atom.
    pub(super) fn is_declaration(self) -> bool {
        self.priority == 1150
    }

    /// The highest priority that the left operand may have.
    pub fn left(self) -> u16 {
        self.priority - u16::from(!matches!(self.specifier, Yfx | Yf))
    }

    /// The highest priority that the right operand may have.
    pub fn right(self) -> u16 {
        self.priority - u16::from(!matches!(self.specifier, Xfy | Fy))
    }
}

/// Why `op/3` refuses a name: the action of its `permission_error`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperatorError {
    Modify,
    Create,
}

/// The operator table. It starts as SWI-Prolog's, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Operators(Arc<IndexMap<Atom, [Option<Operator>; 3], FxBuildHasher>>);

const STANDARD: &[(u16, Specifier, &str)] = &[
    (1200, Xfx, ":- --> =>"),
    (1200, Fx, ":- ?-"),
    (1150, Fx, "dynamic discontiguous initialization meta_predicate module_transparent multifile"),
    (1150, Fx, "public table thread_local volatile"),
    (1105, Xfy, "|"),
    (1100, Xfy, ";"),
    (1050, Xfy, "-> *->"),
    (1000, Xfy, ","),
    (900, Fy, "\\+"),
    (800, Xfx, ":="),
    (700, Xfx, "< = =.. =@= \\=@= =:= =< == =\\= > >= @< @=< @> @>= \\= \\== as is"),
    (600, Xfy, ":"),
    (500, Yfx, "+ - /\\ \\/"),
    (400, Yfx, "* / // mod rdiv << >> rem div xor"),
    (200, Xfx, "**"),
    (200, Xfy, "^"),
    (200, Fy, "- + \\"),
    (1, Fx, "$"),
];

const CONSTRAINTS: &[(u16, Specifier, &str)] = &[
    (760, Yfx, "#<==> #<=>"),
    (750, Xfy, "#==> #=>"),
    (750, Yfx, "#<== #<="),
    (740, Yfx, "#\\/"),
    (730, Yfx, "#\\"),
    (720, Yfx, "#/\\"),
    (710, Fy, "#\\"),
    (700, Xfx, "#> #< #>= #=< #= #\\= in ins in_set"),
    (450, Xfx, ".."),
    (150, Fx, "#"),
];

const BOOLEANS: &[(u16, Specifier, &str)] = &[(500, Yfx, "#"), (300, Fy, "~")];

impl Default for Operators {
    fn default() -> Operators {
        static TABLE: LazyLock<Operators> = LazyLock::new(|| Operators(Arc::default()).with(STANDARD));
        TABLE.clone()
    }
}

impl Operators {
    /// A table of just these operators.
    pub fn only(rows: impl IntoIterator<Item = (Atom, Operator)>) -> Operators {
        let mut table = IndexMap::<Atom, [Option<Operator>; 3], FxBuildHasher>::default();
        for (name, operator) in rows.into_iter().filter(|(_, it)| (1..=1200).contains(&it.priority)) {
            table.entry(name).or_default()[operator.specifier.class()] = Some(operator);
        }
        Operators(Arc::new(table))
    }

    /// This table, with the operators of `library(clpfd)` wherever it has none of that name and class.
    pub fn with_constraints(&self) -> Operators {
        self.clone().with(CONSTRAINTS)
    }

    /// Likewise with those of `library(clpb)`.
    pub fn with_booleans(&self) -> Operators {
        self.clone().with(BOOLEANS)
    }

    fn with(mut self, rows: &[(u16, Specifier, &str)]) -> Operators {
        let table = Arc::make_mut(&mut self.0);
        for &(priority, specifier, names) in rows {
            for name in names.split(' ') {
                table.entry(Atom::new(name)).or_default()[specifier.class()]
                    .get_or_insert(Operator { priority, specifier });
            }
        }
        self
    }

    pub fn prefix(&self, name: Atom) -> Option<Operator> {
        self.0.get(&name)?[PREFIX]
    }

    pub fn infix(&self, name: Atom) -> Option<Operator> {
        self.0.get(&name)?[INFIX]
    }

    pub fn postfix(&self, name: Atom) -> Option<Operator> {
        self.0.get(&name)?[POSTFIX]
    }

    pub(crate) fn is_operator(&self, name: Atom) -> bool {
        self.0.get(&name).is_some_and(|classes| classes.iter().any(Option::is_some))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Atom, Operator)> {
        self.0.iter().flat_map(|(name, classes)| classes.iter().flatten().map(|operator| (*name, *operator)))
    }

    /// `op/3`. The error is the first argument of the standard's `error/2`, and nothing is changed.
    pub fn declare(&mut self, priority: &Term, specifier: &Term, names: &Term) -> Result<(), Term> {
        let fault = |kind: &str, expected: &str, culprit: &Term| match culprit {
            Term::Var(_) => Term::atom("instantiation_error"),
            _ => Term::compound(kind, [Term::atom(expected), culprit.clone()]),
        };
        let priority = match priority {
            Term::Int(value @ 0..=1200) => *value as u16,
            Term::Int(_) | Term::Big(_) => return Err(fault("domain_error", "operator_priority", priority)),
            _ => return Err(fault("type_error", "integer", priority)),
        };
        let word = specifier.as_atom().ok_or_else(|| fault("type_error", "atom", specifier))?;
        let specifier = Specifier::named(word.name())
            .ok_or_else(|| fault("domain_error", "operator_specifier", specifier))?;
        let names = match names.callable() {
            Some((Atom::COLON, [_, names])) => names,
            _ => names,
        };
        let mut items = names.items();
        let mut listed: Vec<&Term> = items.by_ref().collect();
        match items.rest {
            Term::Atom(_) if listed.is_empty() && !names.is_nil() => listed.push(names),
            Term::Atom(Atom::NIL) => {}
            rest => return Err(fault("type_error", "list", if rest.is_var() { rest } else { names })),
        }
        let mut changed = self.clone();
        for name in listed {
            let atom = name.as_atom().ok_or_else(|| fault("type_error", "atom", name))?;
            changed.define(priority, specifier, atom).map_err(|error| {
                let action = if error == OperatorError::Modify { "modify" } else { "create" };
                Term::compound("permission_error", [Term::atom(action), Term::atom("operator"), name.clone()])
            })?;
        }
        *self = changed;
        Ok(())
    }

    /// `op/3` for one name. The priority is at most 1200, and 0 removes the operator.
    pub fn define(&mut self, priority: u16, specifier: Specifier, name: Atom) -> Result<(), OperatorError> {
        let class = specifier.class();
        match name.name() {
            "," => return Err(OperatorError::Modify),
            "[]" | "{}" => return Err(OperatorError::Create),
            "|" if class != INFIX || (1..=1000).contains(&priority) => return Err(OperatorError::Create),
            _ => {}
        }
        Arc::make_mut(&mut self.0).entry(name).or_default()[class] =
            (priority > 0).then_some(Operator { priority: priority.min(1200), specifier });
        Ok(())
    }
}
