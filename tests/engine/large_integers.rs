//! Large integers in both notations, against `num-bigint`.

use hornbook::{Notation, Program, Source};
use kernel::arithmetic::{ArithmeticError, evaluate};
use kernel::term::{IBig, Number, Term};
use num_bigint::{BigInt, Sign};
use num_integer::Integer;

use crate::common::random::Random;

impl Random {
    /// Of about so many bits, in one of the shapes that carries and estimates of quotients get wrong.
    fn natural(&mut self, bits: usize) -> BigInt {
        let power = big(1) << bits;
        match self.below(5) {
            0 => power + self.below(3) - 1,
            1 => &power - (big(1) << self.below(bits + 1)),
            2 => {
                let (mut value, mut length) = (big(0), 0);
                while length < bits {
                    let (ones, zeros) = (1 + self.below(bits / 3 + 1), self.below(bits / 3 + 1));
                    value = (((value + 1) << ones) - 1) << zeros;
                    length += ones + zeros;
                }
                value >> (length - bits)
            }
            shape => {
                let edges = [0, 1, u64::MAX, u64::MAX - 1, 1 << 63, (1 << 63) - 1];
                let mut word = || if shape == 3 { edges[self.below(edges.len())] } else { self.word() };
                let bytes: Vec<u8> = (0..=bits / 64).flat_map(|_| word().to_le_bytes()).collect();
                BigInt::from_bytes_le(Sign::Plus, &bytes) >> (64 - bits % 64)
            }
        }
    }

    /// Sizes are spread evenly over their logarithms, and half are at the edge of a word.
    fn integer(&mut self, most_bits_log: usize) -> BigInt {
        let scale = 6 + self.below(most_bits_log - 5);
        let bits = self.below(1 << scale);
        let bits = if self.below(2) == 0 { bits / 64 * 64 + [0, 1, 60, 63][self.below(4)] } else { bits };
        let value = self.natural(bits);
        if self.below(2) == 0 { value } else { -value }
    }
}

fn big(value: i64) -> BigInt {
    value.into()
}

fn magnitude(value: &BigInt) -> BigInt {
    value.magnitude().clone().into()
}

fn term(value: &BigInt) -> Term {
    IBig::from_le_bytes(&value.to_signed_bytes_le()).into()
}

fn apply(notation: Notation, name: &str, arguments: &[&BigInt]) -> Result<Number, ArithmeticError> {
    evaluate(notation, &Term::compound(name, arguments.iter().map(|argument| term(argument))))
}

/// `names` are Prolog's and the rule language's, or empty where one has no such function.
#[track_caller]
fn agree(names: [&str; 2], arguments: &[&BigInt], expected: &BigInt) {
    for (notation, name) in [Notation::Prolog, Notation::Rules].into_iter().zip(names) {
        if !name.is_empty() {
            let found = apply(notation, name, arguments).map(Term::from);
            assert!(found == Ok(term(expected)), "{name} of {arguments:x?}");
        }
    }
}

fn agree_on_pair(left: &BigInt, right: &BigInt) {
    let pair = &[left, right];
    agree(["+", "add"], pair, &(left + right));
    agree(["-", "sub"], pair, &(left - right));
    agree(["*", "mul"], pair, &(left * right));
    agree(["/\\", "and"], pair, &(left & right));
    agree(["\\/", "or"], pair, &(left | right));
    agree(["xor", "xor"], pair, &(left ^ right));
    agree(["min", "min"], pair, left.min(right));
    agree(["max", "max"], pair, left.max(right));
    if *right == big(0) {
        return assert_eq!(apply(Notation::Prolog, "mod", pair), Err(ArithmeticError::ZeroDivisor));
    }
    agree(["//", ""], pair, &(left / right));
    agree(["rem", ""], pair, &(left % right));
    agree(["div", "floordiv"], pair, &left.div_floor(right));
    agree(["mod", "mod"], pair, &left.mod_floor(right));
    agree(["/", ""], &[&(left * right), right], left);
}

