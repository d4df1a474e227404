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

pub fn start(workspace: &Workspace, goal: &str) -> Replay {
    Playground::default().run(&ask(workspace, goal)).unwrap().replay(ViewChoice::default()).unwrap()
}

pub fn go(replay: &mut Replay, stride: Stride, count: u64) -> Moment {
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
        assert!(first.bindings.iter().all(|it| !it.value.starts_with('[')), "the variable is still unbound");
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

/// Every event to the end of the search.
pub fn whole(replay: &mut Replay) -> Vec<Moment> {
    let mut moments = vec![replay.moment()];
    while moments[moments.len() - 1].port != Port::End {
        moments.push(go(replay, Stride::Event, 1));
    }
    moments
}

fn labels(replay: &Replay, state: NodeState) -> Vec<String> {
    replay.tree(1000).into_iter().filter(|node| node.state == state).map(|node| node.label).collect()
}

#[test]
fn after_an_answer_a_labeling_goes_back_only_as_far_as_its_next_decision() {
    let mut replay = start(&example("constraint-queens.pl"), "queens(6, Columns)");
    let answer = go(&mut replay, Stride::Answer, 1);
    let retries: Vec<_> = std::iter::repeat_with(|| go(&mut replay, Stride::Event, 1))
        .take_while(|it| it.port == Port::Redo)
        .collect();
    let next = replay.moment().node;
    let parent = replay.tree(1000).into_iter().find(|node| node.id == next).unwrap().parent;
    assert_eq!((answer.port, retries.len()), (Port::Answer, 2));
    for retry in retries {
        assert_eq!(Some(retry.node), parent);
        assert_eq!(squares(retry.picture.as_ref().unwrap()), [(1, 2), (2, 4), (3, 6)]);
        assert_eq!(retry.bindings[0].value, "[2, 4, 6, _A, _B, _C]");
    }
}

#[test]
fn no_variable_is_said_to_be_itself_or_a_part_of_itself() {
    let reused = prolog("perm([], []).\nperm(L, [H|P]) :- select(H, L, R), perm(R, P).");
    let cases = [(example("constraint-queens.pl"), "queens(6, Columns)"), (reused, "perm([a, b, c], P)")];
    for (program, goal) in cases {
        for binding in whole(&mut start(&program, goal)).into_iter().flat_map(|moment| moment.bindings) {
            assert!(!binding.value.contains(&binding.name), "{goal}: {binding:?}");
        }
    }
    let first = go(&mut start(&prolog("likes(ann, ann)."), "Same = Who, likes(Who, Whom)"), Stride::Event, 2);
    assert_eq!(first.unbound, ["Same", "Whom"]);
    assert_eq!((first.bindings[0].name.as_str(), first.bindings[0].value.as_str()), ("Who", "Same"));
}

#[test]
fn the_end_says_what_dropped_choices_and_only_if_something_did() {
    let program = prolog(
        ":- dynamic d/1.
         a(1). a(2). a(3). d(1). d(2).
         first(X) :- a(X), !.
         last(X) :- a(X), X > 2, !.
         max(X, Y, X) :- X >= Y, !.\nmax(_, Y, Y).",
    );
    let cases = [
        ("once(a(X))", Some("`once`")),
        ("once((X = 1 ; X = 2))", Some("`once`")),
        ("once(member(X, [1, 2]))", Some("`once`")),
        ("once(d(X))", Some("`once`")),
        ("first(X)", Some("a cut")),
        ("max(2, 1, M)", Some("a cut")),
        ("a(X), !", Some("a cut")),
        ("( a(X) -> true ; true )", Some("an if-then-else")),
        ("limit(2, a(X))", Some("`limit`")),
        ("ignore(a(X))", Some("`ignore`")),
        ("catch((a(X), throw(up)), up, true)", Some("an exception")),
        ("first(X), once(a(Y))", Some("a cut and `once`")),
        ("a(X)", None),
        ("d(X)", None),
        ("d(7)", None),
        ("last(X)", None),
        ("max(1, 2, M)", None),
        ("once(a(3))", None),
        ("once((a(X), X > 2))", None),
        ("once(X #> 1)", None),
        ("limit(5, a(X))", None),
        ("( 1 < 2 -> a(X) ; true )", None),
        ("catch(a(X), _, true)", None),
        ("catch(throw(up), up, true)", None),
        ("findall(X, a(X), L), forall(a(Y), a(_)), \\+ a(4)", None),
    ];
    let mut wrong = Vec::new();
    for (goal, pruner) in cases {
        let moments = whole(&mut start(&program, goal));
        let end = &moments[moments.len() - 1].sentence;
        let is_right = match pruner {
            Some(pruner) => end.ends_with(&format!("never tried: {pruner} dropped them.")),
            None => end.starts_with("Every choice has been tried"),
        };
        let is_caught = moments.iter().any(|moment| moment.sentence.contains("is caught"));
        if !is_right || is_caught != goal.contains("throw") {
            wrong.push(format!("{goal}: {end}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    let answer = |goal| go(&mut start(&program, goal), Stride::Answer, 1).sentence;
    assert_eq!(answer("once(a(X))"), "Answer 1. No choice is left to undo.");
    assert_eq!(answer("a(X)"), "Answer 1. The search goes on by undoing its last choice.");
}

#[test]
fn the_queries_of_a_program_are_followed_in_turn_over_one_database() {
    let program = prolog(
        ":- dynamic seen/1.\nboard([2, 4, 1, 3]).
         ?- member(X, [a, b]), assertz(seen(X)).\n?- board(B).\n?- seen(Y), Y \\== a.",
    );
    let mut replay = start(&program, "");
    let moments = whole(&mut replay);
    assert!(moments[0].sentence.contains("3 queries in turn"));
    let stops = moments.iter().filter(|moment| matches!(moment.port, Port::Answer | Port::Query));
    let stops: Vec<_> =
        stops.map(|it| (it.query, it.answers, it.picture.is_some(), it.bindings.len())).collect();
    let expected = [
        (0, 1, false, 1),
        (0, 2, false, 1),
        (1, 2, true, 0),
        (1, 3, true, 1),
        (2, 3, false, 0),
        (2, 4, false, 1),
    ];
    assert_eq!(stops, expected);
    assert_eq!(replay.tree(100).iter().filter(|node| node.parent.is_none()).count(), 3);
    assert_eq!(labels(&replay, NodeState::Failed), ["Y = a"]);
}

#[test]
fn an_accumulator_that_its_caller_reverses_is_drawn_as_it_grows() {
    let program = accumulating(PUSH, "Qs = Placed").program;
    let program = prolog(&format!("{program}\nturned(N, Qs) :- go(1, N, [], [], Last), reverse(Last, Qs)."));
    let moments = until_answer(&mut start(&program, "turned(4, Qs)"), Stride::Change);
    assert_eq!(boards(&moments), "1 13 1 14 142 14 1  2 24 241 2413");
    assert_eq!(squares(moments[0].picture.as_ref().unwrap()), [(1, 1)]);
    assert!(moments.iter().all(|moment| moment.hint.is_none()));
}

#[test]
fn a_board_that_is_built_apart_says_so_and_the_tree_shows_the_choices() {
    let program = accumulating(PUSH, "Qs = Placed").program;
    let program =
        prolog(&format!("{program}\ncopied(N, Qs) :- q(N, Found), findall(Q, member(Q, Found), Qs)."));
    let mut replay = start(&program, "copied(4, Qs)");
    let moments = until_answer(&mut replay, Stride::Change);
    assert!(moments[0].hint.as_ref().unwrap().contains("`Qs` gets its values only later"));
    assert!(labels(&replay, NodeState::Failed).contains(&"between(1, 4, 3)".to_owned()));
    assert_eq!(moments[moments.len() - 1].hint, None);
}

#[test]
fn the_tree_has_the_choices_of_records_and_of_library_generators() {
    let program = prolog(
        "p(pair(X, Y)) :- member(X, [a, b]), member(Y, [a, b]), X \\== Y.\nq :- between(1, 3, N), N > 2.",
    );
    let tree = |goal, state| {
        let mut replay = start(&program, goal);
        whole(&mut replay);
        labels(&replay, state)
    };
    assert_eq!(tree("p(P)", NodeState::Failed), ["P[2] = a", "P[2] = b"]);
    assert_eq!(tree("q", NodeState::Failed), ["between(1, 3, 1)", "between(1, 3, 2)"]);
    // What a collection takes is no dead end, and neither is the branch that an error stops.
    let collecting = "findall(N, (between(1, 3, N), N > 1), L)";
    assert_eq!(tree(collecting, NodeState::Failed), ["N = 1"]);
    assert_eq!(tree(collecting, NodeState::Solved), ["N = 2", "N = 3"]);
    assert_eq!(tree("member(X, [a]), throw(X)", NodeState::Failed), [""; 0]);
}

#[test]
fn the_board_takes_the_size_of_each_answer() {
    let mut replay = start(&example("permutation-queens.pl"), "member(N, [5, 4, 6]), once(queens(N, B))");
    for size in [5, 4, 6] {
        let picture = go(&mut replay, Stride::Answer, 1).picture.unwrap();
        assert_eq!((picture.rows, picture.marks.len()), (size, size));
    }
}

#[test]
fn a_move_that_is_given_up_returns_to_the_moment_that_was_seen() {
    let mut replay = start(&example("queens.py"), "queens(4, B)");
    let seen = go(&mut replay, Stride::Change, 3);
    go(&mut replay, Stride::Change, 4);
    replay.return_to(seen.index);
    assert_eq!(replay.moment().sentence, seen.sentence);
    replay.back(Stride::Change);
    assert!(replay.moment().index < seen.index);
}

#[test]
fn the_rule_language_counts_a_repeated_answer_once() {
    let program = crate::rules("fact(b(1, 2), b(1, 3))\nimplied_by(c(X), b(X, _))");
    let moments = whole(&mut start(&program, "c(X)"));
    assert_eq!(moments.iter().filter(|moment| moment.sentence.contains("given already")).count(), 1);
    assert_eq!(moments[moments.len() - 1].sentence, "Every choice has been tried, with 1 answer.");
}
