//! `--interactive`: goals asked one after another, each going on from what the last has changed.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use hornbook::{Dialogue, Ending, Program, Progress, Query, Request};

use crate::arguments::Arguments;
use crate::console::Console;
use crate::failure::{Failure, Phase};
use crate::keyboard::{Keyboard, Line, Wish, line_editor};
use crate::pace::{FUEL, Pace};
use crate::watchdog::Watchdog;
use crate::{loading, printing, saving};

/// How far a search goes when its input is not a terminal, and does not say `;`.
const UNASKED_ANSWERS: u64 = 20;
const UNASKED_INFERENCES: u64 = 1_000_000;
/// A goal that never comes to its dot is refused at this length.
const LONGEST_GOAL_BYTES: usize = 1 << 20;

const WELCOME: &str =
    "After an answer, ; asks for another. `make.` loads the program afresh, and `halt.` or Ctrl-D leaves.\n";
const TYPE_CLAUSES: &str = "% Type clauses, and then `end_of_file.` or Ctrl-D.\n";
const UNASKED: &str = "% There may be more answers. A line with ; asks for the next.\n";

pub struct TopLevel<'a> {
    arguments: &'a Arguments,
    console: &'a Console,
    watchdog: &'a Watchdog,
    pace: Pace<'a>,
    keyboard: Keyboard,
    /// The program's files, each with the time of its last change when it was loaded.
    files: Vec<(PathBuf, Option<SystemTime>)>,
    /// The clauses that were typed after `[user]`.
    typed: String,
    program: Program,
    dialogue: Dialogue,
}

/// The exit code, once the program has halted.
type Halt = Option<u8>;

fn stamped(path: &PathBuf) -> (PathBuf, Option<SystemTime>) {
    (path.clone(), fs::metadata(path).and_then(|file| file.modified()).ok())
}

