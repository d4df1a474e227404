//! What changes the course of a search: exceptions, continuations, collections, cleanups and woken goals.

pub mod bags;
pub mod cleanups;
pub mod continuation;
pub mod copies;
pub mod coroutines;
pub mod dead_choices;
pub mod determinism;
pub mod exceptions;
mod functions;
pub mod may_wake;
pub mod messages;
pub mod natives;
pub mod partial_waits;
pub mod pending;
pub mod sharing;
pub mod unfolding;
pub mod wake;