#[test]
fn functions_of_two_integers() {
    let mut random = Random(1);
    for (rounds, most_bits_log) in [(3000, 12), (120, 18)] {
        for _ in 0..rounds {
            let (left, right) = (random.integer(most_bits_log), random.integer(most_bits_log));
            agree_on_pair(&left, &right);
            // Just at a multiple, where an estimated quotient needs correcting.
            agree_on_pair(&(&left * &right + random.below(3) - 1), &right);
        }
    }
}

#[test]
fn common_divisors_and_multiples() {
    let mut random = Random(2);
    for (rounds, most_bits_log) in [(2000, 10), (300, 15)] {
        for _ in 0..rounds {
            let factor = random.integer(most_bits_log);
            let (left, right) =
                (random.integer(most_bits_log) * &factor, random.integer(most_bits_log) * &factor);
            agree(["gcd", "gcd"], &[&left, &right], &left.gcd(&right));
            agree(["lcm", "lcm"], &[&left, &right], &left.lcm(&right));
        }
    }
}

/// These go in stages, and the oracle would take too long, so the answer is known from how they are made.
#[test]
fn common_divisors_of_huge_integers() {
    let mut random = Random(3);
    for factor_bits in [10, 70_000, 140_000, 250_000] {
        let factor = random.natural(factor_bits) + 1;
        let (threes, sevens) = (big(3).pow(90_000) * &factor, big(7).pow(80_000) * &factor);
        agree(["gcd", ""], &[&threes, &-&sevens], &factor);
        agree(["gcd", ""], &[&threes, &threes], &threes);
        agree(["gcd", ""], &[&(&threes << 200_000), &threes], &threes);
    }
    let ones = |count: usize| (big(1) << count) - 1;
    agree(["gcd", ""], &[&ones(7 * 40_009), &ones(5 * 40_009)], &ones(40_009));
}

#[test]
fn functions_of_one_integer() {
    let mut random = Random(4);
    for _ in 0..1500 {
        let value = &random.integer(15);
        let natural = &magnitude(value);
        agree(["-", "neg"], &[value], &-value);
        agree(["abs", "abs"], &[value], natural);
        agree(["\\", "not"], &[value], &!value);
        agree(["succ", ""], &[value], &(value + 1));
        agree(["sign", ""], &[value], &big(value.cmp(&big(0)) as i64));
        agree(["truncate", "int"], &[value], value);
        agree(["popcount", ""], &[natural], &natural.magnitude().count_ones().into());
        if let Some(zeros) = natural.trailing_zeros() {
            agree(["lsb", ""], &[natural], &zeros.into());
            agree(["msb", ""], &[natural], &(natural.bits() - 1).into());
            agree(["", "isqrt"], &[&(natural * natural - 1)], &(natural - 1));
        }
        agree(["", "isqrt"], &[natural], &natural.sqrt());
        agree(["", "isqrt"], &[&(natural * natural)], natural);

        let count = random.below(natural.bits() as usize + 130);
        agree(["<<", "shl"], &[value, &count.into()], &(value << count));
        agree([">>", "shr"], &[value, &count.into()], &(value >> count));
        agree(["getbit", ""], &[natural, &count.into()], &big(natural.bit(count as u64).into()));

        let unit = big(10).pow(count as u32 / 4 + 1);
        let (units, rest) = value.div_mod_floor(&unit);
        let is_up = &rest * 2 > unit || (&rest * 2 == unit && units.is_odd());
        agree(["", "round"], &[value, &-BigInt::from(count / 4 + 1)], &((units + u8::from(is_up)) * unit));
    }
}

