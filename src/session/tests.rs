//! A dialogue of several questions, and repeating it however it is sliced.

use std::cell::Cell;

use super::*;

const COUNTER: &str = "
    :- dynamic count/1.
    count(0).
    bump :- retract(count(N)), M is N + 1, assertz(count(M)).
    spin :- bump, spin.
    churn :- repeat, bump, fail.
    wander :- between(1, inf, N), ( N mod 3 =:= 0 -> bump ; atom_length(N, _) ), \\+ member(N, [a, b]), N < 0.
";

/// Its clock goes on by a millisecond at each look.
struct Ticking(Cell<f64>);

impl Host for Ticking {
    fn now_ms(&mut self) -> f64 {
        self.0.replace(self.0.get() + 1.0)
    }

    fn wait(&mut self, ms: f64) -> f64 {
        self.0.set(self.0.get() + ms.min(100.0));
        ms.min(100.0)
    }
}

fn question(program: &str, goal: &str) -> Question {
    let loaded = load(vec![Source::new("test", program)], None, &Vec::new(), Limits::default()).unwrap();
    Question::read(&loaded.theory, [goal.to_owned()]).unwrap()
}

fn open(program: &str, goal: &str) -> Session {
    Session::recorded(question(program, goal), Limits::default(), Box::new(Ticking(Cell::new(0.0))))
}

fn ask(session: &mut Session, goal: &str) {
    session.ask(Question::read(&session.question().theory, [goal.to_owned()]).unwrap());
}

/// The next thing that happens, in short.
fn next_within(session: &mut Session, fuel: u32) -> String {
    loop {
        return match session.advance(fuel) {
            Ok(Step::Paused) => continue,
            Ok(Step::Answer(answer)) => session.question().theory.show(&answer.instance),
            Ok(other) => format!("{other:?}"),
            Err(error) => error.to_string(),
        };
    }
}

fn next(session: &mut Session) -> String {
    next_within(session, FUEL)
}

/// The next answer of the session must be the first of each repetition, however that is sliced.
#[track_caller]
fn repeats(session: &mut Session) -> String {
    let answer = next(session);
    for (keep, fuel) in [(Keep::Answers, 7), (Keep::Proofs, 1000), (Keep::Proofs, 1 << 20)] {
        assert_eq!(
            next_within(&mut Session::repeat(session.journal(), keep), fuel),
            answer,
            "{keep:?}, {fuel}"
        );
    }
    answer
}

#[test]
fn what_a_goal_changes_stays_for_the_next() {
    let mut session =
        open(":- dynamic p/1.\n:- assertz(p(0)).", "assertz(p(1)), nb_setval(k, v), op(200, xfy, and)");
    next(&mut session);
    ask(&mut session, "assertz(p(2)), throw(up)");
    assert!(next(&mut session).contains("up was thrown"));
    ask(&mut session, "findall(X, p(X), Xs), nb_getval(k, V), current_op(P, _, and)");
    let answer = repeats(&mut session);
    assert!(answer.contains("[0, 1, 2]") && answer.contains("k, v") && answer.contains("200"), "{answer}");
    assert_eq!(session.statistics().answers, 1);
}

#[test]
fn a_halt_ends_only_its_question_unless_the_program_has_not_started() {
    let mut session = open(COUNTER, "bump, halt(3)");
    assert_eq!(next(&mut session), "Halted(3)");
    ask(&mut session, "count(N)");
    assert_eq!(repeats(&mut session), "count(1)");
    let mut script = open(":- halt(3).", "true");
    assert_eq!(next(&mut script), "Halted(3)");
    assert!(!script.takes_questions());
}

#[test]
fn a_startup_goal_that_is_left_is_not_taken_up_again() {
    for stuck in ["read(_)", "spin"] {
        let mut session = open(&format!("{COUNTER}:- bump, {stuck}.\n:- assertz(later)."), "true");
        (0..5).for_each(|_| drop(session.advance(100)));
        ask(&mut session, "later, findall(N, count(N), _)");
        assert!(repeats(&mut session).starts_with("later"));
    }
}

