//! What a name means in each module.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::reflection::DeclaredModule;
use super::{Connective, PredicateKey, bundled};
use crate::library::{self, MetaArgument};
use crate::term::{Atom, Term};
use crate::{Notation, atom};

#[derive(Clone)]
pub(super) struct Names {
    pub notation: Notation,
    pub qualifier: Atom,
    /// What the program defines or declares.
    pub defined: FxHashSet<PredicateKey>,
    /// From a name in the importing module to its definition.
    pub imports: FxHashMap<PredicateKey, PredicateKey>,
    /// For the module of a unit of tests, the module that it stands in.
    pub enclosing: FxHashMap<Atom, Atom>,
    /// The program's `meta_predicate` declarations.
    pub declared_meta: FxHashMap<PredicateKey, Vec<MetaArgument>>,
    /// The places of those meta arguments that the program takes apart as `Module:Term`.
    pub qualified_arguments: FxHashMap<PredicateKey, Vec<usize>>,
    pub modules: FxHashMap<Atom, DeclaredModule>,
    /// The libraries that the program names, and that are not bundled.
    pub missing_libraries: Vec<String>,
    /// The first file that a directive names and that could not be read.
    pub missing_file: Option<String>,
    /// What hooks, conditions and directives have called while the program was loaded.
    pub used_in_loading: FxHashSet<PredicateKey>,
    pub multifile: FxHashSet<PredicateKey>,
    pub discontiguous: FxHashSet<PredicateKey>,
    /// The program defines, or may assert, `term_expansion` or `goal_expansion`.
    pub has_hooks: bool,
    pub within_library: RefCell<FxHashMap<PredicateKey, PredicateKey>>,
}

/// Units that are begun again inside one another may enclose each other.
const MAX_NESTED_UNITS: usize = 16;
const GOAL: MetaArgument = MetaArgument::Closure(0);

/// The arguments of a control construct of Prolog, `call/N` with N > 1 aside.
pub(super) fn control_arguments(name: Atom, arity: u32) -> Option<&'static [MetaArgument]> {
    match (arity, name.name()) {
        (0, "!") => Some(&[]),
        (1, "\\+" | "not" | "once" | "call") => Some(&[GOAL]),
        (2, name) if Connective::named(name).is_some() => Some(&[GOAL, GOAL]),
        (3, "catch") => Some(&[GOAL, MetaArgument::Plain, GOAL]),
        _ => None,
    }
}

fn is_control(name: Atom, arity: u32) -> bool {
    control_arguments(name, arity).is_some()
        || (arity > 0 && name == atom!("call"))
        || means_the_same(name, arity)
}

/// Whether a name has one meaning in both notations.
fn means_the_same(name: Atom, arity: u32) -> bool {
    matches!((arity, name.name()), (0, "true" | "fail" | "false") | (1, "call" | "once"))
}

fn is_of_rules(name: Atom, arity: u32) -> bool {
    matches!((arity, name.name()), (2, "and" | "or" | ".") | (1, "not") | (0, "[]"))
        || means_the_same(name, arity)
        || library::entry(Atom::RULES, name, arity).is_some()
}

/// Whether this is a construct of grammar bodies with its two lists, which `phrase/3` would not call.
fn is_grammar_construct(name: Atom, arity: u32) -> bool {
    matches!((arity, name.name()), (2, "!" | "[]") | (3, "{}" | "\\+") | (4, "."))
        || (arity == 4 && Connective::named(name.name()).is_some())
}

/// Whether a Prolog program is barred from defining this name.
pub fn is_protected(name: Atom, arity: u32) -> bool {
    (is_control(name, arity) && name != atom!("not"))
        || (name, arity) == (Atom::COLON, 2)
        || is_grammar_construct(name, arity)
        || library::public(name, arity).is_some_and(|entry| entry.protected)
}

