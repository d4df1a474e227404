//! The number functions of both notations.

use hornbook::Notation;
use kernel::arithmetic::evaluate;
use kernel::syntax::FileId;
use kernel::syntax::rules::{read_goal, show};
use kernel::term::Term;

/// Each line is an expression, ` = `, and its value or error. Prolog's operators go through `struct`.
fn assert_values(notation: Notation, table: &str) {
    for line in table.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (expression, expected) = line.split_once(" = ").unwrap();
        let outcome = evaluate(notation, &read_goal(expression, FileId::Input).unwrap().term);
        assert_eq!(show(&outcome.map_or_else(|error| error.formal(), Term::from)), expected, "{expression}");
    }
}

#[test]
fn the_rule_language_computes_as_python_does() {
    assert_values(
        Notation::Rules,
        "
        div(4, 2) = 2.0
        div(10 ** 400, 10 ** 399) = 10.0
        div(2 ** 53 + 1, -3) = -3002399751580331.0
        div(0, -10 ** 30) = -0.0
        floordiv(-7, 3) = -3
        floordiv(-2 ** 63, -1) = 9223372036854775808
        floordiv(1, 0.1) = 9.0
        mod(-7, 3) = 2
        mod(7.5, -2) = -0.5
        mod(-10 ** 30, 7) = 6
        fmod(-7, 3) = -1.0
        pow(2, 100) = 1267650600228229401496703205376
        pow(2, -1) = 0.5
        pow(-1, 10 ** 30 + 1) = -1
        shl(1, 64) = 18446744073709551616
        shr(-5, 1) = -3
        shr(-5, 10 ** 30) = -1
        or(and(12, 10), xor(1, not(2))) = -4
        round(2.5) = 2
        round(-3.5) = -4
        round(2.675, 2) = 2.67
        round(250, -2) = 200
        round(250.1, -2) = 300.0
        int(-1e20) = -100000000000000000000
        ceil(-0.5) = 0
        min(1, 1.0) = 1
        max(2.0 ** 53, 2 ** 53 + 1, 0) = 9007199254740993
        isqrt(10 ** 40 - 1) = 99999999999999999999
        log(8, 2) = 3.0
        log10(10 ** 400) = 400.0
        exp(1) = 2.718281828459045
        hypot(3, 4) = 5.0
        degrees(div(tau, 2)) = 180.0
        gcd(-12, 18, 0) = 6
        lcm(-4, 6) = 12
        div(1, 0.0) = evaluation_error('zero_divisor')
        mod(1, 0) = evaluation_error('zero_divisor')
        pow(0, -1) = evaluation_error('zero_divisor')
        pow(-8, 0.5) = evaluation_error('undefined')
        sqrt(-1) = evaluation_error('undefined')
        log(0) = evaluation_error('undefined')
        shl(1, -1) = evaluation_error('undefined')
        mul(1e308, 10) = evaluation_error('float_overflow')
        add(10 ** 400, 0.5) = evaluation_error('float_overflow')
        pow(9, 9 ** 12) = resource_error('integer_size')
        shl(1, 2 ** 26) = resource_error('integer_size')
        mul(shl(1, 2 ** 25), shl(2, 2 ** 25)) = resource_error('integer_size')
        and(1.0, 1) = type_error('integer', 1.0)
        add(1, X) = 'instantiation_error'
        add(1, inf) = type_error('evaluable', struct('/', 'inf', 0))
        ",
    );
}

#[test]
fn prolog_computes_as_iso_and_swi_prolog_do() {
    assert_values(
        Notation::Prolog,
        "
        struct('/', 4, 2) = 2
        struct('/', 7, 2) = 3.5
        struct('//', -7, 2) = -3
        div(-7, 2) = -4
        rem(-7, 2) = -1
        mod(-7, 2) = 1
        struct('**', 2, 3) = 8
        struct('**', 2, -1) = 0.5
        struct('^', 3, 37) = 450283905890997363
        struct('^', -1, -3) = -1
        struct('<<', 8, -2) = 2
        struct('-', -2 ** 63) = 9223372036854775808
        round(2.5) = 3
        truncate(-2.7) = -2
        sign(-2.5) = -1.0
        float_fractional_part(-2.5) = -0.5
        max(1, 1.0) = 1.0
        min(1, inf) = 1
        log(2, 8) = 3.0
        msb(1000) = 9
        powm(3, 200, 13) = 9
        max_tagged_integer = 1152921504606846975
        [97] = 97
        s'a' = 97
        struct('^', 2, -1) = 0.5
        struct('/', 1, 0) = evaluation_error('zero_divisor')
        struct('/', 0.0, 0) = evaluation_error('undefined')
        cot(0) = evaluation_error('undefined')
        integer(inf) = evaluation_error('undefined')
        mod(7.5, 2) = type_error('integer', 7.5)
        msb(0) = type_error('not_less_than_one', 0)
        foo(1) = type_error('evaluable', struct('/', 'foo', 1))
        ",
    );
}

#[test]
fn deep_and_shared_expressions_take_linear_time() {
    let value = |term| show(&evaluate(Notation::Rules, &term).unwrap().into());
    let shared = (0..100).fold(Term::Int(1), |term, _| Term::compound("add", [term.clone(), term]));
    assert_eq!(value(shared), "1267650600228229401496703205376");
    let deep = (0..300_000).fold(Term::Int(0), |term, _| Term::compound("add", [term, Term::Int(1)]));
    assert_eq!(value(deep), "300000");
}
