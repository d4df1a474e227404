//! Logic programs whose every answer comes with a proof that an independent checker confirms.
//!
//! A [`Program`] is written in Prolog, with integer constraints, or in a Python-like rule language.
//!
//! ```
//! use hornbook::{Program, Verdict};
//!
//! let program = Program::load("dog(rex). pet(X) :- dog(X).")?;
//! for answer in program.query("pet(Who)")? {
//!     assert_eq!(answer?.text(), "pet(rex)");
//! }
//! let proof = program.prove("pet(Who)")?;
//! assert_eq!(program.check(proof.document, "pet(Who)")?.verdict(), Verdict::Checked);
//! # Ok::<(), hornbook::Error>(())
//! ```
//!
//! # Stability
//!
//! The items documented here are stable. The hidden modules are public only for the project's own
//! tests and fuzz targets, and may change in any release.

#![forbid(unsafe_code)]

mod api;
#[doc(hidden)]
pub mod constraints;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod explain;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod wasm;

pub use api::*;
#[doc(inline)]
pub use kernel::budget::{measure_memory_with, stop_when};
#[doc(inline)]
pub use kernel::syntax::Notation;

#[cfg(doctest)]
#[doc = include_str!("../docs/javascript.md")]
struct ExamplesInTheManual;
