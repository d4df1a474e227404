//! Whether a run could make a goal wait. Only then does its code pay for looking for woken goals
//! between calls, so the answer must never be no for a run that does.

use kernel::atom;
use kernel::library::{self, Entry, FILES};
use kernel::program::Theory;
use kernel::syntax::Parsed;
use kernel::term::{Atom, Term};
use rustc_hash::FxHashSet;

/// A test makes sure that no other predicate of the library calls one of these.
fn can_wait(entry: &Entry) -> bool {
    let name = entry.name.name();
    entry.solver_use.is_some()
        || matches!(entry.module.name(), "clpb" | "coroutines" | "reif" | "plunit")
        || name.ends_with("_cleanup")
        || matches!(name, "consult" | "reconsult" | "ensure_loaded" | "load_files")
        || matches!(name, "findnsols" | "read_term_from_atom" | "term_string" | "set_prolog_flag")
}

/// The reified `,`, `;` and `=`. Nearly every program has these names, so that alone tells nothing.
fn has_everyday_name(entry: &Entry) -> bool {
    matches!(entry.name.name(), "," | ";" | "=")
}

/// Whether it only computes with the terms that it is given, so that it brings no new name into a run.
fn makes_no_names(entry: &Entry) -> bool {
    let harmless =
        ["write", "print", "writeln", "writeq", "nl", "assert", "asserta", "assertz", "retract", "foreach"];
    let is_textual = matches!(
        FILES[entry.file].title,
        "Atoms and strings"
            | "Writing"
            | "Reading"
            | "Streams"
            | "Files"
            | "Operators and flags"
            | "The database"
            | "Modules"
    );
    let has_textual_parts = matches!(
        entry.module.name(),
        "backcomp"
            | "date"
            | "charsio"
            | "csv"
            | "memfile"
            | "dcg_basics"
            | "gensym"
            | "porter_stem"
            | "toplevel"
    );
    !(is_textual || has_textual_parts) || harmless.contains(&entry.name.name())
}

pub fn may_wake(theory: &Theory, goals: &[Parsed]) -> bool {
    if theory
        .flags
        .iter()
        .any(|(flag, value)| *flag == atom!("occurs_check") && *value == Term::atom("error"))
    {
        return true;
    }
    let survey = theory.survey();
    let clauses = survey.clauses.iter().chain(&theory.startup);
    let bodies = || clauses.clone().map(|clause| &clause.body).chain(goals.iter().map(|goal| &goal.term));
    let suspects = library::entries().iter().filter(|entry| can_wait(entry) || !makes_no_names(entry));
    let names: FxHashSet<Atom> = suspects.clone().map(|entry| entry.name).collect();
    let in_rows = |name: &Atom| survey.row_names.contains(name);
    let mut named: FxHashSet<Atom> = names.iter().copied().filter(in_rows).collect();
    let mut has_qualifier = [Atom::COLON, theory.qualifier()].iter().any(in_rows);
    for term in clauses.clone().map(|clause| &clause.head).chain(bodies()) {
        term.walk(|part: &Term| {
            if let Some((name, _)) = part.callable() {
                named.extend(names.get(&name).copied());
                has_qualifier |= name == Atom::COLON || name == theory.qualifier();
            }
            true
        });
    }
    // A program's own definition hides the library's, except from a goal with a module.
    let is_used = |entry: &&Entry| {
        named.contains(&entry.name)
            && (has_qualifier || theory.resolve(Atom::USER, entry.name, entry.arity()).module == entry.module)
    };
    let used: Vec<&Entry> = suspects.filter(is_used).collect();
    used.iter().any(|entry| can_wait(entry) && !has_everyday_name(entry))
        || ((!used.is_empty() || theory.has_functions())
            && bodies().any(|body| may_reach_a_wait(theory, body)))
}

/// Whether the body may call, or assert, a goal that can wait or whose name is not written in it.
fn may_reach_a_wait(theory: &Theory, body: &Term) -> bool {
    theory.may_call_unseen(body, is_plain_head, |key, entry, arguments| {
        entry.is_some_and(|entry| {
            can_wait(entry)
                || (key.name == atom!("format") && may_call_from_template(arguments))
                || key.module == atom!("yall")
        })
    })
}

/// A name of the program's own, with arguments: no rule, no control and no part of the library.
fn is_plain_head(theory: &Theory, term: &Term) -> bool {
    let Some((name, arguments)) = term.callable() else { return false };
    let is_word = name.name().starts_with(char::is_alphabetic);
    let is_bundled = |extra| library::public(name, (arguments.len() + extra) as u32).is_some();
    is_word && name != theory.qualifier() && !(0..=2).any(is_bundled)
}

/// `~@` calls its argument.
fn may_call_from_template(arguments: &[Term]) -> bool {
    match arguments {
        [.., Term::Atom(template), _] => template.name().contains('@'),
        [.., Term::Str(template), _] => template.contains('@'),
        [_] => false,
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use kernel::Notation;
    use kernel::program::{Files, PredicateKey};
    use kernel::syntax::Source;

    struct NoFiles;

    impl Files for NoFiles {
        fn read(&self, _: &str, _: &str) -> Result<Source, String> {
            Err(String::new())
        }
    }

    /// The public predicates that the clauses of one call, through any private ones.
    fn callees(theory: &Theory, entry: &Entry) -> Vec<&'static Entry> {
        let key = PredicateKey { module: entry.module, name: entry.name, arity: entry.arity() };
        let (mut pending, mut seen, mut found) = (vec![key], FxHashSet::from_iter([key]), Vec::new());
        while let Some(key) = pending.pop() {
            for clause in theory.predicate(key).iter().flat_map(|predicate| &predicate.clauses) {
                clause.body.walk(|part| {
                    let Some((name, arguments)) = part.callable() else { return true };
                    let callee = theory.resolve(key.module, name, arguments.len() as u32);
                    match library::entry(callee.module, name, callee.arity).filter(|it| it.is_documented()) {
                        Some(entry) => found.push(entry),
                        None if seen.insert(callee) => pending.push(callee),
                        None => {}
                    }
                    true
                });
            }
        }
        found
    }

    #[test]
    fn only_a_reified_use_of_an_everyday_name_can_wait() {
        let wakes = |text: &str| {
            let source = Source::new("test.pl", text);
            may_wake(&Theory::load(vec![source], Notation::Prolog, &NoFiles, &mut |_| {}).unwrap(), &[])
        };
        assert!(!wakes("p(L) :- findall(X, ( X = 1 ; X = 2 ), L), maplist(=(1), L)."));
        for body in [
            "=(X, 1, T)",
            "call(X = 1, T)",
            "maplist(=(1), [X], [T])",
            "G = ( X = 1, X = 2 ), call(G, T)",
            "bagof(T, X^call(X = 1, T), _)",
            "assertz(( q :- =(X, 1, T) ))",
            "phrase(=(X), 1, T)",
        ] {
            assert!(wakes(&format!("p(X, T) :- {body}.")), "{body}");
        }
    }

    #[test]
    fn what_the_library_calls_is_accounted_for() {
        let theory = Theory::load(Vec::new(), Notation::Prolog, &NoFiles, &mut |_| {}).unwrap();
        let mut faults = Vec::new();
        for entry in library::entries().iter().filter(|entry| entry.is_documented() && !can_wait(entry)) {
            for callee in callees(&theory, entry) {
                if can_wait(callee) {
                    faults.push(format!("{} waits through {}", entry.template, callee.template));
                }
            }
        }
        assert_eq!(faults, [""; 0]);
    }
}
