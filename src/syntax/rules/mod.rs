//! The rule language: reader and writer.
