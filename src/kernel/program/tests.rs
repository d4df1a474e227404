use super::*;
use crate::library::{self, FILES};
use crate::syntax::FileId;
use crate::syntax::prolog::Reader;

struct Folder<'a>(&'a [(&'a str, &'a str)]);

impl Files for Folder<'_> {
    fn read(&self, name: &str, _from: &str) -> Result<Source, String> {
        let (name, text) = self.0.iter().find(|(known, _)| *known == name).ok_or("no such file")?;
        Ok(Source::new(*name, *text))
    }
}

fn load_with(text: &str, files: &[(&str, &str)]) -> Theory {
    let main = Source::new("main.pl", text);
    Theory::load(vec![main], Notation::Prolog, &Folder(files), &mut |_| {}).unwrap()
}

fn listing(theory: &Theory) -> Vec<String> {
    let rules = theory.clauses.iter().filter(|clause| clause.kind != ClauseKind::Directive);
    rules
        .map(|clause| theory.show(&Term::compound(":-", [clause.head.clone(), clause.body.clone()])))
        .collect()
}

#[test]
fn numbers_clauses_and_leaves_goals_to_the_run() {
    let text = ":- use_module(library(lists)).\n:- initialization(p).\n:- dynamic d/1.\np.\n:- p, d(_).\n%% ?- p.\n?- d(1).";
    let theory = load_with(text, &[]);
    assert_eq!(theory.predicates()[1].clauses[0].number, 3);
    let startup: Vec<_> = theory.startup.iter().map(|clause| theory.show(&clause.body)).collect();
    assert_eq!(startup, ["p, d(A)", "p"]);
    assert_eq!(
        theory.queries.iter().map(|query| theory.show(&query.term)).collect::<Vec<_>>(),
        ["p", "d(1)"]
    );
}

#[test]
fn translates_grammar_rules() {
    let theory = load_with("a --> [x], !.\nb, [y] --> a, \\+ a.\nc(G) --> \"a\" | call(G, 1), {G}.", &[]);
    assert_eq!(
        listing(&theory),
        [
            "a([x|A], B) :- !, A = B",
            "b(A, B) :- (a(A, C), \\+ a(C, D), C = E), B = [y|E]",
            "c(A, B, C) :- B = [97|C] ; call(A, 1, B, D), A, D = C"
        ]
    );
}

#[test]
fn qualifies_only_what_would_mean_something_else() {
    let module = ":- module(m, [p/1, each/1, op(700, xfx, ===>)]).\n:- meta_predicate each(0).\n\
        p(G) :- q, shared, G, \\+ q, bagof(X, Y^r(X, Y), _), assertz(s), each(q).\neach(G) :- G.\nq.\nr(1, 2).";
    let theory = load_with(":- use_module(m).\nshared.\nq :- m:(q, shared), a ===> b.", &[("m.pl", module)]);
    let clauses = listing(&theory);
    assert_eq!(
        clauses[0],
        "p(A) :- m:q, shared, m:A, \\+ m:q, bagof(B, C^(m:r(B, C)), D), assertz(m:s), each(m:q)"
    );
    assert_eq!(clauses[1], "each(A) :- A");
    assert_eq!(clauses[5], "q :- (m:q, shared), a ===> b");
    for clause in &theory.clauses {
        assert_eq!(theory.qualify(Atom::USER, &clause.body), clause.body);
    }
}

#[test]
fn constraint_operators_never_change_a_program_that_reads_without_them() {
    assert_eq!(listing(&load_with("in(a, b).", &[])), ["in(a, b) :- true"]);
    assert_eq!(listing(&load_with("p(X) :- X in 1..2.", &[])), ["p(A) :- A in 1..2"]);
}

#[test]
fn follows_conditional_loading() {
    let text = ":- if(current_prolog_flag(dialect, gnu)). a. :- elif(true). b. :- else. c. :- endif. d.";
    assert_eq!(listing(&load_with(text, &[])), ["b :- true", "d :- true"]);
}

#[test]
fn long_bodies_and_shared_goals_take_linear_time() {
    let theory = load_with(
        &format!(":- module(m, []). q. p :- {}q. g --> {}g.", "q, ".repeat(50_000), "g, ".repeat(50_000)),
        &[],
    );
    assert_eq!(theory.conjuncts(&theory.clauses[1].body).len(), 50_001);
    let shared = (0..100).fold(Term::atom("q"), |half, _| Term::compound(",", [half.clone(), half]));
    assert_ne!(theory.qualify("m".into(), &shared), shared);
}

#[test]
fn the_library_reads_and_calls_only_what_exists() {
    let theory = load_with("", &[]);
    let mut faults = Vec::new();
    for (index, file) in FILES.iter().enumerate() {
        let mut reader = Reader::new(file.text, FileId::Input).with_places();
        let mut operators = Operators::default().with_constraints();
        while let Some(parsed) = reader.read(&operators) {
            let parsed = parsed.unwrap_or_else(|error| {
                panic!(
                    "{}: {error:?} after {}",
                    file.title,
                    &file.text[reader.offset().saturating_sub(80)..reader.offset()]
                )
            });
            if let Some((":-", [directive])) = parsed.term.parts() {
                if let Some(("op", [priority, specifier, names])) = directive.parts() {
                    operators.declare(priority, specifier, names).unwrap();
                }
                continue;
            }
            let clause = prolog::clause_of(parsed, &reader.places()).unwrap();
            let head = theory.show(&clause.head);
            let singletons = reader.singletons().filter(|(name, _)| !name.name().starts_with('_'));
            faults.extend(singletons.map(|(name, _)| format!("{head}: singleton {name}")));
            for (goal, _) in &clause.goal_spans {
                if let Goal::Predicate { key, .. } = theory.view(&theory.qualify(file.module.into(), goal))
                    && key.module != Atom::SYSTEM
                    && key.module != Atom::USER
                    && library::entry(key.module, key.name, key.arity).is_none()
                    && theory.predicate(key).is_none()
                {
                    faults.push(format!("{head}: unknown {}", theory.indicator(key)));
                }
            }
        }
        for key in bundled::definitions(index).keys() {
            let entry =
                library::entry(key.module, key.name, key.arity).or(library::public(key.name, key.arity));
            if entry.is_some_and(|entry| entry.file != index) {
                faults.push(format!(
                    "{}: {} has its header in another file",
                    file.title,
                    theory.indicator(*key)
                ));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}
