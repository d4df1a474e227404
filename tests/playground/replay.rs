use hornbook::playground::{
    Moment, NodeState, Playground, Port, Replay, RunEnding, Stride, ViewChoice, WINDOW, Workspace,
};

use crate::common::load;
use crate::{ask, example, prolog, run, squares};

pub const CONSTRAINED: &str = r"
    :- use_module(library(clpfd)).
    queens(N, Options, Qs) :- length(Qs, N), Qs ins 1..N, all_distinct(Qs), apart(Qs), labeling(Options, Qs).
    apart([]).
    apart([Q|Qs]) :- apart(Qs, Q, 1), apart(Qs).
    apart([], _, _).
    apart([R|Rs], Q, D) :- Q #\= R + D, Q #\= R - D, E is D + 1, apart(Rs, Q, E).";

/// Queens that gather in an accumulator. The goals `grow` and `finish` say how.
pub fn accumulating(grow: &str, finish: &str) -> Workspace {
    prolog(&format!(
        "q(N, Qs) :- go(1, N, [], [], Qs).
         go(Row, N, _, Placed, Qs) :- {finish}, Row > N.
         go(Row, N, Seen, Placed, Qs) :-
             Row =< N, between(1, N, Q), \\+ (member(s(R, C, _), Seen), (C =:= Q ; abs(C - Q) =:= Row - R)),
             Next is Row + 1, {grow}.",
    ))
}
pub const PUSH: &str = "go(Next, N, [s(Row, Q, x)|Seen], [Q|Placed], Qs)";
pub const APPEND: &str = "append(Placed, [Q], More), go(Next, N, [s(Row, Q, x)|Seen], More, Qs)";

fn start(workspace: &Workspace, goal: &str) -> Replay {
    Playground::default().run(&ask(workspace, goal)).unwrap().replay(ViewChoice::default()).unwrap()
}

fn go(replay: &mut Replay, stride: Stride, count: u64) -> Moment {
    replay.forward(stride, count);
    while !replay.travel() {}
    replay.moment()
}

/// Each stop up to the next answer or the end.
fn until_answer(replay: &mut Replay, stride: Stride) -> Vec<Moment> {
    let mut moments = vec![go(replay, stride, 1)];
    while !matches!(moments[moments.len() - 1].port, Port::Answer | Port::End) {
        moments.push(go(replay, stride, 1));
    }
    moments
}

/// The distinct boards in turn, each as the columns of its queens.
fn boards(moments: &[Moment]) -> String {
    let columns = |moment: &Moment| {
        squares(moment.picture.as_ref().unwrap()).iter().map(|it| it.1.to_string()).collect()
    };
    let mut boards: Vec<String> = moments.iter().map(columns).collect();
    boards.dedup();
    boards.join(" ")
}

#[test]
fn ports_follow_the_box_model() {
    let mut replay = start(&prolog("q(1).\nq(2).\np(X) :- q(X), X > 1."), "p(X)");
    let ports: Vec<_> = until_answer(&mut replay, Stride::Event)
        .iter()
        .map(|it| format!("{:?} {}", it.port, it.goal))
        .collect();
    let expected = "Call p(X), Call p(X), Call q(X), Call q(1), Exit q(1), Call 1>1, Fail 1>1, Redo q(X), Redo q(2), \
                    Exit q(2), Call 2>1, Exit 2>1, Exit p(2), Answer p(2)";
    assert_eq!(ports.join(", "), expected);
    let end = go(&mut replay, Stride::Answer, 1);
    assert_eq!((end.port, end.answers), (Port::End, 1));
    assert!(matches!(end.ending, Some(RunEnding::Finished { .. })));
}

#[test]
fn backtracking_queens_go_on_and_come_off() {
    let moments = until_answer(&mut start(&example("queens.py"), "queens(4, B)"), Stride::Change);
    assert_eq!(
        boards(&moments),
        "1 12 1 13 132 13 134 13 1 14 142 1423 142 14 143 14 1  2 21 2 23 2 24 241 2413"
    );
    assert_eq!(moments.iter().map(|moment| moment.newest).take(2).collect::<Vec<_>>(), [Some(0), Some(1)]);
}

