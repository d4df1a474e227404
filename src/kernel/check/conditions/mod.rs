//! One file for each condition. `cut` and `scope` are parts of C1, and `commits` and `late_expressions` of C6.

pub mod answers;
pub mod boundary_consistency;
pub mod commits;
pub mod coverage;
pub mod cut;
pub mod justification;
mod late_expressions;
mod open_values;
pub mod re_decision;
pub mod relevance;
pub mod resolution;
pub mod scope;
pub mod settlement;
pub mod well_founded;
mod witness_integrity;
