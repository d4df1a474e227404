//! Schedules that a search without learning does not finish. Their optima are those that Chuffed proves.

use hornbook::{Error, Limit, Limits, Program, Request};

use crate::results;

const PROJECT: &str = include_str!("../../bench/hard/rcpsp_30.pl");
const JOB_SHOP: &str = include_str!("../../bench/hard/jobshop_10.pl");
const SEARCH: &str = "once(labeling([min, min(End)], Vars))";

fn changed(model: &str, old: &str, new: &str) -> Program {
    assert!(model.contains(old));
    Program::load(&model.replace(old, new)).unwrap()
}

#[track_caller]
fn assert_solved(program: &Program, optimum: &str, how: &str) {
    let mut query = program.query("run(R)").unwrap();
    assert_eq!(query.next().unwrap().unwrap().get("R").unwrap().to_string(), optimum, "{how}");
    let failures = query.statistics().failures;
    assert!(failures < 30_000, "{failures} failures with {how}");
}

#[test]
fn the_optimum_is_found_whatever_the_options() {
    for options in ["min", "leftmost", "ff, enum", "ffc, bisect", "max, down", "auto"] {
        let search = format!("once(labeling([{options}, min(End)], Vars))");
        assert_solved(&changed(PROJECT, SEARCH, &search), "66", options);
        assert_solved(&changed(JOB_SHOP, SEARCH, &search), "851", options);
    }
}

#[test]
fn a_machine_may_be_written_in_any_way() {
    let spellings = [
        "maplist([S, D, task(S, D, _, 1, _)]>>true, Starts, Ds, All), cumulative(All).",
        "apart(Starts, Ds).
        apart([], []).
        apart([S|Ss], [D|Ds]) :- maplist(in_turn(S, D), Ss, Ds), apart(Ss, Ds).
        in_turn(S, D, T, E) :- S + D #=< T #\\/ T + E #=< S.",
    ];
    for spelling in spellings {
        assert_solved(&changed(JOB_SHOP, "serialized(Starts, Ds).", spelling), "851", spelling);
    }
}

#[test]
fn fine_units_and_a_far_horizon_cost_little_more() {
    let in_seconds = "durations(Hours), maplist(maplist([H, S]>>(S is 3600 * H)), Hours, Ds), End in";
    for options in ["min", "leftmost"] {
        let model = JOB_SHOP.replace("4909", "2000000000").replace("[min,", &format!("[{options},"));
        assert_solved(&changed(&model, "durations(Ds), End in", in_seconds), "3063600", options);
    }
}

#[test]
fn a_deadline_that_cannot_be_met_has_no_answer() {
    let within =
        |end| results(&changed(PROJECT, SEARCH, &format!("End = {end}, once(label(Vars))")), "run(R)");
    assert_eq!(within(65).unwrap(), [""; 0]);
    assert_eq!(within(66).unwrap(), ["66"]);
}

#[test]
fn the_best_schedules_come_in_order() {
    let search = "findall(Vars, limit(40, labeling([max(-End)], Vars)), All), sort(All, All), \
        maplist([Each]>>last(Each, 66), All), length(All, 40), All = [Vars|_]";
    assert_eq!(results(&changed(PROJECT, SEARCH, search), "run(R)").unwrap(), ["66"]);
}

#[test]
fn an_objective_that_the_variables_leave_open_is_still_an_error() {
    let program = changed(PROJECT, SEARCH, "once(labeling([min(End)], Starts)), Vars = Vars");
    let caught = results(&program, "catch(run(_), error(R, _), true)");
    assert_eq!(caught.unwrap(), ["instantiation_error"]);
}

#[test]
fn the_limits_hold_while_it_learns() {
    let program = Program::load(PROJECT).unwrap();
    let mut limits = Limits::default();
    limits.memory_mb = 8;
    assert_eq!(program.count(Request::new().goal("run(66)").limits(limits)).unwrap(), 1);
    let mut limits = Limits::default();
    limits.inferences = Some(200_000);
    let outcome = program.count(Request::new().goal("run(_)").limits(limits));
    assert!(matches!(outcome, Err(Error::Limit(Limit::Inferences(_)))), "{outcome:?}");
}

#[test]
fn the_bounds_on_an_objective_leave_tied_answers_in_their_order() {
    let model = ":- use_module(library(clpfd)).
        tour(Next, Cost) :-
            Rows = [[-2, -1, 3, 2, 1, 4, 3], [0, 0, 4, -2, 0, 1, 4], [-1, 3, 4, 1, 2, 2, 3], [-2, -1, 2, 2, 3, 4, 3],
                    [0, 3, 4, 2, 3, -2, 4], [1, 0, -2, 0, 4, 1, 4], [0, 1, 3, -2, 4, -1, 3]],
            length(Next, 7), circuit(Next), maplist(element, Next, Rows, Costs), sum(Costs, #=, Cost).
        by_objective(Options, Next) :- tour(Next, Cost), labeling([min(Cost)|Options], Next).
        by_cost(Options, Next) :- tour(Next, Cost), between(-14, 28, Cost), labeling(Options, Next).
        agreed(Options, Count) :-
            findall(Next, by_objective(Options, Next), All),
            findall(Next, by_cost(Options, Next), All), length(All, Count).";
    let program = Program::load(model).unwrap();
    for options in ["ff", "ffc, down", "max", "min, enum"] {
        assert_eq!(results(&program, &format!("agreed([{options}], R)")).unwrap(), ["720"], "{options}");
    }
}
