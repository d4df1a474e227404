//! Whether a run may call a predicate that the program does not name.
//!
//! That takes two things, both within reach of what is asked: a way to make a name, and a call of a goal that
//! is not written out. The answer may be a needless yes, and must never be a wrong no.

use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Notation;
use crate::library::{self, Entry, Evidence, FILES, MetaArgument};
use crate::program::{ClauseKind, Predicate, Theory};
use crate::term::{Atom, Term};

/// The program's predicates that the library calls by itself.
const HOOKS: &[&str] =
    &["attr_unify_hook", "attribute_goals", "main", "message", "message_hook", "portray", "test"];

/// The files of the library whose results hold no names but those of their arguments, and a few fixed ones.
const NAMELESS_FILES: &[&str] = &[
    "aggregate",
    "apply",
    "assoc",
    "bounds",
    "clpb",
    "clpfd",
    "control",
    "coroutines",
    "error",
    "grammar",
    "heaps",
    "lists",
    "numbers",
    "occurs",
    "option",
    "ordsets",
    "pairs",
    "quintus",
    "random",
    "rbtrees",
    "reif",
    "solution_sequences",
    "solutions",
    "sorting",
    "state",
    "tabling",
    "terms",
    "timing",
    "ugraphs",
    "varnumbers",
    "yall",
];

/// Those that take the name out of a compound.
const TAKE_NAMES: &[&str] = &["functor", "=..", "compound_name_arity", "compound_name_arguments"];

/// In the startup goals or these questions.
pub fn may_be_called<'a>(theory: &'a Theory, questions: impl Iterator<Item = &'a Term>) -> bool {
    let goals: Vec<Term> = questions.chain(theory.startup.iter().map(|it| &it.body)).cloned().collect();
    if theory.notation != Notation::Prolog || goals.is_empty() {
        return false;
    }
    let reach = Reach::of(theory, goals);
    // The tests of a unit belong to no predicate, so `Reach` does not see what they do.
    let runs_units = !theory.units.is_empty() && reach.names.contains(&Atom::new("run_tests"));
    runs_units
        || (reach.makes_names(theory) && reach.bodies.iter().any(|body| calls_unwritten_goal(theory, body)))
}

fn makes_names(entry: &Entry) -> bool {
    let makes_none = ["assert", "asserta", "assertz", "retract", "retractall", "atom_length", "main"];
    // Grammar rules that give only numbers, codes or what they were given, and whose names are in everyday use.
    let is_plain_rule = matches!(entry.name.name(), "digits" | "foreach" | "integer" | "sequence");
    entry.evidence != Evidence::Trivial
        && !is_nameless(entry)
        && !is_plain_rule
        && !makes_none.contains(&entry.name.name())
}

fn is_nameless(entry: &Entry) -> bool {
    NAMELESS_FILES.contains(&FILES[entry.file].name)
}

/// Whether it holds a `format` whose first argument may be a sink, such as `atom(Name)`.
fn may_format_to_a_sink(term: &Term) -> bool {
    term.holds(|part| {
        part.parts().is_some_and(|(name, arguments)| {
            name == "format" && !matches!(arguments.first(), Some(Term::Atom(_) | Term::Str(_)))
        })
    })
}

/// The clauses of every predicate whose name occurs in a question, a startup goal or one of those clauses.
#[derive(Default)]
struct Reach {
    names: FxHashSet<Atom>,
    heads: Vec<Term>,
    bodies: Vec<Term>,
    calls_function: bool,
    rows_format_to_a_sink: bool,
}

/// What matters in the rows of a predicate, but for the names of the program's own predicates.
struct InRows {
    special_names: Vec<Atom>,
    formats_to_a_sink: bool,
}

impl InRows {
    fn of(theory: &Theory, predicate: &Predicate) -> InRows {
        static OF_LIBRARY: LazyLock<FxHashSet<Atom>> =
            LazyLock::new(|| library::entries().iter().map(|entry| entry.name).collect());
        let (survey, mut rows) = (predicate.survey(), predicate.clauses.iter().filter(|it| it.is_row()));
        let is_special = |name: &Atom| OF_LIBRARY.contains(name) || reaches_private_parts(theory, *name);
        InRows {
            special_names: survey.row_names.iter().copied().filter(is_special).collect(),
            formats_to_a_sink: survey.rows_hold(&["format"])
                && rows.any(|row| may_format_to_a_sink(&row.head)),
        }
    }
}

fn reaches_private_parts(theory: &Theory, name: Atom) -> bool {
    name.name().starts_with('$') || [Atom::COLON, theory.qualifier()].contains(&name)
}

