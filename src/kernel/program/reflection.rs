//! What `predicate_property/2` and `module_property/2` tell, alike while loading and while running.

use std::collections::BTreeSet;

use super::prolog::indicators;
use super::{PredicateKey, Theory, bundled};
use crate::atom;
use crate::library::{self, Evidence, MetaArgument};
use crate::term::{Atom, Term};

/// What only the holder of a predicate's clauses knows.
#[derive(Clone, Copy)]
pub struct Definition {
    pub is_dynamic: bool,
    pub is_tabled: bool,
    pub clauses: Option<usize>,
}

/// A module that `module/2` declares.
#[derive(Clone, Default)]
pub(super) struct DeclaredModule {
    pub file: Option<Atom>,
    /// Indicators and `op/3` terms.
    pub exports: Vec<Term>,
}

/// Whether the predicate is bundled, and not one whose clauses say what it means.
pub fn is_built_in(key: PredicateKey) -> bool {
    key.module == Atom::SYSTEM
        || library::entry(key.module, key.name, key.arity).is_some_and(|it| it.evidence != Evidence::Clauses)
}

fn indicator(key: PredicateKey) -> Term {
    Term::compound("/", [key.name.into(), Term::Int(key.arity.into())])
}

impl Theory {
    /// The properties of a predicate that exists, as `asking` sees it.
    pub fn predicate_properties(&self, asking: Atom, key: PredicateKey, definition: Definition) -> Vec<Term> {
        let (is_built_in, meta) = (is_built_in(key), self.meta_property(key));
        let entry = library::entry(key.module, key.name, key.arity);
        let is_exported = || self.names.modules.contains_key(&asking) && self.exports(asking).contains(&key);
        let marks = [
            (atom!("defined"), true),
            (atom!("visible"), true),
            (atom!("built_in"), is_built_in),
            (atom!("system"), key.module == Atom::SYSTEM),
            (atom!("iso"), entry.is_some_and(|entry| entry.protected)),
            (atom!("dynamic"), definition.is_dynamic),
            (atom!("static"), !definition.is_dynamic),
            (atom!("interpreted"), !is_built_in),
            (atom!("tabled"), definition.is_tabled),
            (atom!("multifile"), self.names.multifile.contains(&key)),
            (atom!("discontiguous"), self.names.discontiguous.contains(&key)),
            (atom!("transparent"), meta.is_some()),
            (atom!("exported"), key.module == asking && (entry.is_some() || is_exported())),
        ];
        let mut found: Vec<Term> = marks.iter().filter(|mark| mark.1).map(|mark| mark.0.into()).collect();
        if key.module != asking {
            found.push(Term::compound(atom!("imported_from"), [key.module.into()]));
        }
        found.push(Term::compound(atom!("implementation_module"), [key.module.into()]));
        found.extend(meta);
        if let Some(count) = definition.clauses.filter(|_| definition.is_dynamic || !is_built_in) {
            found.push(Term::compound(atom!("number_of_clauses"), [Term::Int(count as i64)]));
        }
        found
    }

    /// `meta_predicate(Head)`, for a predicate with goals among its arguments.
    pub fn meta_property(&self, key: PredicateKey) -> Option<Term> {
        let roles = self.meta_arguments(key)?.iter().map(|role| match role {
            MetaArgument::Plain => Term::atom("?"),
            MetaArgument::Closure(extra) => Term::Int((*extra).into()),
            MetaArgument::Existential => Term::atom("^"),
            MetaArgument::Grammar => Term::atom("//"),
            MetaArgument::ModuleSensitive => Term::atom(":"),
        });
        Some(Term::compound("meta_predicate", [Term::compound(key.name, roles)]))
    }

    /// Whether the program might have loaded differently without the clauses of this predicate.
    pub fn is_used_in_loading(&self, key: PredicateKey) -> bool {
        self.names.used_in_loading.contains(&key)
    }

    fn exports(&self, module: Atom) -> Vec<PredicateKey> {
        match self.names.modules.get(&module) {
            Some(declared) => {
                declared.exports.iter().flat_map(|it| indicators(module, it)).flatten().collect()
            }
            None => {
                let listed = library::entries().iter().filter(|it| it.module == module && it.is_documented());
                listed.map(|entry| PredicateKey { module, name: entry.name, arity: entry.arity() }).collect()
            }
        }
    }

    /// Each module with each of its properties. Of the library's, only `system` is listed unless `wanted`.
    /// `made` has the modules of the predicates that have been asserted.
    pub fn module_properties(
        &self,
        wanted: Option<Atom>,
        made: impl Iterator<Item = Atom>,
    ) -> Vec<[Term; 2]> {
        let is_known = |module| {
            module == Atom::USER || bundled::is_module(module) || self.names.modules.contains_key(&module)
        };
        let mut modules = BTreeSet::from_iter(wanted.filter(|module| is_known(*module)));
        if modules.is_empty() {
            let all =
                self.names.defined.iter().map(|key| key.module).chain(self.names.modules.keys().copied());
            let all = all.chain(made.filter(|module| !bundled::is_module(*module)));
            modules.extend(
                all.chain([Atom::USER, Atom::SYSTEM]).filter(|it| wanted.is_none_or(|one| one == *it)),
            );
        }
        let mut rows = Vec::new();
        for module in modules {
            let class = match module {
                Atom::SYSTEM => "system",
                _ if bundled::is_module(module) => "library",
                _ => "user",
            };
            let mut add = |name: &str, value| rows.push([module.into(), Term::compound(name, [value])]);
            add("class", Term::atom(class));
            add("exports", Term::list(self.exports(module).into_iter().map(indicator)));
            let Some(declared) = self.names.modules.get(&module) else { continue };
            if let Some(file) = declared.file {
                add("file", file.into());
            }
            let is_operator = |export: &&Term| matches!(export.parts(), Some(("op", [_, _, _])));
            if declared.exports.iter().any(|export| is_operator(&export)) {
                add("exported_operators", Term::list(declared.exports.iter().filter(is_operator).cloned()));
            }
        }
        rows
    }
}