#[test]
fn permutation_queens_fill_the_board_before_any_test() {
    let moments = until_answer(&mut start(&example("permutation-queens.pl"), "queens(4, B)"), Stride::Change);
    let boards = boards(&moments);
    let full: Vec<_> = boards.split(' ').filter(|board| board.len() == 4).collect();
    assert_eq!(full.join(" "), "1234 1243 1324 1342 1423 1432 2134 2143 2314 2341 2413");
}

#[test]
fn queens_in_an_accumulator_go_on_and_come_off_in_their_final_rows() {
    let pairs = "go(Next, N, [s(Row, Q, x)|Seen], [Row-Q|Placed], Qs)";
    for (grow, finish, rows) in [
        (PUSH, "Qs = Placed", [4, 3, 2, 1]),
        (PUSH, "reverse(Placed, Qs)", [1, 2, 3, 4]),
        (APPEND, "Qs = Placed", [1, 2, 3, 4]),
        (pairs, "Qs = Placed", [1, 2, 3, 4]),
    ] {
        let moments = until_answer(&mut start(&accumulating(grow, finish), "q(4, Qs)"), Stride::Event);
        let board = |moment: &Moment| {
            let placed = squares(moment.picture.as_ref().unwrap());
            let column = |row| placed.iter().find(|it| it.0 == row).map(|it| it.1.to_string());
            rows.map(|row| column(row).unwrap_or("-".into())).concat()
        };
        let mut boards: Vec<String> = moments.iter().map(board).collect();
        boards.dedup();
        let expected = "---- 1--- 13-- 1--- 14-- 142- 14-- 1--- ---- 2--- 24-- 241- 2413";
        assert_eq!(boards.join(" "), expected, "{grow} {finish}");
        let first = moments.iter().find(|moment| board(moment) == "1---").unwrap();
        assert!(!first.bindings[0].value.starts_with('['), "the variable is still unbound");
    }
    let hopeless = until_answer(&mut start(&accumulating(PUSH, "Qs = Placed"), "q(3, Qs)"), Stride::Change);
    assert!(hopeless.iter().flat_map(|it| &it.picture).any(|it| squares(it) == [(2, 3), (3, 1)]));
    assert_eq!(squares(hopeless[hopeless.len() - 1].picture.as_ref().unwrap()), [], "the board stays");
}

#[test]
fn constraints_rule_squares_out() {
    let moments = until_answer(&mut start(&prolog(CONSTRAINED), "queens(6, [], Qs)"), Stride::Change);
    let first = moments.iter().find(|moment| moment.port == Port::Choice).unwrap();
    let picture = first.picture.as_ref().unwrap();
    assert_eq!((first.goal.as_str(), squares(picture)), ("Qs[1] = 1", vec![(1, 1)]));
    assert_eq!(picture.ruled_out, [6, 7, 12, 14, 18, 21, 24, 28, 30, 35]);
    assert!(
        first
            .bindings
            .iter()
            .any(|binding| (binding.name.as_str(), binding.value.as_str()) == ("Qs[3]", "2\\/4..6"))
    );
    assert!(boards(&moments).ends_with("246135"));
}

#[test]
fn a_replay_makes_the_choices_that_the_solver_counts() {
    let dead_ends = ["[]", "[ff]"].map(|options| {
        let (program, goal) = (prolog(CONSTRAINED), format!("queens(12, {options}, Qs)"));
        let moments = until_answer(&mut start(&program, &goal), Stride::Change);
        let refuted = moments.iter().filter(|moment| moment.sentence.starts_with("Choosing")).count();
        let mut query = load(CONSTRAINED).query(goal.as_str()).unwrap();
        query.next().unwrap().unwrap();
        assert_eq!(refuted as u64, query.statistics().failures);
        refuted
    });
    assert!(dead_ends[1] < dead_ends[0], "{dead_ends:?}");
}

#[test]
fn stepping_over_and_back_return_to_the_same_moments() {
    let mut replay = start(&example("queens.py"), "queens(4, B)");
    let call = std::iter::repeat_with(|| go(&mut replay, Stride::Event, 1))
        .find(|it| it.goal.starts_with("count_up"))
        .unwrap();
    let exit = go(&mut replay, Stride::Over, 1);
    assert_eq!(
        (exit.port, exit.goal.as_str(), exit.depth),
        (Port::Exit, "count_up(1, 4, [1, 2, 3, 4])", call.depth)
    );
    for _ in call.index..exit.index {
        replay.back(Stride::Event);
    }
    assert_eq!((replay.moment().index, replay.moment().sentence), (call.index, call.sentence));
    assert_eq!(go(&mut replay, Stride::Over, 1).index, exit.index);
}

