//! The ports of a trace. The lines for the program's own goals are those of SWI-Prolog 9.0.4.

use std::cell::RefCell;
use std::rc::Rc;

use hornbook::{Host, Request};

use crate::{limited, load, outcomes};

#[derive(Clone, Default)]
struct Errors(Rc<RefCell<String>>);

impl Host for Errors {
    fn error_output(&mut self, text: &str) {
        self.0.borrow_mut().push_str(text);
    }
}

impl Errors {
    /// The lines between bars, with `_` for each variable.
    fn ports(&self) -> String {
        let text = self.0.take().lines().map(str::trim).collect::<Vec<_>>().join(" | ");
        let pieces = text.split("_G").map(|piece| piece.trim_start_matches(|it: char| it.is_ascii_digit()));
        pieces.collect::<Vec<_>>().join("_")
    }
}

fn ports(text: &str, goal: &str, is_traced: bool) -> String {
    let errors = Errors::default();
    outcomes(&load(text), Request::from(goal).trace(is_traced).host(errors.clone()));
    errors.ports()
}

#[track_caller]
fn check(text: &str, goal: &str, expected: &str) {
    assert_eq!(ports(text, goal, true), expected);
}

const LETTERS: &str = "f(a). f(b). g(b). k(X) :- f(X), g(X).";

#[test]
fn a_failure_goes_back_into_the_goal_before() {
    check(
        LETTERS,
        "k(X)",
        "Call: (1) k(_) | Call: (2) f(_) | Exit: (2) f(a) | Call: (2) g(a) | Fail: (2) g(a) | Redo: (2) f(_) | \
         Exit: (2) f(b) | Call: (2) g(b) | Exit: (2) g(b) | Exit: (1) k(b)",
    );
}

#[test]
fn the_next_clause_or_branch_is_a_redo() {
    check(
        "max(X, Y, X) :- X >= Y. max(X, Y, Y) :- X < Y.",
        "max(1, 2, M)",
        "Call: (1) max(1, 2, _) | Call: (2) 1>=2 | Fail: (2) 1>=2 | Redo: (1) max(1, 2, _) | Call: (2) 1<2 | \
         Exit: (2) 1<2 | Exit: (1) max(1, 2, 2)",
    );
    check(
        "g(b). p :- \\+ g(c).",
        "p",
        "Call: (1) p | Call: (2) g(c) | Fail: (2) g(c) | Redo: (1) p | Exit: (1) p",
    );
}

#[test]
fn a_goal_that_was_cut_is_not_redone() {
    check(
        "f(a). f(b). p :- f(_), !, fail.",
        "p",
        "Call: (1) p | Call: (2) f(_) | Exit: (2) f(a) | Call: (2) fail | Fail: (2) fail | Fail: (1) p",
    );
}

#[test]
fn a_redo_inside_goals_that_exited_opens_them_again() {
    check(
        "p(X) :- q(X). q(1). q(2) :- fail.",
        "p(X)",
        "Call: (1) p(_) | Call: (2) q(_) | Exit: (2) q(1) | Exit: (1) p(1) | Redo: (2) q(_) | Call: (3) fail | \
         Fail: (3) fail | Fail: (2) q(_) | Fail: (1) p(_)",
    );
}

#[test]
fn an_exception_leaves_each_goal_up_to_its_catch() {
    check(
        "p :- throw(x).",
        "catch(catch(p, y, true), x, nl)",
        "Call: (1) catch(catch(p, y, true), x, nl) | Call: (2) catch(p, y, true) | Call: (3) p | Call: (4) throw(x) | \
         Exception: (4) throw(x) | Exception: (3) p | Exception: (2) catch(p, y, true) | Call: (2) nl | \
         Exit: (2) nl | Exit: (1) catch(catch(p, y, true), x, nl)",
    );
    check("p :- q.", "p", "Call: (1) p | Call: (2) q | Exception: (2) q | Exception: (1) p");
}

