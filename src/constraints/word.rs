//! Sets of small numbers in one machine word, or in two where the slower arithmetic is needed.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl};

pub(super) trait Word:
    Copy
    + Default
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Into<u128>
{
    const EMPTY: Self;
    const WIDTH: i64;

    /// As many of the low bits as fit.
    fn cut(bits: u128) -> Self;

    /// Only the lowest bit that is set.
    fn lowest(self) -> Self;

    fn first_place(self) -> usize;
}

macro_rules! word {
    ($type:ty) => {
        impl Word for $type {
            const EMPTY: $type = 0;
            const WIDTH: i64 = <$type>::BITS as i64;

            #[inline]
            fn cut(bits: u128) -> $type {
                bits as $type
            }

            #[inline]
            fn lowest(self) -> $type {
                self & self.wrapping_neg()
            }

            #[inline]
            fn first_place(self) -> usize {
                self.trailing_zeros() as usize
            }
        }
    };
}

word!(u64);
word!(u128);

pub(super) struct Ones<W>(W);

/// The places of the set bits, from the lowest.
pub(super) fn ones<W: Word>(bits: W) -> Ones<W> {
    Ones(bits)
}

impl<W: Word> Iterator for Ones<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let bits = self.0;
        self.0 = bits ^ bits.lowest();
        (bits != W::EMPTY).then(|| bits.first_place())
    }
}
