//! Random programs over the numbers 0 to 3, whose meaning a naive evaluator can work out.
//!
//! `p0` and `p1` are facts. Each later predicate uses earlier ones, and itself only positively.

use hornbook::Notation;

use crate::common::random::Random;

pub const PREDICATES: usize = 5;
pub const VALUES: usize = 4;

/// Spellings in the rule language and in Prolog. `@` is an earlier predicate and `#` a number.
/// Each goal may read X and Z, and gives Y a value.
const BINDERS: [[&str; 2]; 8] = [
    ["@(Z, Y)", "@(Z, Y)"],
    ["@(Y, _)", "@(Y, _)"],
    ["is_(Y, mod(add(Z, #), 4))", "Y is (Z + #) mod 4"],
    ["or_(@(Z, Y), [unify(Y, #), le(X, Z)])", "(@(Z, Y) ; Y = #, X =< Z)"],
    ["once(@(Y, Z))", "once(@(Y, Z))"],
    ["call([@(X, Y), ne(Y, #)])", "call(@, X, Y)"],
    ["member(Y, [#, Z])", "member(Y, [#, Z])"],
    ["or_([lt(X, Z), unify(Y, X)], unify(Y, #))", "(X < Z -> Y = X ; Y = #)"],
];

const TESTS: [[&str; 2]; 9] = [
    ["'true'", "true"],
    ["ne(X, Y)", "X =\\= Y"],
    ["le(Y, add(X, #))", "Y =< X + #"],
    ["not_(@(Y, X))", "\\+ @(Y, X)"],
    ["not_(@(Y, _))", "(@(Y, _) -> X > 0 ; X < 3)"],
    ["not_unify(f(X, Y), f(#, _))", "f(X, Y) \\= f(#, _)"],
    ["not_(unify(f(X, Y), f(_, #)))", "(f(X, Y) = f(_, #) -> fail ; true)"],
    ["findall(_, @(_, Y), [])", "findall(_, @(_, Y), [])"],
    ["or_(gt(X, #), @(Y, Y))", "X >= Y, !"],
];

/// One clause to a line. Programs with one `shape` differ only in their numbers.
pub fn program(notation: Notation, shape: &mut Random, numbers: &mut dyn FnMut() -> usize) -> String {
    let side = usize::from(notation == Notation::Prolog);
    let mut text = [String::new(), format!(":- table p{}/2.\n", PREDICATES - 1)][side].clone();
    let mut add = |template: &str, level: usize, shape: &mut Random| {
        for character in template.chars().chain(['\n']) {
            match character {
                '@' => text += &format!("p{}", shape.below(level)),
                '$' => text += &format!("p{level}"),
                '#' => text += &numbers().to_string(),
                _ => text.push(character),
            }
        }
    };
    for level in 0..PREDICATES {
        for clause in 0..if level < 2 { 4 } else { 2 } {
            let recursive = level == PREDICATES - 1 && clause == 1;
            let first = if recursive { "$(X, Z)" } else { "@(X, Z)" };
            let test = shape.pick(&TESTS[..TESTS.len() - usize::from(level == PREDICATES - 1)])[side];
            let body = format!("{first}, {}, {test}", shape.pick(&BINDERS)[side]);
            let template = match notation {
                Notation::Rules if level < 2 => "fact($(#, #))".into(),
                Notation::Rules if level == PREDICATES - 1 || shape.below(2) == 0 => {
                    format!("implies([{body}], $(X, Y))")
                }
                Notation::Rules => format!("implied_by($(X, Y), [{body}])"),
                Notation::Prolog if level < 2 => "$(#, #).".into(),
                Notation::Prolog => format!("$(X, Y) :- {body}."),
            };
            add(&template, level, shape);
        }
    }
    text
}
