//! What a host gives beside the text of a program, as plain data. The engine and the checker may be in different
//! memories, and each makes its own terms of the same data by this code.

mod bindings;
mod dialogue;
mod files;
mod tape;

pub use bindings::{Binding, bind};
pub use dialogue::{EarlierGoal, GoalSyntax, read_typed_goal};
pub use files::{SourceFile, UNNAMED_PROGRAM, find_listed, opened_name};
pub use tape::{Bound, FunctionName, Rows, Tape, TapeValue, rational};
