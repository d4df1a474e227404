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
//! # Your own data
//!
//! Values never need to become text. [`Request::bind`] gives one to a variable of the goal, [`Given`] has the facts
//! and functions that a program is loaded with, and [`Program::with`] makes a program with other rows.
//!
//! ```
//! use hornbook::{Changes, Given, Program, Request};
//!
//! let given = Given::new().facts("owner", 2, [["doc7", "O'Neil"]]).declare("suspended", 1);
//! let program = Program::load_with("may_edit(U, D) :- owner(D, U), \\+ suspended(U).", given)?;
//! let next = program.with(Changes::new().add("suspended", 1, [["O'Neil"]]))?;
//! let request = || Request::from("may_edit(User, _)").bind("User", "O'Neil");
//! assert_eq!((program.count(request())?, next.count(request())?), (1, 0));
//! # Ok::<(), hornbook::Error>(())
//! ```
//!
//! # Stability
//!
//! The items documented here are stable. The hidden ones are public only for the project's own command and
//! tests, and may change in any release.

#![forbid(unsafe_code)]

mod api;
mod constraints;
mod engine;
mod explain;
mod lint;
// The page reaches it through `wasm`, where the dead-code lint sees all of it. Elsewhere only its tests do.
#[cfg(target_arch = "wasm32")]
mod playground;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod playground;
mod session;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod wasm;

pub use api::*;
#[doc(inline)]
pub use kernel::Notation;
#[doc(inline)]
pub use kernel::budget::{measure_memory_with, stop_when};
#[doc(hidden)]
pub use {engine::write_document, session::decode};

#[cfg(doctest)]
#[doc = include_str!("../docs/javascript.md")]
struct ExamplesInTheManual;
