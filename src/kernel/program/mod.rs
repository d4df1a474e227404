//! A loaded program: numbered clauses, and what each name means.
//!
//! Loading runs only hooks and conditions, and those by an `evaluator`, never by the engine.
//! Modules are resolved while loading: every goal in a clause is rewritten to
//! read correctly from `user`, and is qualified only where its bare name would mean something else.
//! The engine, the proof and the checker therefore see one flat name space.

mod absent;
mod bundled;
mod connective;
pub(crate) mod evaluator;
pub mod flags;
mod goals;
mod hooks;
mod memo;
mod names;
mod prolog;
mod qualify;
mod reading;
mod reflection;
mod revision;
pub mod rules;
mod survey;
mod tables;
#[cfg(test)]
mod tests;
mod theory;
mod unseen;

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use bundled::is_module as is_library_module;
pub use connective::Connective;
pub use hooks::Hook;
pub use memo::Memo;
pub use names::is_protected;
pub use prolog::has_library;
pub(crate) use prolog::{asserted_clause, indicators};
pub use reading::{Observer, Reading};
pub use reflection::{Definition, is_built_in};
pub use revision::{Revision, Signature};
pub use survey::Survey;
pub use tables::{LoadedTable, Tables};

use crate::Notation;
use crate::syntax::prolog::{DoubleQuotes, Operators};
use crate::syntax::{Diagnostic, Parsed, Source, Span, Variable};
use crate::term::{Atom, Term};
use names::Names;

type OrderedMap<K, V> = IndexMap<K, V, FxBuildHasher>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    Fact,
    /// A rule used on demand: every Prolog rule.
    Backward,
    /// `head` is one conclusion or a list of them.
    Forward,
    /// `body` is the goal; `head` is `true`.
    Query,
    /// `body` is the goal; `head` is `false`.
    Contradiction,
    /// `body` is the goal; `head` is `true`. Declarations that loading has dealt with are in
    /// `Theory::clauses`, for their numbers, but not in `Theory::startup`.
    Directive,
    /// One of a [`TestUnit`]. `head` is `test(Name, Options)`, with the goals of its options not yet qualified.
    Test,
}

#[derive(Clone, Debug)]
pub struct Clause {
    /// From 1 in source order. For a bundled clause, from 1 within its predicate.
    pub number: u32,
    pub kind: ClauseKind,
    /// Never qualified: the clause's predicate knows its module.
    pub head: Term,
    /// `true` for a fact.
    pub body: Term,
    /// `Term::Var(i)` is `variables[i]`, in the order in which the clause's display shows them.
    pub variables: Vec<Variable>,
    /// `None` for a bundled clause.
    pub span: Option<Span>,
    /// The goals of the body as they stand in `body`, at any depth of controls, with their places.
    pub goal_spans: Vec<(Term, Span)>,
    pub marks: Marks,
}

/// What a clause was written with that its body no longer shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    /// It is a `=>` rule.
    pub single_sided: bool,
    /// One of its conjuncts was `$`. That is now a cut, after so many others.
    pub cuts_before_dollar: Option<u8>,
}

/// What is declared of a predicate, and changes only how it is run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Promises {
    /// Each call succeeds, and leaves no choice.
    pub deterministic: bool,
    /// If it is tabled, its tables follow changes. If it is dynamic, they follow its changes.
    pub incremental: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PredicateKey {
    /// The module that defines it.
    pub module: Atom,
    pub name: Atom,
    pub arity: u32,
}

/// A predicate that has clauses or is declared, in the program or in the library.
#[derive(Debug)]
pub struct Predicate {
    pub key: PredicateKey,
    /// Facts and backward rules, in order.
    pub clauses: Vec<Rc<Clause>>,
    /// Those before them in the library, which only stored proofs use.
    pub retired: Vec<Rc<Clause>>,
    pub bundled: bool,
    pub dynamic: bool,
    /// The library predicate that answers for this dynamic one, until a run adds or clears clauses.
    pub lender: Option<PredicateKey>,
    /// Some forward rule concludes it.
    pub derived: bool,
    /// For a tabled predicate, the mode of each argument (a variable for a plain one).
    pub tabling: Option<Vec<Term>>,
    pub promises: Promises,
    /// It has no clauses: the host gives its last argument from the others.
    pub is_function: bool,
    pub memo: Memo,
}

