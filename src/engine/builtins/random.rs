//! Seeded random numbers, the same on every platform.

use dashu_base::BitTest;
use kernel::term::{IBig, Number};

use crate::engine::{Cell, Machine, Native, Outcome, Raise};

pub const NATIVES: &[Native] = &[Native::test("set_random", 1, set_random)];

/// The SplitMix64 generator.
#[derive(Default)]
pub(super) struct Generator(u64);

impl Generator {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// Strictly between 0 and 1.
    pub(super) fn fraction(&mut self) -> f64 {
        ((self.next() >> 12) as f64 + 0.5) / (1_u64 << 52) as f64
    }

    /// Draws at least 64 bits more than the bound has, which makes the bias too small to see.
    fn below(&mut self, bound: &IBig) -> IBig {
        let bytes: Vec<u8> = (0..bound.bit_len() / 64 + 2).flat_map(|_| self.next().to_le_bytes()).collect();
        IBig::from(dashu_int::UBig::from_le_bytes(&bytes)) % bound
    }
}

pub(super) fn integer_below(machine: &mut Machine, bound: &Number) -> Result<Number, Raise> {
    let generator = &mut machine.builtins.random;
    match bound {
        Number::Int(bound @ 1..) => {
            let wide = u128::from(generator.next()) << 64 | u128::from(generator.next());
            Ok(Number::Int((wide % *bound as u128) as i64))
        }
        Number::Big(bound) if **bound > IBig::ZERO => Ok(generator.below(bound).into()),
        Number::Ratio(_) | Number::Float(_) => {
            let culprit = machine.heap.number(bound.clone());
            Err(machine.heap.type_error("integer", culprit))
        }
        _ => Err(machine.heap.error("evaluation_error", &["undefined"], &[])),
    }
}

fn set_random(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let seed = match heap.parts(arguments[0]) {
        Some(("seed", [seed])) => *seed,
        _ if arguments[0].is_var() => return Err(Raise::Instantiation),
        _ => return Err(heap.domain_error("random_option", arguments[0])),
    };
    machine.builtins.random = Generator(match heap.parts(seed) {
        Some(("random", [])) => machine.host.now_ms().to_bits(),
        _ => heap.expect_integer(seed)?.cast_unsigned(),
    });
    Ok(true)
}