#[test]
fn powers() {
    let mut random = Random(5);
    for _ in 0..500 {
        let (base, exponent) = (random.integer(10), random.below(70) as u32);
        agree(["^", "pow"], &[&base, &exponent.into()], &base.pow(exponent));
        agree(["**", ""], &[&base, &exponent.into()], &base.pow(exponent));
        let [base, exponent, modulus] = [12, 8, 11].map(|size| magnitude(&random.integer(size)) + 1);
        agree(["powm", ""], &[&base, &exponent, &modulus], &base.modpow(&exponent, &modulus));
    }
}

/// A float that is not negative, times `2 ^ 1074`, which makes each an integer. Infinity is `2 ^ 1024`.
fn scaled(float_bits: u64) -> BigInt {
    let (exponent, fraction) = (float_bits >> 52, float_bits & ((1 << 52) - 1));
    if exponent == 0 { fraction.into() } else { BigInt::from(fraction | 1 << 52) << (exponent - 1) }
}

/// Neither neighbour of the result is nearer to `top / bottom`, and a tie went to the even one.
#[track_caller]
fn assert_nearest(found: Result<Number, ArithmeticError>, top: &BigInt, bottom: &BigInt) {
    let float = match found {
        Ok(Number::Float(float)) => float,
        Err(ArithmeticError::FloatOverflow) => f64::INFINITY,
        other => panic!("{other:?}"),
    };
    let (bits, target) = (float.abs().to_bits(), magnitude(top) << 1074);
    let distance = |bits| magnitude(&(scaled(bits) * magnitude(bottom) - &target));
    let neighbours = [bits.checked_sub(1), float.is_finite().then_some(bits + 1)];
    for neighbour in neighbours.into_iter().flatten() {
        let order = distance(bits).cmp(&distance(neighbour));
        assert!(order.is_lt() || (order.is_eq() && bits % 2 == 0), "{top} / {bottom} gave {float:e}");
    }
    assert!(float == 0.0 || float.is_infinite() || (float < 0.0) == (top.sign() != bottom.sign()));
}

#[test]
fn floats_are_the_nearest() {
    let mut random = Random(6);
    for _ in 0..4000 {
        // At or beside the middle between two floats.
        let middle = BigInt::from(random.word() >> 10 | 1 << 53 | 1) << random.below(980);
        let nudge = (big(1) << random.below(middle.bits() as usize - 53)) * (random.below(3) as i64 - 1);
        for value in [middle + nudge, random.integer(10)] {
            assert_nearest(apply(Notation::Prolog, "float", &[&value]), &value, &big(1));
            let tiny = big(1) << (value.bits() as usize + 1015 + random.below(65));
            for divisor in [random.integer(11) | big(1), tiny] {
                assert_nearest(apply(Notation::Rules, "div", &[&value, &divisor]), &value, &divisor);
            }
        }
    }
}

#[test]
fn floats_become_integers_and_compare_with_them_exactly() {
    let mut random = Random(7);
    for _ in 0..2000 {
        let bits = (1075 + random.below(971) as u64) << 52 | random.word() >> 12;
        let (float, whole) = (f64::from_bits(bits), scaled(bits) >> 1074);
        let truncated = evaluate(Notation::Prolog, &Term::compound("truncate", [Term::Float(float)]));
        assert_eq!(truncated.map(Term::from), Ok(term(&whole)));
        for offset in [-1, 0, 1] {
            let integer = term(&(&whole + offset)).as_number().unwrap();
            assert_eq!(integer.compare(&Number::Float(float)), offset.cmp(&0));
        }
    }
}

#[test]
fn logarithms_reach_past_the_floats() {
    for count in [20, 308, 309, 5000] {
        let Ok(Number::Float(digits)) = apply(Notation::Rules, "log10", &[&big(10).pow(count)]) else {
            panic!()
        };
        assert!((digits - f64::from(count)).abs() < 1e-11);
        assert_eq!(
            apply(Notation::Prolog, "log2", &[&big(16).pow(count)]),
            Ok(Number::Float(f64::from(4 * count)))
        );
    }
}