impl Reach {
    fn of(theory: &Theory, goals: Vec<Term>) -> Reach {
        let mut unreached: FxHashMap<Atom, Vec<Rc<Predicate>>> = FxHashMap::default();
        let mut pending: Vec<Term> = HOOKS.iter().map(|name| Term::atom(name)).collect();
        for predicate in theory.predicates() {
            pending.extend(predicate.tabling.iter().flatten().cloned());
            unreached.entry(predicate.key.name).or_default().push(predicate);
        }
        // An import may give a predicate another name.
        let survey = theory.survey();
        let directives = survey.clauses.iter().filter(|clause| clause.kind == ClauseKind::Directive);
        pending.extend(directives.map(|it| &it.body).filter(|body| body.holds_name(&["as"])).cloned());
        let mut reach = Reach { bodies: goals, ..Reach::default() };
        pending.extend(reach.bodies.iter().cloned());
        while let Some(term) = pending.pop() {
            term.walk(|part| {
                let name = part.callable().map(|(name, _)| name).filter(|name| reach.names.insert(*name));
                // Otherwise only the loader calls these.
                if name.is_some_and(|name| matches!(name.name(), "expand_term" | "expand_goal")) {
                    pending.extend(["term_expansion", "goal_expansion"].map(Term::atom));
                }
                for predicate in name.and_then(|name| unreached.remove(&name)).into_iter().flatten() {
                    let (survey, rows) =
                        (predicate.survey(), predicate.memo.get(|| InRows::of(theory, &predicate)));
                    reach.calls_function |= predicate.is_function;
                    reach.rows_format_to_a_sink |= rows.formats_to_a_sink;
                    pending.extend(rows.special_names.iter().copied().map(Term::Atom));
                    pending.extend(common_names(&survey.row_names, &unreached).into_iter().map(Term::Atom));
                    for clause in &survey.clauses {
                        reach.heads.push(clause.head.clone());
                        reach.bodies.push(clause.body.clone());
                        pending.extend([clause.head.clone(), clause.body.clone()]);
                    }
                }
                true
            });
        }
        reach
    }

    fn makes_names(&self, theory: &Theory) -> bool {
        let is_reached = |entry: &&Entry| entry.module != Atom::RULES && self.names.contains(&entry.name);
        self.calls_function
            || self.names.iter().any(|name| reaches_private_parts(theory, *name))
            || library::entries().iter().filter(is_reached).any(|entry| match entry.name.name() {
                "format" => {
                    TAKE_NAMES.iter().any(|name| self.names.contains(&Atom::new(name)))
                        || self.rows_format_to_a_sink
                        || self.heads.iter().chain(&self.bodies).any(may_format_to_a_sink)
                }
                _ => makes_names(entry),
            })
    }
}

/// Goes through the smaller of the two.
fn common_names<T>(names: &FxHashSet<Atom>, others: &FxHashMap<Atom, T>) -> Vec<Atom> {
    if names.len() < others.len() {
        names.iter().copied().filter(|name| others.contains_key(name)).collect()
    } else {
        others.keys().copied().filter(|name| names.contains(name)).collect()
    }
}

/// Whether the body may call, or assert, a goal whose name is not written in its place.
fn calls_unwritten_goal(theory: &Theory, body: &Term) -> bool {
    theory.may_call_unseen(body, is_own_head, |key, entry, arguments| match entry {
        Some(entry) => calls_plain_argument(entry, arguments),
        // A private predicate of the library.
        None => FILES.iter().any(|file| file.module == key.module.name()),
    })
}

/// Whether it may call something that its header does not mark as a goal.
fn calls_plain_argument(entry: &Entry, arguments: &[Term]) -> bool {
    // Whatever takes these two hands them on to `format`, whose `~@` calls an argument.
    if let Some((before, _)) = entry.template.split_once("+Format, +Arguments") {
        return match &arguments[before.matches(',').count()] {
            Term::Atom(template) => template.name().contains('@'),
            Term::Str(template) => template.contains('@'),
            _ => true,
        };
    }
    match (entry.name.name(), arguments) {
        ("write_term" | "print_term" | "print_message" | "print_message_lines", _) => true,
        ("call_continuation", _) => true,
        (name, _) if name.starts_with('$') => entry.evidence == Evidence::Assumed,
        _ => {
            let takes_no_goal = entry.arguments.iter().all(|role| *role == MetaArgument::Plain);
            takes_no_goal
                && !arguments.is_empty()
                && entry.evidence == Evidence::Assumed
                && !is_nameless(entry)
        }
    }
}

/// A name of the program's own, with arguments: no rule, no control and no part of the library.
fn is_own_head(theory: &Theory, term: &Term) -> bool {
    let Some((name, _)) = term.callable() else { return false };
    name.name().starts_with(char::is_alphabetic)
        && name != theory.qualifier()
        && (0..=10).all(|arity| library::public(name, arity).is_none())
}
