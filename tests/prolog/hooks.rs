//! The program's own code, called by output and by answers.

use std::cell::RefCell;
use std::rc::Rc;

use hornbook::{Host, Request};

use crate::{answers, ball, load, pending};

#[derive(Clone, Default)]
struct Screen(Rc<RefCell<String>>);

impl Host for Screen {
    fn output(&mut self, text: &str) {
        self.0.borrow_mut().push_str(text);
    }

    fn error_output(&mut self, text: &str) {
        self.output(text);
    }
}

/// The goal must succeed exactly once.
#[track_caller]
fn writes(program: &str, goal: &str, expected: &str) {
    let screen = Screen::default();
    assert_eq!(load(program).count(Request::new().goal(goal).host(screen.clone())).unwrap(), 1, "{goal}");
    assert_eq!(screen.0.take(), expected, "{goal}");
}

const PORTRAY: &str = "
    :- dynamic seen/1.
    portray(secret(_)) :- write('***').
    portray(box(X)) :- write('<'), print(X), write('>').
    portray(bind(1)) :- write(one).
    portray(count(N)) :- assertz(seen(N)), fail.
    portray(bomb) :- write(tick), throw(bang).
    portray([a, b]) :- write(ab).
";

#[test]
fn portray_writes_the_parts_that_it_takes() {
    writes(
        PORTRAY,
        "print(f('A', \"s\", box(secret(1)), [secret(2), 1|secret(3)]))",
        "f('A',\"s\",<***>,[***,1|***])",
    );
    writes(PORTRAY, "print([[a, b], a, b])", "[ab,a,b]");
    writes(
        PORTRAY,
        "format('~p ~q~t~20|~W.', [secret(1), secret(1), box(1), [portray(true)]])",
        "*** secret(1)       <1>.",
    );
    writes(
        PORTRAY,
        "write_term(f(X, secret(1), 'A'), [portray(true), variable_names(['X' = X])])",
        "f(X,***,A)",
    );
    writes(PORTRAY, "write(secret(1)), write_term(secret(2), [portray(false)])", "secret(1)secret(2)");
    writes(PORTRAY, "X = secret(X), print(X), fail ; true", "***");
    writes(PORTRAY, "numlist(1, 20000, L), with_output_to(string(_), print(L))", "");
}

#[test]
fn portray_binds_nothing_but_may_assert_or_throw() {
    writes(PORTRAY, "print(bind(X)), var(X)", "one");
    writes(PORTRAY, "format('~p~p', [count(1), count(2)]), findall(N, seen(N), [1, 2])", "count(1)count(2)");
    writes(PORTRAY, "catch(print(f(bomb)), Ball, write(Ball))", "bang");
    assert!(ball(&load(PORTRAY), "write_term(bomb, [portray(true), odd])").contains("write_option"));
}

const MESSAGES: &str = "
    :- multifile prolog:message//1.
    prolog:message(late(Train, Minutes)) --> ['~w is late'-[Train], nl, ansi(bold, 'by ~d minutes', [Minutes])].
    message_hook(Message, warning, Lines) :-
        print_message(warning, format(caught, [])), print_message_lines(user_output, '> ', Lines), Message = late(_, _).
    message_hook(format(_, _), silent, _) :- write(heard).
";

#[test]
fn messages_are_put_into_lines_and_can_be_taken() {
    writes(MESSAGES, "print_message(error, late(t1, 5))", "Error: t1 is late\nError: by 5 minutes\n");
    writes(
        MESSAGES,
        "print_message(warning, late(t1, 5))",
        "Warning: caught\n> t1 is late\n> by 5 minutes\n",
    );
    writes(MESSAGES, "print_message(warning, 'A')", "Warning: caught\n> 'A'\nWarning: 'A'\n");
    writes(MESSAGES, "print_message(silent, format(X, [])), var(X)", "heard");
    writes(
        "",
        "print_message_lines(user_output, kind(error), [at_same_line, a, nl, b, flush])",
        "a\nError: b",
    );
    writes("message(_) --> [wrong].", "print_message(informational, a)", "% a\n");
}

const ATTRIBUTES: &str = "
    :- module(domain, [domain/2, linked/2]).
    domain(X, Values) :- put_attr(X, domain, Values).
    linked(X, Y) :- put_attr(X, domain, to(Y)), put_attr(Y, domain, to(X)).
    attr_unify_hook(Values, Value) :- memberchk(Value, Values).
    attribute_goals(X) --> { get_attr(X, domain, to(Y)), del_attr(Y, domain) }, [linked(X, Y)].
    attribute_goals(X) --> { get_attr(X, domain, [First|Others]) }, [domain(X, [First|Others])].
";

#[test]
fn attribute_goals_state_what_is_pending() {
    let program = load(ATTRIBUTES);
    writes(
        ATTRIBUTES,
        "domain(X, [a]), dif(X, b), copy_term(X, v, Goals), print(Goals)",
        "[domain(v,[a]),dif(v,b)]",
    );
    writes(ATTRIBUTES, "linked(X, Y), copy_term(X-Y, a-b, Goals), print(Goals), attvar(Y)", "[linked(a,b)]");
    assert_eq!(pending(&program, "domain(X, [a, b]), dif(X, c)"), ["domain(A, [a, b])", "dif(A, c)"]);
    assert_eq!(pending(&program, "linked(X, Y)"), ["linked(A, B)"]);
    assert_eq!(pending(&program, "domain(X, [])"), ["put_attr(A, domain, [])"]);
    assert_eq!(answers(&program, "domain(X, [a]), ( true ; X = b ; X = a ), !").len(), 1);
    assert_eq!(answers(&program, "domain(X, [a]), ( true ; X = b ; X = a )").len(), 2);
}
