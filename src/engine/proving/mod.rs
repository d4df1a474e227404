//! Recording derivations, and making proofs of them.

pub mod lemma;
pub mod log;
pub mod prover;
