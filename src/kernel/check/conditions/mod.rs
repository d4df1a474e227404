//! One file for each condition. `cut` and `scope` are parts of C1, and `purity` is a part of C6.

pub mod boundary_consistency;
pub mod coverage;
pub mod cut;
pub mod justification;
pub mod purity;
pub mod re_decision;
pub mod relevance;
pub mod resolution;
pub mod scope;
pub mod well_founded;
mod witness_integrity;