impl<'a> TopLevel<'a> {
    pub fn new(
        arguments: &'a Arguments,
        program: Program,
        console: &'a Console,
        watchdog: &'a Watchdog,
    ) -> TopLevel<'a> {
        let editor = line_editor();
        let pace = Pace::new(arguments, console, watchdog);
        let (keyboard, files) =
            (Keyboard::new(editor, console, &pace.interrupt), arguments.files.iter().map(stamped).collect());
        TopLevel {
            arguments,
            console,
            watchdog,
            pace,
            keyboard,
            files,
            typed: String::new(),
            dialogue: program.session(),
            program,
        }
    }

    /// Gives the exit code.
    pub fn run(&mut self) -> Result<u8, Failure> {
        self.watchdog.enter(Phase::Searching);
        if self.keyboard.is_terminal() {
            self.console.message(WELCOME);
        }
        let ending = self.converse();
        let saved = self.settle_files();
        ending.and_then(|code| saved.map(|()| code))
    }

    fn converse(&mut self) -> Result<u8, Failure> {
        let mut given = self.arguments.goals.iter().cloned();
        let mut halt = self.start()?;
        while halt.is_none()
            && let Some(goal) = given.next().or_else(|| self.read_goal())
        {
            halt = self.obey(&goal)?;
            self.console.print("\n");
            self.console.flush()?;
        }
        Ok(halt.unwrap_or(0))
    }

    fn settle_files(&self) -> Result<(), Failure> {
        let files = self.dialogue.query().into_iter().flat_map(Query::written_files);
        saving::settle(files, self.arguments.save_files.as_deref(), self.console)
    }

    fn read_goal(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            let line = match self.keyboard.line(if text.is_empty() { "?- " } else { "|    " }) {
                Line::Text(line) => line,
                Line::Interrupted => {
                    text.clear();
                    continue;
                }
                Line::End => return (!text.is_empty()).then_some(text),
            };
            text += &line;
            // An empty line ends a goal that lacks its dot, or the end of a quote.
            let is_given_up = line.trim().is_empty() || text.len() > LONGEST_GOAL_BYTES;
            match self.dialogue.goal_length(&text).or(is_given_up.then_some(text.len())) {
                None => {}
                Some(length) if text[..length].trim().is_empty() => text.clear(),
                Some(length) => {
                    self.keyboard.put_back(&text.split_off(length));
                    self.keyboard.remember(text.trim());
                    return Some(text.trim().to_owned());
                }
            }
        }
    }

    /// For `[user]`. `None` if there are none, or they are given up with Ctrl-C.
    fn read_clauses(&self) -> Option<String> {
        if self.keyboard.is_terminal() {
            self.console.message(TYPE_CLAUSES);
        }
        let mut text = String::new();
        loop {
            match self.keyboard.line("|: ") {
                Line::Text(line) if line.trim() != "end_of_file." => text += &line,
                Line::Interrupted => return None,
                _ => return (!text.trim().is_empty()).then_some(text),
            }
        }
    }

    fn obey(&mut self, goal: &str) -> Result<Halt, Failure> {
        let known: Vec<PathBuf> = self.files.iter().map(|(path, _)| path.clone()).collect();
        if self.dialogue.files_to_load(goal).is_some_and(|names| names == [loading::TYPED]) {
            let Some(clauses) = self.read_clauses() else { return Ok(None) };
            return self.reload(known, &clauses, "clauses were added to the program");
        }
        if let Some(named) = loading::files_named_by(goal, &self.dialogue) {
            return self.reload(loading::joined(known, named), "", "the program was loaded afresh");
        }
        if let Some((changed, _)) = self.files.iter().find(|file| stamped(&file.0) != **file) {
            let cause = format!("{} has changed", changed.display());
            if let halt @ Some(_) = self.reload(known, "", &cause)? {
                return Ok(halt);
            }
        }
        if self.dialogue.is_lost() {
            self.console.message("% The last goal ended the run for good, so the database is reset.\n");
        }
        let outcome = self.answer(goal);
        self.survive(outcome)
    }

    /// A program that does not load leaves the one before it, and its database, as they are.
    fn reload(&mut self, paths: Vec<PathBuf>, added: &str, cause: &str) -> Result<Halt, Failure> {
        let typed = self.typed.clone() + added;
        let files = paths.iter().map(stamped).collect();
        self.watchdog.enter(Phase::Loading);
        let loaded = loading::load(&paths, &typed, self.arguments, self.console);
        self.watchdog.enter(Phase::Searching);
        match loaded {
            Ok((program, disk)) => {
                self.settle_files()?;
                (self.program, self.files, self.typed) = (program.reading(disk), files, typed);
                self.dialogue = self.program.session();
                self.console.message(&format!("% The database is reset: {cause}.\n"));
                self.start()
            }
            Err(failure) => {
                self.console.message(&failure.message(Phase::Loading));
                self.console.message("% The program and its database stay as they were.\n");
                self.files.iter_mut().for_each(|file| *file = stamped(&file.0));
                Ok(None)
            }
        }
    }

    fn request(&self, goal: &str) -> Request {
        Request::from(goal)
            .limits(self.arguments.limits())
            .trace(self.arguments.trace)
            .host(self.keyboard.clone())
    }

    /// Runs the startup goals.
    fn start(&mut self) -> Result<Halt, Failure> {
        let request = self.request("true");
        let outcome = self.dialogue.ask(request).map_err(Failure::from).and_then(|query| {
            while let Progress::Paused =
                query.advance(FUEL).map_err(|error| Failure::of_search(query, error))?
            {
                self.pace.between_slices()?;
            }
            Ok(query.ending())
        });
        self.console.lock().end_line();
        self.survive(outcome)
    }

    /// Only `halt`, the command's own time limit and a closed output end the dialogue.
    fn survive(&self, outcome: Result<Option<Ending>, Failure>) -> Result<Halt, Failure> {
        self.console.lock().end_line();
        match outcome {
            Ok(Some(Ending::Halted(status))) => return Ok(Some(printing::halt_code(status))),
            Ok(_) => {}
            Err(Failure::Interrupted) => {
                self.pace.interrupt.lower();
                self.console.message("% Stopped.\n");
            }
            Err(failure @ (Failure::Program(_) | Failure::Runaway(..))) => {
                self.console.message(&failure.message(Phase::Searching))
            }
            Err(failure) => return Err(failure),
        }
        Ok(None)
    }

    fn answer(&mut self, goal: &str) -> Result<Option<Ending>, Failure> {
        let request = self.request(goal);
        let TopLevel { arguments, console, pace, keyboard, .. } = self;
        let (query, notation) = (self.dialogue.ask(request)?, self.program.notation());
        let (mut wish, mut has_spoken) = (Wish::Next, false);
        let mut last_inference = u64::MAX;
        loop {
            let is_unasked = wish == Wish::Unspoken;
            let slice = if is_unasked { query.look_ahead(FUEL) } else { Some(query.advance(FUEL)) };
            match slice.transpose().map_err(|error| Failure::of_search(query, error))? {
                Some(Progress::Answer(answer)) => {
                    let equations = printing::begin_answer(console, &answer, arguments.draw)?;
                    if query.may_have_more() && matches!(wish, Wish::Next) {
                        wish = keyboard.wish();
                        if wish == Wish::Unspoken && has_spoken {
                            wish = Wish::Enough;
                        }
                        has_spoken = true;
                        last_inference = query.statistics().inferences + UNASKED_INFERENCES;
                    }
                    if !query.may_have_more() || wish == Wish::Enough {
                        console.print(printing::ending_of(notation, &equations));
                        return Ok(None);
                    }
                    console.print(" ;\n");
                    if wish == Wish::Unspoken
                        && query.statistics().answers >= arguments.limit.unwrap_or(UNASKED_ANSWERS)
                    {
                        break;
                    }
                }
                Some(Progress::Ended) => {
                    if query.ending() == Some(Ending::Exhausted) {
                        printing::print_false(console, notation);
                    }
                    return Ok(query.ending());
                }
                Some(_) if !is_unasked || query.statistics().inferences < last_inference => {}
                _ => break,
            }
            pace.between_slices()?;
        }
        console.message(UNASKED);
        Ok(None)
    }
}