#[test]
fn the_tree_grows_and_shrinks_with_the_replay() {
    let mut replay = start(&example("queens.py"), "queens(4, B)");
    assert_eq!(go(&mut replay, Stride::Answer, 2).goal, "queens(4, [3, 1, 4, 2])");
    let labels = |replay: &Replay, state| {
        let nodes = replay.tree(1000).into_iter().skip(1).filter(|node| node.state == state);
        nodes.map(|node| node.label).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(labels(&replay, NodeState::Answer).matches('=').count(), 8);
    replay.back(Stride::Answer);
    assert_eq!(labels(&replay, NodeState::Answer), "B[1] = 2, B[2] = 4, B[3] = 1, B[4] = 3");
    assert!(labels(&replay, NodeState::Failed).starts_with("B[1] = 1, B[2] = 2, B[2] = 3"));
    assert!(replay.tree(5).len() < 10);
}

#[test]
fn only_a_window_of_an_endless_search_is_kept() {
    let mut replay = start(&prolog("p(X) :- between(1, inf, X), X < 0."), "p(X)");
    let last = go(&mut replay, Stride::Event, 2 * WINDOW as u64).index;
    replay.back(Stride::Answer);
    assert_eq!((last - replay.moment().index + 1, replay.moment().can_go_back), (WINDOW as u64, false));
}

#[test]
fn an_endless_recursion_or_an_error_ends_the_replay() {
    let ending = |program| go(&mut start(&prolog(program), "p"), Stride::Answer, 1).ending.unwrap();
    assert!(matches!(ending("p :- q(0).\nq(N) :- q(s(N))."), RunEnding::Limit { .. }));
    assert!(matches!(ending("p :- throw(up)."), RunEnding::Error { .. }));
}

/// The tracing interpreter is a second implementation of control, so it is held to the machine's answers.
#[test]
fn a_replay_finds_the_answers_of_a_real_run() {
    let controls = prolog(
        "a(1). a(2). a(3).
         cut(X) :- a(X), X > 1, !.\ncut(9).
         nested(X, Y) :- ( a(X), ( X =:= 2 -> ! ; true ) ; X = 0 ), ( a(Y), Y > X *-> true ; Y = none ).
         local(X) :- call((a(X), !)) ; G = (a(X), !), G ; \\+ (a(Y), !, Y > 1), X = 7.
         caught(X) :- catch((a(X), X > 1, throw(got(X))), got(X), true).
         all(L, N) :- findall(X, a(X), L), aggregate_all(count, a(_), N), forall(a(Y), Y < 4).
         stored(X) :- assertz((d(Y) :- a(Y), Y > 1, !)), assertz(d(8)), d(X).
         late(X) :- freeze(X, X > 1), dif(X, 3), lists:member(X, [1, 2, 3, 4]).",
    );
    let goals = ["cut(X)", "nested(X, Y)", "local(X)", "caught(X)", "all(L, N)", "stored(X)", "late(X)"];
    let gallery = [
        ("queens.py", "once(queens(5, Board))"),
        ("search-strategies.pl", "solve(first, 5, Board)"),
        ("access-policy.py", "allowed(User, Action, Resource)"),
        ("ferries.pl", "reachable(harbour, Island)"),
        ("sentences.pl", "phrase(sentence(Tree), [the, fox, watches, the, owl, with, a, lantern])"),
        ("knapsack.pl", "once(load(15, Packed, Worth))"),
        ("send-more-money.py", "money(Send, More, Money)"),
        ("type-inference.py", "type_of('compose', Type)"),
    ];
    let gallery = gallery.map(|(file, goal)| (example(file), goal.to_owned()));
    for (program, goal) in goals.map(|goal| (controls.clone(), goal.to_owned())).into_iter().chain(gallery) {
        let expected: Vec<_> =
            run(&program, &goal, usize::MAX).answers(0, 100).into_iter().map(|row| row.text).collect();
        let mut replay = start(&program, &goal);
        let stops = std::iter::repeat_with(|| go(&mut replay, Stride::Answer, 1));
        let found: Vec<_> =
            stops.take_while(|moment| moment.port == Port::Answer).map(|moment| moment.goal).collect();
        assert!(!expected.is_empty() && found == expected, "{goal}: {found:?} for {expected:?}");
    }
}
