//! The bridge, inside WebAssembly, where the stack is small and `usize` has 32 bits.
#![cfg(target_arch = "wasm32")]

use hornbook::wasm::ProgramHandle;
use hornbook::wasm::translation::set_translation;
use js_sys::{Array, BigInt, JSON, Reflect};
use serde_json::{Value, json};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

fn js<T: Tsify>(value: Value) -> Ts<T> {
    Ts::new_unchecked(JSON::parse(&value.to_string()).unwrap())
}

fn data(value: &JsValue) -> Value {
    serde_json::from_str(&String::from(JSON::stringify(value).unwrap())).unwrap()
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap()
}

fn load(text: &str) -> Result<ProgramHandle, JsValue> {
    set_translation(Some(0.0));
    ProgramHandle::new(
        &js(json!({ "sources": [{ "name": "test.pl", "text": text }], "files": [], "limits": {} })),
        Vec::new(),
        f64::INFINITY,
    )
}

/// Repeats a slice until it gives something.
fn settled(mut slice: impl FnMut(u32) -> Result<JsValue, JsValue>) -> Result<JsValue, JsValue> {
    loop {
        let result = slice(10_000)?;
        if !result.is_undefined() {
            return Ok(result);
        }
    }
}

fn first(text: &str, asking: Value) -> Result<JsValue, JsValue> {
    let mut query = load(text)?.start(&js(asking), &js(json!("answers")))?;
    settled(|fuel| query.advance(fuel, f64::INFINITY))
}

fn bindings(text: &str, goal: &str) -> JsValue {
    field(&first(text, json!({ "goals": [goal], "limits": {} })).unwrap(), "bindings")
}

#[wasm_bindgen_test]
fn each_kind_of_term_has_its_shape() {
    let tail = json!({ "type": "variable", "name": "A" });
    let arguments = json!([[], "é", -1.5, { "type": "string", "text": "s" }, { "type": "partial", "items": [1], "tail": tail }]);
    assert_eq!(
        data(&bindings("", "X = f([], é, -1.5, \"s\", [1|T])")),
        json!({ "X": { "type": "compound", "name": "f", "args": arguments }, "T": tail })
    );
}

#[wasm_bindgen_test]
fn integers_become_big_where_a_number_would_round() {
    let values = bindings("", "A is 2^53 - 1, B is -(2^53), C is 2^64");
    assert_eq!(field(&values, "A").as_f64(), Some(9_007_199_254_740_991.0));
    assert_eq!(field(&values, "B"), JsValue::from(BigInt::from(-(1_i64 << 53))));
    assert_eq!(field(&values, "C"), JsValue::from(1_u128 << 64));
}

#[wasm_bindgen_test]
fn a_deep_term_crosses_without_recursion() {
    let program = "deep(0, z) :- !.\ndeep(N, s(P)) :- M is N - 1, deep(M, P).";
    let (mut term, mut depth) = (field(&bindings(program, "deep(100000, P)"), "P"), 0);
    while term.is_object() {
        (term, depth) = (Array::from(&field(&term, "args")).get(0), depth + 1);
    }
    assert_eq!((depth, term.as_string().unwrap().as_str()), (100_000, "z"));
}

#[wasm_bindgen_test]
fn repeated_parts_are_one_object_only_in_a_large_value() {
    let rows = |side: u32| {
        let goal = format!("numlist(1, {side}, Row), length(Rows, {side}), maplist(=(Row), Rows)");
        Array::from(&field(&bindings("", &goal), "Rows"))
    };
    let (small, large) = (rows(20), rows(400));
    assert_ne!(small.at(-1), small.at(-2));
    assert_eq!(large.at(-1), large.at(-2));
    assert_eq!(data(&large.at(-1)), json!((1..=400).collect::<Vec<_>>()));
}

#[wasm_bindgen_test]
fn faults_are_plain_data() {
    let fault = data(&load("p(1).\np(2 3).").err().unwrap());
    let place = &fault["diagnostics"][0]["location"];
    assert_eq!(
        [&fault["kind"], &place["line"], &place["marked"]],
        [&json!("invalid"), &json!(2), &json!("3")]
    );
    let fault = data(
        &first("spin :- spin.", json!({ "goals": ["spin"], "limits": { "inferences": 50 } })).unwrap_err(),
    );
    assert_eq!([&fault["kind"], &fault["limit"]], ["limit", "inferences"]);
}

#[wasm_bindgen_test]
fn a_memory_limit_beyond_the_address_space_is_no_error() {
    let answer = first("p.", json!({ "goals": ["p"], "limits": { "memoryMb": 4096 } })).unwrap();
    assert_eq!(data(&answer)["text"], "p");
}

#[wasm_bindgen_test]
fn output_waits_in_order_until_it_is_collected() {
    let asking = js(json!({ "goals": ["write(a), write(b), write(user_error, c)"], "limits": {} }));
    let mut query = load("").unwrap().start(&asking, &js(json!("count"))).unwrap();
    while query.ending().unwrap().is_none() {
        query.advance(10_000, f64::INFINITY).unwrap();
    }
    assert_eq!(JsValue::from(query.ending().unwrap().unwrap()), "exhausted");
    let written = json!([{ "stream": "stdout", "text": "ab" }, { "stream": "stderr", "text": "c" }]);
    assert_eq!(
        data(&Array::from_iter(query.take_events().unwrap().unwrap().into_iter().map(JsValue::from))),
        written
    );
    assert!(query.take_events().unwrap().is_none());
}

#[wasm_bindgen_test]
fn a_proof_that_is_written_here_checks() {
    let asking = js(json!({ "goals": ["queens(4, Qs)"], "limits": {} }));
    let mut query =
        load(include_str!("../api/queens.pl")).unwrap().start(&asking, &js(json!("proofs"))).unwrap();
    while query.ending().unwrap().is_none() {
        query.advance(10_000, f64::INFINITY).unwrap();
    }
    let program = hornbook::Program::load(include_str!("../api/queens.pl")).unwrap();
    let report = program.check(query.document(f64::INFINITY).unwrap(), "queens(4, Qs)").unwrap();
    let summary = serde_json::to_value(report).unwrap();
    assert_eq!(summary["verdict"], "checked");
    assert_eq!(summary["answers"], json!(["queens(4, [2, 4, 1, 3])", "queens(4, [3, 1, 4, 2])"]));
}
