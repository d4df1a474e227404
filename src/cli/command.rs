//! What the command does with a loaded program.

use std::io::IsTerminal;

use hornbook::playground::{CsvStream, drawing};
use hornbook::{
    Answer, Ending, Explanation, Keep, Limit, Outcome, Program, Progress, Query, Report, Statistics, Task,
};
use serde_json::json;

use crate::arguments::Arguments;
use crate::console::Console;
use crate::failure::{Failure, Phase};
use crate::pace::{FUEL, Pace};
use crate::printing::{halt_code, print_false, print_term};
use crate::terminal::Terminal;
use crate::watchdog::{Watchdog, Work};
use crate::{json, memory, saving};

const SUCCESS: u8 = 0;
const ERROR: u8 = 1;
const PROOF_FAILS: u8 = 2;
const CONTRADICTION: u8 = 65;

pub struct Command<'a> {
    arguments: &'a Arguments,
    program: Program,
    console: Console,
    pace: Pace<'a>,
    watchdog: &'a Watchdog,
}

impl<'a> Command<'a> {
    pub fn new(
        arguments: &'a Arguments,
        program: Program,
        console: Console,
        watchdog: &'a Watchdog,
    ) -> Command<'a> {
        Command { arguments, program, pace: Pace::new(arguments, &console, watchdog), console, watchdog }
    }

    /// Gives the exit code. `document` is the proof that `--check-proof` names.
    pub fn run(&mut self, document: Option<String>) -> Result<u8, Failure> {
        self.watchdog.enter(Phase::Searching);
        match (self.arguments, document) {
            (_, Some(document)) => self.check(document),
            (Arguments { why: Some(goal), .. }, _) => self.why(goal),
            (Arguments { why_not: Some(goal), .. }, _) => self.why_not(goal),
            (Arguments { test: true, .. }, _) => self.test(),
            (Arguments { unused: true, .. }, _) => self.unused(),
            (Arguments { count: true, .. }, _) => self.count(),
            (Arguments { proof: true, .. } | Arguments { prove_and_check: true, .. }, _) => self.prove(),
            (Arguments { json: true, .. }, _) => self.answers_as_json(),
            (Arguments { csv: true, .. }, _) => self.answers_as_csv(),
            _ => self.answers(),
        }
    }

    fn note_work(&self, statistics: Statistics) {
        self.watchdog.note_work(Work { statistics, solving: self.pace.started.elapsed() });
    }

    fn answers(&mut self) -> Result<u8, Failure> {
        let mut query = self.start(Keep::Answers)?;
        let (console, notation) = (self.console.clone(), self.program.notation());
        let Arguments { draw: draws, bindings, .. } = *self.arguments;
        let ending = self.search(&mut query, Query::advance, |answer| {
            let equations = bindings.then(|| answer.equations()).transpose()?;
            print_term(&console, notation, equations.as_deref().unwrap_or(answer.text()));
            if draws && let Some(picture) = drawing(answer) {
                console.print(&format!("\n{picture}\n"));
            }
            Ok(())
        })?;
        if bindings && ending == Ending::Exhausted && query.has_question() && query.statistics().answers == 0
        {
            print_false(&self.console, notation);
        }
        if ending == Ending::Exhausted
            && !query.script_failed()
            && self.console.is_silent()
            && std::io::stdout().is_terminal()
        {
            self.console
                .message("No answers. Ask with --goal GOAL, or find the cause with --why-not GOAL.\n");
        }
        Ok(exit_code(ending, &query))
    }

    /// The object is streamed, and is closed however the search ends.
    fn answers_as_json(&mut self) -> Result<u8, Failure> {
        let mut query = self.start(Keep::Answers)?;
        let (console, mut separator) = (self.console.clone(), "\n");
        let memory_mb = self.arguments.max_memory;
        let mut is_among_derived = !query.has_question();
        console.lock().open_json();
        let ending = self.search(&mut query, Query::advance, |answer| {
            let object = json::answer(answer, memory::bytes(memory_mb))
                .ok_or(hornbook::Error::Limit(Limit::Memory(memory_mb)))?;
            let mut streams = console.lock();
            // What a contradiction gives in place of answers must not pass for them.
            if answer.is_derived() && !std::mem::replace(&mut is_among_derived, true) {
                streams.print(r#"],"derived":["#);
            }
            streams.print(std::mem::replace(&mut separator, ",\n"));
            streams.print(&object);
            Ok(())
        });
        console.lock().close_json(ending.as_ref().map_or_else(Failure::name, |it| end_name(*it, &query)));
        Ok(exit_code(ending?, &query))
    }

    fn answers_as_csv(&mut self) -> Result<u8, Failure> {
        const NO_COLUMN: &str = "an answer has pending constraints, and the table has no column for them, \
            since the first answer had none; label its variables, or leave out --csv";
        let mut query = self.start(Keep::Answers)?;
        let (console, mut table, has_question) =
            (self.console.clone(), CsvStream::new(&query), query.has_question());
        let ending = self.search(&mut query, Query::advance, |answer| {
            // What a contradiction gives in place of answers must not pass for them.
            if !(has_question && answer.is_derived()) {
                console.print(&table.line(answer).ok_or_else(|| Failure::Usage(NO_COLUMN.to_owned()))?);
            }
            Ok(())
        })?;
        if ending != Ending::Contradiction {
            console.print(&table.header());
        }
        Ok(exit_code(ending, &query))
    }

    fn count(&mut self) -> Result<u8, Failure> {
        let mut query = self.start(Keep::Count)?;
        let ending = self.search(&mut query, Query::skip_answers, |_| Ok(()))?;
        let is_unasked = ending == Ending::Contradiction && query.has_question();
        let count = if is_unasked { None } else { Some(query.statistics().answers) };
        if self.arguments.json {
            self.console.print(&format!("{}\n", json!({ "count": count, "end": end_name(ending, &query) })));
        } else if let Some(count) = count {
            self.console.print(&format!("{count}\n"));
        }
        Ok(exit_code(ending, &query))
    }

    fn prove(&mut self) -> Result<u8, Failure> {
        let mut query = self.start(Keep::Proofs)?;
        let ending = self.search(&mut query, Query::skip_answers, |_| Ok(()))?;
        let code = exit_code(ending, &query);
        self.watchdog.enter(Phase::WritingProof);
        let task = query.prove()?;
        drop(query);
        self.watchdog.enter(Phase::CheckingProof);
        let proof = self.finish(task)?;
        if self.arguments.prove_and_check {
            self.print_report(&proof.report);
        } else if self.arguments.json {
            self.console
                .print(&format!("{}\n", json!({ "document": proof.document, "report": proof.report })));
        } else if proof.report.is_valid() {
            self.console.print(&proof.document);
        } else {
            self.console.message(&format!("error: the proof fails its check\n{}", proof.report));
        }
        self.advise_on_budget(&proof.report);
        Ok(if proof.report.is_valid() { code } else { PROOF_FAILS })
    }

    fn check(&mut self, document: String) -> Result<u8, Failure> {
        self.watchdog.enter(Phase::CheckingProof);
        let report = self.finish(self.program.start_check(document, self.arguments.request())?)?;
        self.print_report(&report);
        self.advise_on_budget(&report);
        Ok(if report.is_valid() { SUCCESS } else { PROOF_FAILS })
    }

    fn about(&self, goal: &str) -> hornbook::Request {
        hornbook::Request::from(goal).near_misses(!self.arguments.no_near_misses)
    }

    fn why(&mut self, goal: &str) -> Result<u8, Failure> {
        let explanation = self.finish(self.program.start_why(self.about(goal), self.arguments.limits())?)?;
        Ok(self.print_explanation(explanation))
    }

    fn why_not(&mut self, goal: &str) -> Result<u8, Failure> {
        let mut search = self.program.start_why_not(self.about(goal), self.arguments.limits())?;
        let (explanation, stop) = loop {
            if let Some(explanation) = search.advance(FUEL) {
                break (explanation, Ok(()));
            }
            if let stop @ Err(_) = self.pace.between_slices() {
                break (search.give_up(), stop);
            }
        };
        let code = self.print_explanation(explanation);
        stop.map(|()| code)
    }

    /// Gives the exit code.
    fn print_explanation(&self, explanation: Explanation) -> u8 {
        self.note_work(Statistics::default());
        let code = if explanation.outcome == Outcome::Error { ERROR } else { SUCCESS };
        self.console.print(&if self.arguments.json { json::text(&explanation) } else { explanation.text });
        self.console.lock().end_line();
        code
    }

    fn unused(&mut self) -> Result<u8, Failure> {
        let clauses = self.finish(self.program.start_unused(self.arguments.request())?)?;
        self.note_work(Statistics::default());
        if self.arguments.json {
            self.console.print(&format!("{}\n", json!({ "unused": clauses })));
        } else {
            clauses.iter().for_each(|clause| self.console.print(&format!("{clause}\n")));
        }
        Ok(SUCCESS)
    }

    fn test(&mut self) -> Result<u8, Failure> {
        let terminal = Terminal::new(self.console.clone(), self.pace.interrupt.clone(), true);
        let run = self.program.test(self.arguments.request().host(terminal))?;
        let is_pass = crate::testing::run(run, self.arguments, &self.console, &mut self.pace)?;
        Ok(if is_pass { SUCCESS } else { ERROR })
    }

    fn print_report(&self, report: &Report) {
        self.console.print(&if self.arguments.json { json::text(report) } else { report.to_string() });
        self.console.lock().end_line();
    }

    fn advise_on_budget(&self, report: &Report) {
        if self.arguments.complete && report.trusted().iter().any(|obligation| obligation.reason == "budget")
        {
            self.console
                .message("the checker's own run used up its steps; raise them with --max-rerun-steps\n");
        }
    }

    fn start(&self, keep: Keep) -> Result<Query, Failure> {
        let diverted = self.arguments.json || self.arguments.csv || keep != Keep::Answers;
        let terminal = Terminal::new(self.console.clone(), self.pace.interrupt.clone(), diverted);
        Ok(self.program.start(self.arguments.request().host(terminal), keep)?)
    }

    fn search(
        &mut self,
        query: &mut Query,
        slice: fn(&mut Query, u32) -> Result<Progress, hornbook::Error>,
        mut show: impl FnMut(&Answer) -> Result<(), Failure>,
    ) -> Result<Ending, Failure> {
        let mut search = || loop {
            if let Progress::Answer(answer) =
                slice(query, FUEL).map_err(|error| Failure::of_search(query, error))?
            {
                show(&answer)?;
            }
            if self.arguments.stats {
                self.note_work(query.statistics());
            }
            match query.ending() {
                Some(ending) => return Ok(ending),
                None => self.pace.between_slices()?,
            }
        };
        let ending = search();
        self.note_work(query.statistics());
        match ending {
            Ok(Ending::MaxAnswers) => self.console.message("stopped at --limit; there may be more answers\n"),
            Ok(Ending::Contradiction) => self.console.message("a contradiction holds\n"),
            _ => {}
        }
        let saved =
            saving::settle(query.written_files(), self.arguments.save_files.as_deref(), &self.console);
        ending.and_then(|ending| saved.map(|()| ending))
    }

    fn finish<T: 'static>(&mut self, mut task: Task<T>) -> Result<T, Failure> {
        loop {
            match task.advance(FUEL)? {
                Some(result) => {
                    // The process is about to end, which frees a large proof faster than dropping it.
                    std::mem::forget(task);
                    return Ok(result);
                }
                None => self.pace.between_slices()?,
            }
        }
    }
}

fn end_name(ending: Ending, query: &Query) -> &'static str {
    if query.script_failed() { Ending::Failed.name() } else { ending.name() }
}

fn exit_code(ending: Ending, query: &Query) -> u8 {
    match ending {
        _ if query.script_failed() => ERROR,
        Ending::Contradiction => CONTRADICTION,
        Ending::Halted(status) => halt_code(status),
        _ => SUCCESS,
    }
}