/// What stands between `begin_tests` and `end_tests`.
#[derive(Clone, Debug)]
pub struct TestUnit {
    pub name: Atom,
    pub module: Atom,
    /// A list.
    pub options: Term,
    pub span: Span,
    /// The numbers of its clauses of kind `Test`.
    pub tests: Vec<u32>,
}

/// What a goal is, one level deep.
#[derive(Clone, Debug)]
pub enum Goal {
    Variable,
    /// A number or a string.
    NotCallable,
    Cut,
    /// `(A, B)`; in the rule language also `and(A, B)` and `[A, ...B]`.
    And(Term, Term),
    /// `[]` in the rule language: the conjunction of nothing.
    Empty,
    Or(Term, Term),
    If {
        condition: Term,
        then: Term,
        otherwise: Option<Term>,
        soft: bool,
    },
    /// `ground_only` for the rule language's `not`, which refuses unbound named variables.
    Not {
        goal: Term,
        ground_only: bool,
    },
    Once(Term),
    /// `call/N`: the closure and the extra arguments.
    Call(Term, Vec<Term>),
    Catch {
        goal: Term,
        catcher: Term,
        recovery: Term,
    },
    /// `Module:Goal` that is not in the form that `Theory::qualify` gives. Either may be unbound.
    Qualified {
        module: Term,
        goal: Term,
    },
    /// `goal` is without its qualifier. `true` is a predicate. An unknown name keeps the module it was asked in.
    Predicate {
        key: PredicateKey,
        goal: Term,
    },
}

/// The files that a program may name: `include`, `use_module`, `facts_from`.
pub trait Files {
    /// The file `name`, as written in the source called `from`, or the reason why it cannot be read.
    fn read(&self, name: &str, from: &str) -> Result<Source, String>;

    /// Why the program must not read this file, if it must not. Unlike a missing file, this is an error.
    fn forbids(&self, _name: &str, _from: &str) -> Option<String> {
        None
    }
}

/// A program that does not load: the sources that its diagnostics point into.
#[derive(Debug)]
pub struct Refusal {
    pub sources: Vec<Source>,
    pub diagnostics: Vec<Diagnostic>,
}

pub struct Theory {
    pub notation: Notation,
    pub sources: Vec<Source>,
    /// Which of the sources are tables, and their columns.
    pub tables: Tables,
    /// Clause `n` is `clauses[n - 1]`.
    pub clauses: Vec<Rc<Clause>>,
    /// The goals to run before any question, in order: directives, then `initialization` goals.
    pub startup: Vec<Rc<Clause>>,
    /// The last of `startup` is the goal of `initialization(Goal, main)`.
    pub has_main: bool,
    /// What is asked when no goal is given. A query of several goals is their conjunction.
    pub queries: Vec<Parsed>,
    pub units: Vec<TestUnit>,
    /// Forward rules and contradictions, stratum by stratum.
    pub strata: Vec<Vec<Rc<Clause>>>,
    /// As they stand at the end of the program.
    pub operators: Operators,
    /// The `set_prolog_flag` directives that loading has dealt with, in order.
    pub flags: Vec<(Atom, Term)>,
    /// What loading skipped, or took in another way than it is written.
    pub warnings: Vec<Diagnostic>,
    /// What `"text"` means in a goal.
    pub double_quotes: DoubleQuotes,
    pub memo: Memo,
    /// The predicates that a revision is to declare, which the goals of the text must mean already.
    awaited: Vec<Signature>,
    given: revision::GivenCount,
    names: Names,
    own: OrderedMap<PredicateKey, Rc<Predicate>>,
    /// The library's predicates that have been asked for, qualified for this program.
    bundled: RefCell<FxHashMap<PredicateKey, Option<Rc<Predicate>>>>,
}

impl Predicate {
    pub(crate) fn new(key: PredicateKey) -> Predicate {
        let (clauses, promises) = Default::default();
        Predicate {
            key,
            clauses,
            retired: Vec::new(),
            bundled: false,
            dynamic: false,
            lender: None,
            derived: false,
            tabling: None,
            promises,
            is_function: false,
            memo: Memo::default(),
        }
    }
}

impl PredicateKey {
    pub fn of(module: Atom, goal: &Term) -> Option<PredicateKey> {
        goal.callable().map(|(name, arguments)| PredicateKey { module, name, arity: arguments.len() as u32 })
    }
}
