//! Logic programs whose every answer comes with a proof that an independent checker confirms.

#![forbid(unsafe_code)]

mod api;
pub mod arithmetic;
pub mod check;
pub mod constraints;
pub mod engine;
pub mod explain;
pub mod library;
pub mod program;
pub mod proof;
pub mod syntax;
pub mod term;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub mod wasm;

pub use api::*;