#[test]
fn what_leaves_a_trace_unseen_is_repeated_too() {
    for (goal, later) in [
        ("repeat, _ is random(9), fail", "X is random(1000000)"),
        ("tell(f), repeat, write(a), fail", "told, size_file(f, X)"),
        (
            "nb_setval(k, s(0)), nb_getval(k, S), between(1, inf, N), nb_setarg(1, S, N), fail",
            "nb_getval(k, X)",
        ),
        ("forall(between(1, 500, N), assertz(p(N))), retract(p(_)), fail", "aggregate_all(count, p(_), X)"),
    ] {
        for slices in [7, 30, 31] {
            let mut session = open("", goal);
            (0..slices).for_each(|_| drop(session.advance(41)));
            ask(&mut session, later);
            repeats(&mut session);
        }
    }
}

#[test]
fn a_later_goal_may_wait_though_the_code_was_compiled_for_none() {
    let program = ":- dynamic q/2.\np(X, R) :- X = 1, !, R = cut.\np(_, other).\nq(X, R) :- X = 1, !, R = cut.\nq(_, other).";
    let mut session = open(program, "p(_, A), q(_, B)");
    assert_eq!(next(&mut session), "p(1, cut), q(1, cut)");
    ask(&mut session, "dif(X, 1), p(X, A), q(X, B), X = 2");
    assert!(repeats(&mut session).contains("p(2, other), q(2, other)"));
}

#[test]
fn the_rule_language_answers_each_question_afresh() {
    let mut session = open("fact(a(1))\nimplies(a(X), b(X))", "b(X)");
    assert_eq!([next(&mut session), next(&mut session)], ["b(1)", "Finished"]);
    ask(&mut session, "b(X)");
    assert_eq!(repeats(&mut session), "b(1)");
}

#[test]
fn a_read_waits_for_all_that_it_needs() {
    let mut session =
        open("", "read(T), get_char(_), read_string(user_input, 3, S), read_line_to_string(user_input, L)");
    for piece in ["f(a,", " 'b.c'\n", ").\né", "", "é", "éx", "yz"] {
        assert_eq!(next(&mut session), "AwaitsInput", "before {piece}");
        assert_eq!(next(&mut session), "AwaitsInput");
        session.give_input(Some(piece));
    }
    assert_eq!(next(&mut session), "AwaitsInput");
    session.give_input(None);
    let answer = repeats(&mut session);
    assert!(["f(a, 'b.c')", "\"ééé\"", "\"xyz\""].iter().all(|part| answer.contains(part)), "{answer}");
}

#[test]
fn a_directive_and_a_forward_rule_can_wait_too() {
    let programs = [
        (":- dynamic got/1.\n:- get_char(C), assertz(got(C)).", "got(x)"),
        ("fact(a(1))\nimplies([a(_), get_char(C)], got(C))", "got('x')"),
    ];
    for (program, answer) in programs {
        let mut session = open(program, "got(C)");
        assert_eq!(next(&mut session), "AwaitsInput");
        session.give_input(Some("x"));
        assert_eq!(repeats(&mut session), answer);
    }
}

#[test]
fn a_goal_that_was_left_waiting_takes_no_input() {
    let mut session = open(COUNTER, "bump, read(_), bump");
    assert_eq!(next(&mut session), "AwaitsInput");
    ask(&mut session, "count(N), get_char(C)");
    assert_eq!(next(&mut session), "AwaitsInput");
    session.give_input(Some("a"));
    assert_eq!(repeats(&mut session), "count(1), get_char(a)");
}

#[test]
fn input_that_never_ends_reaches_the_memory_limit() {
    let limits = Limits { memory_mb: 1, ..Limits::default() };
    let mut session = Session::new(question("", "read(_)"), Keep::Answers, limits, Box::new(Silent));
    for _ in 0..1100 {
        next(&mut session);
        session.give_input(Some(&"a".repeat(1000)));
    }
    assert_eq!(next(&mut session), "the memory limit of 1 MiB was reached");
}

