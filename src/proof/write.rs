//! Writing a proof as a document.

use super::Proof;
use crate::program::Theory;

pub const MAX_DOCUMENT_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the proof is larger than the limit of {} MiB", MAX_DOCUMENT_BYTES >> 20)]
pub struct TooLarge;

impl Proof {
    pub fn document(&self, _theory: &Theory) -> Result<String, TooLarge> {
        todo!()
    }
}
