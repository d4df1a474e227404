//! The builtins: their modes and errors, their behaviour on awkward input, and their manual.

#![cfg(not(target_arch = "wasm32"))]

mod awkward;
mod catalog;
#[path = "../common/mod.rs"]
mod common;
mod input;
mod sorting;
mod tables;

use std::cell::RefCell;
use std::rc::Rc;

use hornbook::{Answer, Error, Host, Limits, Program, Request};

const FIXTURE: &str = "
    :- dynamic cat/0, legs/2, insect/1.
    cat.
    legs(A, 6) :- insect(A).
    legs(A, 7) :- A, call(A).
    insect(ant).
    insect(bee).
    nat(0).
    nat(s(N)) :- nat(N).
    first(X) :- insect(X), !.
    spin :- spin.
    total([], Sum, All) => All = Sum.
    total([N|Ns], Sum, All) => Next is Sum + N, total(Ns, Next, All).
    twins(X-f(X)) => true.
    count_up :- between(1, inf, _), fail.
    main(Arguments) :- write(Arguments).
    elk(X) :- moose(X).
    shared(Depth, Leaf, Term) :- ( Depth =:= 0 -> Term = Leaf ; Term = f(T, T), D is Depth - 1, shared(D, Leaf, T) ).
";

fn fixture() -> Program {
    common::load(FIXTURE)
}

/// Gives its pieces of input in order, and keeps what is written.
struct Terminal {
    input: std::slice::Iter<'static, &'static str>,
    output: Rc<RefCell<String>>,
}

impl Host for Terminal {
    fn output(&mut self, text: &str) {
        self.output.borrow_mut().push_str(text);
    }

    fn input(&mut self) -> Option<String> {
        self.input.next().map(ToString::to_string)
    }
}

/// The first answers of a goal, and what it wrote.
fn run(
    program: &Program,
    goal: &str,
    limits: Limits,
    input: &'static [&'static str],
) -> Result<(Vec<Answer>, String), Error> {
    let output = Rc::new(RefCell::new(String::new()));
    let host = Terminal { input: input.iter(), output: output.clone() };
    let request = Request::new().goal(goal).limits(limits).max_answers(10).host(host);
    let answers = program.query(request)?.collect::<Result<_, _>>()?;
    Ok((answers, output.take()))
}