#[test]
fn padding_is_dropped_as_it_comes() {
    let limits = Limits { memory_mb: 1, ..Limits::default() };
    let goal = r#"read_string(user_input, ",", " ", _, "a")"#;
    let mut session = Session::new(question("", goal), Keep::Answers, limits, Box::new(Silent));
    for piece in std::iter::repeat_n(" ".repeat(1000), 1100).chain(["a,".to_owned()]) {
        assert_eq!(next(&mut session), "AwaitsInput");
        session.give_input(Some(&piece));
    }
    assert!(next(&mut session).starts_with("read_string"));
}

#[test]
fn a_goal_is_repeated_as_far_as_its_last_answer() {
    let mut session = open(COUNTER, "between(1, 9, _), bump");
    (0..3).for_each(|_| drop(next(&mut session)));
    ask(&mut session, "count(N)");
    assert_eq!(repeats(&mut session), "count(3)");
    let mut again = Session::repeat(session.journal(), Keep::Proofs);
    next(&mut again);
    assert_eq!(session.question().theory.show(&again.proof(0..1).unwrap().claims[0]), "count(3)");
}

#[test]
fn a_goal_that_was_stopped_is_repeated_to_the_same_effect() {
    for goal in ["spin", "churn", "wander"] {
        for fuel in (1..40).chain([4095, 4096, 4097, 9000, 12_345]) {
            let mut session = open(COUNTER, goal);
            (0..5).for_each(|_| drop(session.advance(fuel)));
            ask(&mut session, "findall(N, count(N), Ns)");
            repeats(&mut session);
        }
    }
}

#[test]
fn a_time_limit_runs_out_at_the_same_inference() {
    for goal in ["spin", "churn", "wander"] {
        let limited = format!("catch(call_with_time_limit(0.005, {goal}), time_limit_exceeded, true)");
        let mut session =
            open(COUNTER, &format!("{limited}, get_time(T), {limited}, findall(N, count(N), Ns)"));
        assert!(repeats(&mut session).contains("findall"));
    }
}

#[test]
fn sleep_takes_its_time_unless_a_limit_comes_first() {
    let slept = |goal: &str| {
        let timed =
            format!("get_time(A), catch({goal}, time_limit_exceeded, true), get_time(B), S is round(B - A)");
        repeats(&mut open("", &timed))
    };
    assert!(slept("sleep(3)").contains(" 3 is round"));
    assert!(slept("call_with_time_limit(2, sleep(60))").contains(" 2 is round"));
    assert!(slept("call_with_time_limit(60, sleep(2))").contains(" 2 is round"));
}

