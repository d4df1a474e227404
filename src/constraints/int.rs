//! Integers of any size, with the two infinities that bounds need.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};
use std::rc::Rc;

use dashu_base::{BitTest, DivRem, UnsignedAbs};
use kernel::term::{IBig, Term};

/// Machine values lie strictly between `-LIMIT` and `LIMIT`, so a sum of three cannot overflow.
pub(super) const LIMIT: i64 = 1 << 60;
/// As a machine bound: none, or one that is kept aside.
pub(super) const INFINITY: i64 = 1 << 61;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Int {
    Small(i64),
    /// An integer that does not fit `Small`.
    Big(Rc<IBig>),
    Inf,
    Sup,
}

impl Int {
    pub const ZERO: Int = Int::Small(0);
    pub const ONE: Int = Int::Small(1);

    pub fn from_term(term: &Term) -> Option<Int> {
        match term {
            Term::Int(value) => Some(Int::Small(*value)),
            Term::Big(value) => Some(Int::Big(value.clone())),
            _ => None,
        }
    }

    pub fn to_term(&self) -> Term {
        match self {
            Int::Small(value) => Term::Int(*value),
            Int::Big(value) => Term::Big(value.clone()),
            Int::Inf => Term::atom("inf"),
            Int::Sup => Term::atom("sup"),
        }
    }

    /// The value, if a machine domain can hold it.
    #[inline]
    pub(super) fn machine(&self) -> Option<i64> {
        match *self {
            Int::Small(value) if -LIMIT < value && value < LIMIT => Some(value),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn is_finite(&self) -> bool {
        matches!(self, Int::Small(_) | Int::Big(_))
    }

    #[inline]
    pub fn sign(&self) -> i64 {
        match self {
            Int::Small(value) => value.signum(),
            Int::Big(value) => 1 - 2 * i64::from(**value < IBig::ZERO),
            Int::Inf => -1,
            Int::Sup => 1,
        }
    }

    pub(super) fn abs(&self) -> Int {
        if self.sign() < 0 { -self } else { self.clone() }
    }

    /// The length of the magnitude in binary.
    pub(super) fn bits(&self) -> usize {
        match self {
            Int::Small(value) => 64 - value.unsigned_abs().leading_zeros() as usize,
            Int::Big(value) => (&**value).unsigned_abs().bit_len(),
            Int::Inf | Int::Sup => usize::MAX,
        }
    }

    /// Zero for an infinity.
    pub(super) fn to_big(&self) -> IBig {
        match self {
            Int::Small(value) => IBig::from(*value),
            Int::Big(value) => IBig::clone(value),
            Int::Inf | Int::Sup => IBig::ZERO,
        }
    }

    /// `to_big`, with no copy.
    fn as_big(&self) -> Cow<'_, IBig> {
        match self {
            Int::Big(value) => Cow::Borrowed(value),
            _ => Cow::Owned(self.to_big()),
        }
    }

    fn infinity(sign: i64) -> Int {
        match sign {
            0 => Int::ZERO,
            1.. => Int::Sup,
            _ => Int::Inf,
        }
    }

    /// The quotient toward zero, and the sign of the fraction dropped. The divisor is not zero.
    /// Dividing by an infinity gives the limit: a fraction of the right sign.
    #[inline]
    fn divide(&self, divisor: &Int) -> (Int, i64) {
        match (self, divisor) {
            (Int::Small(left), Int::Small(right)) if *left != i64::MIN => {
                (Int::Small(left / right), (left % right).signum() * right.signum())
            }
            (Int::Inf | Int::Sup, _) => (Int::infinity(self.sign() * divisor.sign()), 0),
            (_, Int::Inf | Int::Sup) => (Int::ZERO, self.sign() * divisor.sign()),
            _ => {
                let (quotient, remainder) = (&*self.as_big()).div_rem(&*divisor.as_big());
                (quotient.into(), Int::from(remainder).sign() * divisor.sign())
            }
        }
    }

    pub(super) fn quotient(&self, divisor: &Int) -> Int {
        self.divide(divisor).0
    }

    pub(super) fn floor_div(&self, divisor: &Int) -> Int {
        let (quotient, fraction) = self.divide(divisor);
        if fraction < 0 { &quotient - 1 } else { quotient }
    }

    pub(super) fn ceil_div(&self, divisor: &Int) -> Int {
        let (quotient, fraction) = self.divide(divisor);
        if fraction > 0 { &quotient + 1 } else { quotient }
    }

    pub(super) fn exact_div(&self, divisor: &Int) -> Option<Int> {
        let (quotient, fraction) = self.divide(divisor);
        (fraction == 0).then_some(quotient)
    }

    /// Has the sign of the divisor.
    pub(super) fn modulo(&self, divisor: &Int) -> Int {
        self - &(&self.floor_div(divisor) * divisor)
    }

    pub(super) fn gcd(&self, other: &Int) -> Int {
        let (mut larger, mut smaller) = (self.abs(), other.abs());
        while smaller != Int::ZERO {
            (smaller, larger) = (larger.modulo(&smaller), smaller);
        }
        larger
    }

    #[cold]
    fn add_slowly(&self, other: &Int) -> Int {
        match (self, other) {
            (Int::Inf | Int::Sup, _) => self.clone(),
            (_, Int::Inf | Int::Sup) => other.clone(),
            _ => (&*self.as_big() + &*other.as_big()).into(),
        }
    }

    #[cold]
    fn multiply_slowly(&self, other: &Int) -> Int {
        if self.is_finite() && other.is_finite() {
            (&*self.as_big() * &*other.as_big()).into()
        } else {
            Int::infinity(self.sign() * other.sign())
        }
    }

    #[cold]
    fn compare_slowly(&self, other: &Int) -> Ordering {
        let rank = |value: &Int| match value {
            Int::Small(_) => 0,
            Int::Big(_) => value.sign(),
            Int::Inf | Int::Sup => 2 * value.sign(),
        };
        match (self, other) {
            (Int::Big(left), Int::Big(right)) => left.cmp(right),
            _ => rank(self).cmp(&rank(other)),
        }
    }
}

impl From<i64> for Int {
    #[inline]
    fn from(value: i64) -> Int {
        Int::Small(value)
    }
}

impl From<IBig> for Int {
    fn from(value: IBig) -> Int {
        i64::try_from(&value).map_or_else(|_| Int::Big(Rc::new(value)), Int::Small)
    }
}

/// Opposite infinities are never added: a lower bound meets only lower bounds.
impl Add for &Int {
    type Output = Int;

