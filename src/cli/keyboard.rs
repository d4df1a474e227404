//! The lines of a dialogue: edited at a terminal, or read from a pipe. The goals and the program share them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::rc::Rc;

use ::console::{Key, Term};
use hornbook::{Diagnostic, Host};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::console::Console;
use crate::interrupt::Interrupt;
use crate::terminal::Terminal;

/// The line editor redraws the line that it is on. A longer one is ended first.
const LONGEST_PROMPT_BYTES: usize = 200;

pub enum Line {
    /// With its line break.
    Text(String),
    Interrupted,
    End,
}

/// What the user wants after an answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Wish {
    Next,
    All,
    Enough,
    /// The input is not a terminal, and has no `;` here.
    Unspoken,
}

/// Its clones share it, so that it can also be the program's host.
#[derive(Clone)]
pub struct Keyboard(Rc<RefCell<State>>);

struct State {
    editor: Option<DefaultEditor>,
    terminal: Terminal,
    console: Console,
    interrupt: Interrupt,
    waiting: VecDeque<String>,
    /// The program's unfinished line of output, and the prompt of its read.
    prompt: String,
}

/// At a terminal. It replaces any handler of Ctrl-C, so it must be made before ours, which passes the signal on.
pub fn line_editor() -> Option<DefaultEditor> {
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    is_terminal.then(DefaultEditor::new).and_then(Result::ok)
}

impl Keyboard {
    pub fn new(editor: Option<DefaultEditor>, console: &Console, interrupt: &Interrupt) -> Keyboard {
        Keyboard(Rc::new(RefCell::new(State {
            editor,
            terminal: Terminal::new(console.clone(), interrupt.clone(), false),
            console: console.clone(),
            interrupt: interrupt.clone(),
            waiting: VecDeque::new(),
            prompt: String::new(),
        })))
    }

    pub fn is_terminal(&self) -> bool {
        self.0.borrow().editor.is_some()
    }

    pub fn line(&self, prompt: &str) -> Line {
        self.0.borrow_mut().line(prompt)
    }

    pub fn put_back(&self, rest_of_line: &str) {
        if !rest_of_line.trim().is_empty() {
            self.0.borrow_mut().waiting.push_front(rest_of_line.trim_start().to_owned());
        }
    }

    /// For the up arrow.
    pub fn remember(&self, goal: &str) {
        if let Some(editor) = &mut self.0.borrow_mut().editor {
            _ = editor.add_history_entry(goal);
        }
    }

    pub fn wish(&self) -> Wish {
        if self.is_terminal() {
            self.0.borrow().console.lock().flush();
            return match Term::stdout().read_key_raw() {
                Ok(Key::Char(';' | ' ' | 'n' | 'r') | Key::Tab) => Wish::Next,
                Ok(Key::Char('a' | '*')) => Wish::All,
                _ => Wish::Enough,
            };
        }
        let Line::Text(line) = self.line("") else { return Wish::Unspoken };
        let (wish, rest) = match line.trim_start().strip_prefix(';') {
            Some(rest) => (Wish::Next, rest),
            None if matches!(line.trim(), "" | ".") => (Wish::Enough, ""),
            None => (Wish::Unspoken, line.as_str()),
        };
        self.put_back(rest);
        wish
    }
}

impl State {
    fn line(&mut self, prompt: &str) -> Line {
        self.prompt.clear();
        if self.waiting.is_empty() {
            let text = match &mut self.editor {
                None => self.terminal.input().unwrap_or_default(),
                Some(editor) => {
                    self.console.lock().flush();
                    match editor.readline(prompt) {
                        Ok(text) => text + "\n",
                        Err(ReadlineError::Interrupted) => return Line::Interrupted,
                        Err(_) => return Line::End,
                    }
                }
            };
            self.waiting.extend(text.split_inclusive('\n').map(str::to_owned));
        }
        self.waiting.pop_front().map_or(Line::End, Line::Text)
    }
}

impl Host for Keyboard {
    fn output(&mut self, text: &str) {
        let state = &mut *self.0.borrow_mut();
        state.terminal.output(text);
        if let Some((_, line)) = text.rsplit_once('\n') {
            line.clone_into(&mut state.prompt);
        } else if state.prompt.len() <= LONGEST_PROMPT_BYTES {
            state.prompt += text;
        }
    }

    fn error_output(&mut self, text: &str) {
        self.0.borrow_mut().terminal.error_output(text);
    }

    fn prompt(&mut self, text: &str) {
        self.0.borrow_mut().prompt += text;
    }

    fn input(&mut self) -> Option<String> {
        let state = &mut *self.0.borrow_mut();
        let mut prompt = std::mem::take(&mut state.prompt);
        let is_typed = state.editor.is_some() && state.waiting.is_empty();
        if is_typed && (prompt.len() > LONGEST_PROMPT_BYTES || prompt.contains(char::is_control)) {
            state.console.lock().end_line();
            prompt.clear();
        }
        let line = state.line(&prompt);
        if is_typed {
            state.console.lock().note_line_ended();
        }
        match line {
            Line::Text(text) => Some(text),
            Line::End => None,
            Line::Interrupted => {
                state.interrupt.raise();
                Some(String::new())
            }
        }
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.0.borrow_mut().terminal.warning(warning);
    }
}