#[test]
fn the_library_shows_only_the_goals_that_it_was_given() {
    check(
        LETTERS,
        "maplist(g, [b]), sum_list([1, 2], S)",
        "Call: (1) maplist(g, [b]) | Call: (2) g(b) | Exit: (2) g(b) | Exit: (1) maplist(g, [b]) | \
         Call: (1) sum_list([1, 2], _) | Exit: (1) sum_list([1, 2], 3)",
    );
}

#[test]
fn trace_and_notrace_act_from_where_they_are_called() {
    let call = "Call: (1) g(b) | Exit: (1) g(b)";
    assert_eq!(ports(LETTERS, "k(X), trace, g(X), notrace, k(X)", false), call);
    assert_eq!(ports("g(b). on :- trace. p :- g(b), on, g(b), notrace, g(b).", "p", false), call);
    assert_eq!(ports("g(b). :- trace. :- g(b). :- notrace.", "g(X)", false), call);
    assert_eq!(ports("p(X) :- X > 0, trace, X < 2.", "p(1)", false), "Call: (1) 1<2 | Exit: (1) 1<2");
}

#[test]
fn a_rule_that_has_been_compiled_is_traced_too() {
    assert_eq!(
        ports(
            ":- dynamic p/1.",
            "assertz((p(X) :- X > 0)), forall(between(1, 50, N), p(N)), trace, p(1)",
            false
        ),
        "Call: (1) p(1) | Call: (2) 1>0 | Exit: (2) 1>0 | Exit: (1) p(1)"
    );
}

#[test]
fn a_spy_point_shows_one_predicate() {
    assert_eq!(
        ports(LETTERS, "spy(g/1), visible(-call), k(X), nospy(g), k(X)", false),
        "Fail: (1) g(a) | Exit: (1) g(b)"
    );
}

#[test]
fn after_notrace_a_loop_runs_in_constant_space_again() {
    let program = load("loop(0) :- !. loop(N) :- ( N < 0 -> trace ; true ), M is N - 1, loop(M).");
    let request = limited("trace, loop(2), notrace, loop(300000)", |limits| limits.memory_mb = 4);
    assert_eq!(program.count(request).unwrap(), 1);
}

#[test]
fn a_large_or_cyclic_goal_is_cut_short() {
    let lines = ports("p(_).", "numlist(1, 100000, L), X = f(X, X), trace, p(L), p(X)", false);
    assert!(lines.contains("|...]") && lines.len() < 5000, "{lines}");
}

#[test]
fn the_rule_language_shows_goals_and_conclusions() {
    let text = "fact(dog('rex'))\nimplies(dog(X), pet(X))\n";
    check(
        text,
        "pet(X)",
        "Call: (1) dog(_) | Exit: (1) dog('rex') | Derived: pet('rex') | Call: (1) pet(_) | Exit: (1) pet('rex')",
    );
}

#[test]
fn a_trace_changes_no_answer_and_no_verdict() {
    let program = load(
        ":- use_module(library(clpfd)).
         :- table path/2.
         path(X, Y) :- path(X, Z), once(true), edge(Z, Y).
         path(X, Y) :- edge(X, Y).
         edge(a, b). edge(b, a).
         ask(X) :- shift(X), edge(X, _).
         first(X) --> [X], !, ( [_] -> [] ; [] ).",
    );
    for goal in [
        "path(a, Y)",
        "reset(ask(X), a, K), call(K), K = _, fail ; X = none",
        "call_cleanup(edge(a, Y), Done = yes), Done == yes",
        "freeze(X, edge(X, Y)), member(X, [a, b, c])",
        "X #> Y, [X, Y] ins 1..3, \\+ X = 1, label([X, Y])",
        "phrase(first(X), [a, b]), bagof(Y, edge(Y, Z), Ys)",
        "catch(atom_length(_, _), error(E, context(Where, _)), true)",
    ] {
        let traced = || Request::from(goal).trace(true);
        assert_eq!(outcomes(&program, traced()), outcomes(&program, goal));
        assert_eq!(program.prove(traced()).unwrap().document, program.prove(goal).unwrap().document);
    }
}