#[test]
fn reading_and_printing() {
    let (mut random, prolog) = (Random(8), Program::load("same(X, X).").unwrap());
    let source = Source::new("same.py", "fact(same(X, X))");
    let rules = Program::from_sources(vec![source], Some(Notation::Rules), &Vec::new()).unwrap();
    let value_of = |program: &Program, goal: String| {
        program.solve_once(&*goal).unwrap().unwrap().get("X").unwrap().to_string()
    };
    for round in 0..150 {
        let value = match round % 3 {
            0 => big(10).pow(random.below(6000) as u32) - random.below(2),
            _ => random.integer(16),
        };
        let (decimal, hexadecimal) = (value.to_string(), format!("{value:#x}"));
        for literal in [&decimal, &hexadecimal] {
            assert_eq!(value_of(&prolog, format!("X is {literal}")), decimal);
            assert_eq!(value_of(&rules, format!("same({literal}, X)")), decimal);
        }
        assert_eq!(value_of(&prolog, format!("atom_number('{decimal}', X)")), decimal);
        let radix = 2 + random.below(35) as u32;
        let written = value_of(&prolog, format!("format(string(X), '~d ~{radix}r', [{decimal}, {decimal}])"));
        assert_eq!(written, format!("\"{decimal} {}\"", value.to_str_radix(radix)));
    }
}

#[test]
fn format_takes_the_digits_of_a_large_integer_as_they_are() {
    let program = Program::load("t(Format, Value, Text) :- format(string(Text), Format, [Value]).").unwrap();
    for (format, value, expected) in [
        ("~20e", "2^200 + 1", "1.60693804425899027554e+60"),
        ("~e", "10^400", "1.000000e+400"),
        ("~0e", "-25 * 10^30", "-3e+31"),
        ("~2e", "9999 * 10^30", "1.00e+34"),
        ("~2e", "1299 * 10^30", "1.30e+33"),
        ("~22e", "10^20 + 1", "1.0000000000000000000100e+20"),
        ("~g", "10^400", "1e+400"),
        ("~30g", "10^20 + 1", "100000000000000000001"),
    ] {
        let answer = program.solve_once(&*format!("t('{format}', {value}, T)")).unwrap().unwrap();
        assert_eq!(answer.get("T").unwrap().to_string(), format!("\"{expected}\""));
    }
}

#[test]
fn an_expression_built_by_the_run_may_be_deep_shared_or_cyclic() {
    let text = "left(0, E, E) :- !. left(N, E, R) :- M is N - 1, left(M, E + N, R).
        right(0, E, E) :- !. right(N, E, R) :- M is N - 1, right(M, N - -E, R).
        twice(0, E, E) :- !. twice(N, E, R) :- M is N - 1, twice(M, max(E, E + 1), R).
        value(Build, V) :- call(Build, E), catch(V is E, error(V, _), true).";
    let program = crate::load(text);
    for (build, value) in [
        ("left(50000, 0)", "1250025000"),
        ("right(50000, 0.5)", "1250025000.5"),
        ("left(1000, 2 ** 60 - 9)", "1152921504607347467"),
        ("right(1000, 2 ** 70)", "1180591620717411803924"),
        ("twice(300, 0)", "300"),
        ("left(1000, _)", "instantiation_error"),
        ("right(1000, 1 // 0)", "evaluation_error(zero_divisor)"),
        ("left(1000, odd(1 // 0))", "type_error(evaluable, odd/1)"),
        ("left(2, 1.0e308 * 10)", "evaluation_error(float_overflow)"),
    ] {
        let answer = program.solve_once(format!("value({build}, V)").as_str()).unwrap().unwrap();
        assert_eq!(answer.get("V").unwrap().to_string(), value, "{build}");
    }
    assert_eq!(program.count("E = E + 1, catch(_ is E, error(type_error(_, _), _), true)").unwrap(), 1);
}