    #[inline]
    fn add(self, other: &Int) -> Int {
        if let (Int::Small(left), Int::Small(right)) = (self, other)
            && let Some(sum) = left.checked_add(*right)
        {
            return Int::Small(sum);
        }
        self.add_slowly(other)
    }
}

impl Add<i64> for &Int {
    type Output = Int;

    #[inline]
    fn add(self, other: i64) -> Int {
        self + &Int::Small(other)
    }
}

impl Sub for &Int {
    type Output = Int;

    #[inline]
    fn sub(self, other: &Int) -> Int {
        self + &-other
    }
}

impl Sub<i64> for &Int {
    type Output = Int;

    #[inline]
    fn sub(self, other: i64) -> Int {
        self - &Int::Small(other)
    }
}

/// Zero times an infinity is zero.
impl Mul for &Int {
    type Output = Int;

    #[inline]
    fn mul(self, other: &Int) -> Int {
        if let (Int::Small(left), Int::Small(right)) = (self, other) {
            // Checked 64-bit multiplication is a library call in WebAssembly.
            if i32::try_from(*left).is_ok() && i32::try_from(*right).is_ok() {
                return Int::Small(left * right);
            }
            if let Some(product) = left.checked_mul(*right) {
                return Int::Small(product);
            }
        }
        self.multiply_slowly(other)
    }
}

impl Neg for &Int {
    type Output = Int;

    #[inline]
    fn neg(self) -> Int {
        match self {
            Int::Small(value) if *value != i64::MIN => Int::Small(-value),
            _ => self.multiply_slowly(&Int::Small(-1)),
        }
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Int) -> Ordering {
        match (self, other) {
            (Int::Small(left), Int::Small(right)) => left.cmp(right),
            _ => self.compare_slowly(other),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
