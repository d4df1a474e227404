//! The clauses of the library, read one file at a time when first needed.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Names;
use super::prolog::{clause_of, indicators};
use super::qualify::Caller;
use super::{Clause, Predicate, PredicateKey};
use crate::budget;
use crate::library::{self, FILES};
use crate::syntax::prolog::{Operators, Places, Reader};
use crate::syntax::{FileId, Parsed};
use crate::term::{Atom, Term};

#[derive(Default)]
pub(super) struct Definition {
    pub clauses: Vec<Clause>,
    pub guard: Option<Clause>,
    dynamic: bool,
    retired: usize,
}

type Definitions = FxHashMap<PredicateKey, Definition>;

thread_local! {
    static READ: Vec<OnceCell<Rc<Definitions>>> = vec![OnceCell::new(); FILES.len()];
}

pub fn is_module(module: Atom) -> bool {
    static MODULES: LazyLock<FxHashSet<Atom>> =
        LazyLock::new(|| FILES.iter().map(|file| Atom::new(file.module)).collect());
    module != Atom::USER && MODULES.contains(&module)
}

/// What a program's module is called when the library has one of its name.
pub(super) fn renamed(module: Atom) -> Atom {
    Atom::new(&format!("user_{module}"))
}

pub(super) fn defines(key: PredicateKey) -> bool {
    home(key).is_some()
}

/// The predicate with its goals rewritten to read from this program's `user`.
pub(super) fn predicate(names: &Names, key: PredicateKey) -> Option<Predicate> {
    // Proofs cite the clauses of `expand_term/2`, so it has others only in a program that has hooks.
    let uses_hooks = names.has_hooks && (key.name.name(), key.arity) == ("expand_term", 2);
    let source = if uses_hooks { PredicateKey { name: "expand_term_by_hooks".into(), ..key } } else { key };
    let file = home(source)?;
    let definition = file.get(&source)?;
    let mut clauses = definition.clauses.iter().zip(1..).map(|(clause, number)| {
        let body = names.qualify(&Caller::new(key.module), &clause.body);
        let head = if uses_hooks {
            Term::compound(key.name, clause.head.args().to_vec())
        } else {
            clause.head.clone()
        };
        Rc::new(Clause { number, head, body, span: None, ..clause.clone() })
    });
    Some(Predicate {
        retired: clauses.by_ref().take(definition.retired).collect(),
        clauses: clauses.collect(),
        bundled: true,
        dynamic: definition.dynamic,
        ..Predicate::new(key)
    })
}

/// The guard of a predicate, as a clause that never succeeds.
pub(super) fn guard(names: &Names, key: PredicateKey) -> Option<Clause> {
    let file = home(key)?;
    let guard = file.get(&key)?.guard.as_ref()?;
    Some(Clause { body: names.qualify(&Caller::new(key.module), &guard.body), span: None, ..guard.clone() })
}

/// The file that has clauses for a predicate.
fn home(key: PredicateKey) -> Option<Rc<Definitions>> {
    let documented = library::entry(key.module, key.name, key.arity).map(|entry| entry.file);
    let may_define = |index: &usize| match documented {
        Some(file) => file == *index,
        None => FILES[*index].module == key.module.name() && FILES[*index].text.contains(key.name.name()),
    };
    (0..FILES.len()).filter(may_define).map(definitions).find(|file| file.contains_key(&key))
}

pub(super) fn definitions(file: usize) -> Rc<Definitions> {
    READ.with(|files| files[file].get_or_init(|| Rc::new(budget::unbounded(|| read(file)))).clone())
}

/// A test makes sure that nothing is skipped here for being faulty.
fn read(file: usize) -> Definitions {
    let module = Atom::new(FILES[file].module);
    let mut operators = Operators::default().with_constraints();
    let mut reader = Reader::new(FILES[file].text, FileId::Library);
    let mut found = Definitions::default();
    while let Some(parsed) = reader.read(&operators) {
        let Ok(parsed) = parsed else { continue };
        if let Some((":-", [directive])) = parsed.term.parts() {
            match directive.parts() {
                Some(("op", [priority, specifier, names])) => {
                    _ = operators.declare(priority, specifier, names)
                }
                Some(("dynamic", [list])) => {
                    for key in indicators(module, list).into_iter().flatten() {
                        found.entry(key).or_default().dynamic = true;
                    }
                }
                Some(("retired", [list, Term::Int(count)])) => {
                    for key in indicators(module, list).into_iter().flatten() {
                        found.entry(key).or_default().retired = *count as usize;
                    }
                }
                Some(("guard", [head, check])) => {
                    let body = Term::compound(Atom::COMMA, [check.clone(), Term::atom("fail")]);
                    let rule = Parsed { term: Term::compound(":-", [head.clone(), body]), ..parsed.clone() };
                    if let Some(key) = PredicateKey::of(module, head) {
                        found.entry(key).or_default().guard = clause_of(rule, &Places::default()).ok();
                    }
                }
                _ => {}
            }
        } else if let Ok(clause) = clause_of(parsed, &Places::default())
            && let Some(key) = PredicateKey::of(module, &clause.head)
        {
            found.entry(key).or_default().clauses.push(clause);
        }
    }
    found
}
