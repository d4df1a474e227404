//! What a read that waits would show. The engine prints none of it: that is for whoever asks the user.

use kernel::syntax::prolog::WriteOptions;

use super::text::{Form, expect_text};
use super::writing::{Names, render};
use crate::engine::{Cell, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[Native::test("prompt", 2, prompt), Native::test("prompt1", 1, prompt1)];

pub(super) struct Prompts {
    usual: String,
    /// For the next line only.
    next: Option<String>,
    /// The program has begun a line of output, which is then its own prompt.
    pub is_mid_line: bool,
}

impl Default for Prompts {
    fn default() -> Prompts {
        Prompts { usual: "|: ".into(), next: None, is_mid_line: false }
    }
}

impl Prompts {
    pub fn current(&self) -> &str {
        self.next.as_deref().unwrap_or(if self.is_mid_line { "" } else { &self.usual })
    }

    /// The user has ended a line: of input, or of a new question.
    pub fn begin_line(&mut self) {
        (self.next, self.is_mid_line) = (None, false);
    }
}

fn prompt(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let old = machine.builtins.prompts.usual.clone();
    if !Form::Atom.unify(machine, arguments[0], &old)? {
        return Ok(false);
    }
    machine.builtins.prompts.usual = expect_text(&mut machine.heap, arguments[1])?.to_string();
    Ok(true)
}

/// It takes any term, since the checker counts on its success.
fn prompt1(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let mut text = String::new();
    match expect_text(&mut machine.heap, arguments[0]) {
        Ok(given) => text.push_str(&given),
        Err(_) => {
            let options = WriteOptions { max_depth: 5, ..WriteOptions::WRITE };
            render(machine, &mut text, arguments[0], options, &Names::default())?;
        }
    }
    machine.builtins.prompts.next = Some(text);
    Ok(true)
}
