//! Output that goes to a file, or runs the program's hooks, is taken on trust. An honest proof of it never fails.

use hornbook::{Request, Verdict};

use crate::common::load;
use crate::support::prolog;

#[track_caller]
fn has_verdict(program: &str, goal: &str, expected: Verdict) {
    for complete in [false, true] {
        let report = load(program).prove(Request::new().goal(goal).complete(complete)).unwrap().report;
        assert_eq!(report.verdict(), expected, "{goal}\n{report}");
    }
}

#[test]
fn a_file_is_an_obligation() {
    for goal in [
        "open(f, write, _, [alias(log)]), write(log, a), format(log, '~w', [b]), put(log, 97), close(log)",
        "open(f, write, S), set_stream(S, alias(log)), nl(log)",
        "tell(f), write('a.'), told, read_file_to_terms(f, T, [])",
        "\\+ exists_file(f)",
    ] {
        has_verdict("", goal, Verdict::CheckedWithObligations);
    }
    has_verdict(":- open(f, write, _, [alias(log)]).", "write(log, a)", Verdict::CheckedWithObligations);
    has_verdict(
        "",
        "write(current_output, a), prompt1(a), set_stream(user_output, encoding(utf8))",
        Verdict::Checked,
    );
}

#[test]
fn rows_of_csv_are_checked() {
    for goal in ["phrase(csv(R, [strip(true)]), `a, 1\r\n\"b\"\"\",2.5`)", "phrase(csv([row(1, 'a,b')]), C)"]
    {
        let report = load("").prove(Request::new().goal(goal).complete(true)).unwrap().report;
        assert_eq!(report.verdict(), Verdict::Checked, "{goal}\n{report}");
    }
}

const PRINTING: [&str; 6] = [
    "print(a)",
    "print(user_output, f(a))",
    "format('~p', [a])",
    "format(atom(_), '~W', [a, [portray(true)]])",
    "write_term(a, [portray(true)])",
    "print_message(error, a)",
];

#[test]
fn output_that_may_call_portray_is_never_confirmed() {
    for goal in PRINTING {
        has_verdict("", goal, Verdict::Checked);
        for program in ["portray(a) :- write(b).", "portray(_) :- fail.", ":- dynamic portray/1."] {
            has_verdict(program, goal, Verdict::CheckedWithObligations);
        }
    }
    has_verdict("portray(_) :- throw(no).", "writeq(a), format('~w', [a])", Verdict::Checked);
}

#[test]
fn a_hook_that_throws_cannot_be_proved_away() {
    let forged = |program: &str, goal: &str| {
        let document = format!("{goal}. step({goal}, builtin, [], []).");
        prolog(program).asked(goal).public_report(&document).verdict()
    };
    for goal in PRINTING.map(|goal| goal.replace("atom(_)", "atom(a)")) {
        assert_eq!(forged("", &goal), Verdict::Checked, "{goal}");
        assert_ne!(forged("portray(_) :- throw(no).", &goal), Verdict::Checked, "{goal}");
    }
    for program in ["message_hook(_, _, _) :- throw(no).", "prolog:message(_) --> { throw(no) }."] {
        assert_ne!(forged(program, "print_message(silent, a)"), Verdict::Checked, "{program}");
    }
}

#[test]
fn what_a_hook_changes_in_a_failed_branch_is_not_missed() {
    let program = ":- dynamic seen/0. portray(_) :- assertz(seen). p :- print(a), fail. p :- seen.";
    has_verdict(program, "p", Verdict::CheckedWithObligations);
    let program = "portray(T) :- nb_setarg(1, T, b). p(X) :- T = f(a), ( print(T), fail ; arg(1, T, X) ).";
    has_verdict(program, "p(X)", Verdict::CheckedWithObligations);
}

#[test]
fn stating_the_attributes_of_an_answer_leaves_its_proof_alone() {
    let program = "attribute_goals(X) --> [odd(X)], { q(_) }. q(1). q(2). odd(X) :- put_attr(X, user, odd).";
    has_verdict(program, "q(X) ; X = 3", Verdict::Checked);
    has_verdict(program, "odd(X), q(Y)", Verdict::CheckedWithObligations);
}
