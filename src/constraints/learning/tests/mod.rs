//! The learner on random small models, whose solutions are known by brute force.

mod cases;
mod explanations;
mod labeling;
mod lemmas;
mod memory;
mod rules;