#[test]
fn bytes_become_text_with_a_warning_where_that_is_a_guess() {
    for bytes in [&b"\xc3\xa9."[..], b"\xef\xbb\xbf\xc3\xa9.", b"\xff\xfe\xe9\0.\0", b"\xfe\xff\0\xe9\0."] {
        let source = Source::decode("a", bytes).unwrap();
        assert_eq!((source.text(), source.warning()), ("é.", None));
    }
    let guesses = [
        (&b"p.\nlikes(zo\xeb, 'caf\xe9')."[..], "p.\nlikes(zoë, 'café').", "windows-1252", (2, 9)),
        (b"p('\xcf\xf0\xe8\xe2\xe5\xf2, \xec\xe8\xf0').", "p('Привет, мир').", "windows-1251", (1, 4)),
    ];
    for (bytes, text, encoding, place) in guesses {
        let source = Source::decode("a", bytes).unwrap();
        let (warning, location) = source.warning().map(|it| (it, it.location.as_ref().unwrap())).unwrap();
        assert_eq!((source.text(), (location.line, location.column)), (text, place));
        assert!(warning.message.ends_with(encoding), "{warning}");
    }
    for word in ["naïve", "Tromsø", "£3", "µm", "©2020", "ç", "Ñu", "œuf"] {
        assert_eq!(Source::decode("a", &encoding_rs::WINDOWS_1252.encode(word).0).unwrap().text(), word);
    }
    for (bytes, cause) in [
        (&b"\x7fELF\0"[..], "binary"),
        (b"\xff\xfe\0\xd8", "UTF-16LE"),
        (b"\xef\xbb\xbfp.\n% caf\xe9.", "UTF-8, but is not at line 2, column 6"),
    ] {
        assert!(Source::decode("a", bytes).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn written_files_last_from_goal_to_goal() {
    let mut session = open("", "tell(b), write('x. ')");
    next(&mut session);
    ask(&mut session, "write('y.'), told, tell(a), told, tmp_file_stream(text, _, _)");
    next(&mut session);
    ask(&mut session, "read_file_to_terms(b, T, [])");
    assert_eq!(repeats(&mut session), "read_file_to_terms(b, [x, y], [])");
    assert_eq!(Vec::from_iter(session.written_files()), [("b", &b"x. y."[..]), ("a", b"")]);
}

/// Every file is there, and holds the count of the reads so far.
struct Changing(Cell<u32>);

impl Files for Changing {
    fn read(&self, name: &str, _: &str) -> Result<Source, String> {
        Ok(Source::new(name, self.0.replace(self.0.get() + 1).to_string()))
    }
}

#[test]
fn a_repetition_reads_each_file_as_it_was() {
    let mut first = question(":- dynamic had/1.", "read_file_to_string(f, S, []), assertz(had(S))");
    first.files = Rc::new(Changing(Cell::new(0)));
    let mut session = Session::recorded(first, Limits::default(), Box::new(Silent));
    next(&mut session);
    ask(&mut session, "had(A), read_file_to_string(f, B, [])");
    assert_eq!(repeats(&mut session), r#"had("0"), read_file_to_string(f, "1", [])"#);
}

#[test]
fn a_read_has_a_prompt_unless_the_program_has_begun_a_line() {
    let goal =
        "write('Guess: '), read(_), read(_), prompt(_, '> '), prompt1('1> '), read(_), read(_), write(a)";
    let mut session = open("", goal);
    for expected in ["", "|: ", "1> ", "> "] {
        assert_eq!((&*next(&mut session), session.prompt()), ("AwaitsInput", expected));
        session.give_input(Some("a.\n"));
    }
    next(&mut session);
    ask(&mut session, "read(_)");
    assert_eq!((&*next(&mut session), session.prompt()), ("AwaitsInput", "> "));
}

#[test]
fn output_is_not_left_captured_by_a_goal_that_was_stopped() {
    let mut session = open("", "with_output_to(string(_), with_output_to(string(_), read(_)))");
    assert_eq!(next(&mut session), "AwaitsInput");
    ask(&mut session, "telling(S)");
    assert_eq!(repeats(&mut session), "telling(user)");
}

#[test]
fn a_trace_lasts_to_later_questions_and_is_repeated() {
    let recorder = Recorder::new(None, usize::MAX);
    let mut session =
        Session::recorded(question(COUNTER, "bump"), Limits::default(), Box::new(recorder.clone()));
    assert_eq!(next(&mut session), "bump");
    ask(&mut session, "trace");
    assert_eq!(repeats(&mut session), "trace");
    assert!(session.is_tracing());
    ask(&mut session, "count(N)");
    assert_eq!(repeats(&mut session), "count(1)");
    let [RunEvent::Output(written)] = &recorder.take_events()[..] else { panic!("no trace") };
    assert!(written.text.ends_with("   Exit: (1) count(1)\n"), "{}", written.text);
    for goal in ["spin", "churn", "wander"] {
        ask(&mut session, goal);
        assert!(matches!(session.advance(500), Ok(Step::Paused)));
    }
    ask(&mut session, "notrace, count(N)");
    repeats(&mut session);
    assert!(!session.is_tracing());
}