impl Names {
    pub fn new(notation: Notation) -> Names {
        Names {
            notation,
            qualifier: if notation == Notation::Rules { atom!("in_module") } else { Atom::COLON },
            defined: FxHashSet::default(),
            imports: FxHashMap::default(),
            enclosing: FxHashMap::default(),
            declared_meta: FxHashMap::default(),
            qualified_arguments: FxHashMap::default(),
            modules: FxHashMap::default(),
            missing_libraries: Vec::new(),
            missing_file: None,
            used_in_loading: FxHashSet::default(),
            multifile: FxHashSet::default(),
            discontiguous: FxHashSet::default(),
            has_hooks: false,
            within_library: RefCell::default(),
        }
    }

    /// The predicate meant by the name `asked.name` in `asked.module`.
    pub fn resolve(&self, asked: PredicateKey) -> PredicateKey {
        // Keys are remembered in many places, some of which outlast a run.
        let asked = PredicateKey { module: asked.module.keep(), name: asked.name.keep(), ..asked };
        if bundled::is_module(asked.module) {
            return *self
                .within_library
                .borrow_mut()
                .entry(asked)
                .or_insert_with(|| self.resolve_bundled(asked));
        }
        let visible = |key| self.defined.get(&key).or_else(|| self.imports.get(&key)).copied();
        let of_rules = || self.notation == Notation::Rules && is_of_rules(asked.name, asked.arity);
        std::iter::successors(Some(asked.module), |module| self.enclosing.get(module).copied())
            .take(MAX_NESTED_UNITS)
            .find_map(|module| visible(PredicateKey { module, ..asked }))
            .or_else(|| visible(PredicateKey { module: Atom::USER, ..asked }))
            .or_else(|| of_rules().then_some(PredicateKey { module: Atom::RULES, ..asked }))
            .or_else(|| public(asked))
            .unwrap_or(asked)
    }

    fn resolve_bundled(&self, asked: PredicateKey) -> PredicateKey {
        let PredicateKey { module, name, arity } = asked;
        let in_system = PredicateKey { module: Atom::SYSTEM, ..asked };
        if self.notation == Notation::Rules
            && (means_the_same(name, arity) || (module == Atom::RULES && is_of_rules(name, arity)))
        {
            PredicateKey { module: Atom::RULES, ..asked }
        } else if let Some(key) = public(asked) {
            key
        } else if !bundled::defines(asked) && (name.name().starts_with('$') || bundled::defines(in_system)) {
            in_system
        } else if bundled::defines(asked) {
            asked
        } else {
            let own = |module| self.defined.get(&PredicateKey { module, ..asked }).copied();
            own(bundled::renamed(module)).or_else(|| own(Atom::USER)).unwrap_or(asked)
        }
    }

    /// How a predicate uses its arguments, if any is a goal, closure or clause.
    pub fn meta_arguments(&self, key: PredicateKey) -> Option<&[MetaArgument]> {
        let control = || control_arguments(key.name, key.arity).filter(|_| is_builtin(key));
        let listed = || library::entry(key.module, key.name, key.arity).map(|entry| &entry.arguments[..]);
        let declared = self.declared_meta.get(&key).map(Vec::as_slice);
        let arguments = declared.or_else(control).or_else(listed)?;
        arguments.iter().any(|argument| *argument != MetaArgument::Plain).then_some(arguments)
    }

    /// The two sides of `Module:Goal`. Library code spells it with a colon in either notation.
    pub fn qualified<'t>(&self, term: &'t Term) -> Option<(&'t Term, &'t Term)> {
        let (name, [module, goal]) = term.callable()? else { return None };
        let is_qualifier = (name == self.qualifier || name == Atom::COLON)
            && !self.defined.contains(&PredicateKey { module: Atom::USER, name, arity: 2 });
        is_qualifier.then_some((module, goal))
    }
}

pub(super) fn is_builtin(key: PredicateKey) -> bool {
    key.module == Atom::SYSTEM || key.module == Atom::RULES
}

fn public(asked: PredicateKey) -> Option<PredicateKey> {
    let module = match library::public(asked.name, asked.arity) {
        Some(entry) => entry.module,
        None if is_control(asked.name, asked.arity) => Atom::SYSTEM,
        None => return None,
    };
    Some(PredicateKey { module, ..asked })
}
