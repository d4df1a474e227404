//! Goals whose alternatives are not code: natives with several solutions, and the database.

use std::rc::Rc;

use kernel::atom;

use super::execute::Exit;
use super::native::SearchFunction;
use crate::engine::code::bytecode::{Address, Registers, fixed};
use crate::engine::code::compile::Unit;
use crate::engine::database::{Cursor, Origin, Record, RelationId};
use crate::engine::forward::RowCursor;
use crate::engine::{Attempt, Cell, Exporter, Generator, Machine, Raise, Solutions};

/// An asserted rule is interpreted this many times before it is compiled, since code is never freed.
const RUNS_BEFORE_COMPILING: u32 = 16;

/// The state behind one choice point. One that was cut stays until its level is used again.
pub struct Search {
    level: usize,
    arity: u16,
    source: Source,
}

enum Source {
    Native(Box<dyn Generator>),
    Clauses(Cursor),
    Derived(RowCursor),
}

/// Where the inner loop goes next.
type Step = Result<Address, Exit>;

impl Machine {
    pub fn drop_searches_from(&mut self, level: usize) {
        while self.searches.pop_if(|search| search.level >= level).is_some() {}
    }

    /// An error in a goal that has no code of its own is reported at its caller.
    fn raised_for_caller(&mut self, raise: Raise) -> Exit {
        self.address = fixed::PROCEED;
        Exit::Raise(raise)
    }

    #[inline(never)]
    pub fn begin_search(&mut self, registers: &mut Registers, function: SearchFunction, arity: u16) -> Step {
        let arguments = &mut registers[..arity.into()];
        arguments.iter_mut().for_each(|argument| *argument = self.heap.deref(*argument));
        self.drop_searches_from(self.choice_count());
        match function(self, arguments).map_err(|raise| self.raised_for_caller(raise))? {
            Solutions::None => Ok(fixed::FAIL),
            Solutions::One => Ok(fixed::WAKE_PROCEED),
            Solutions::Many(generator) => self.generate(generator, arguments),
            Solutions::Call(goal) => {
                registers[0] = goal;
                self.suspend_log();
                Ok(fixed::CALL)
            }
            Solutions::Pause => {
                self.address = fixed::WAKE_PROCEED;
                Err(Exit::Pause)
            }
        }
    }

    fn generate(&mut self, mut generator: Box<dyn Generator>, arguments: &[Cell]) -> Step {
        let level = self.choice_count();
        self.push_choice(fixed::RETRY_SEARCH, self.stacks.continuation, arguments);
        let generation = self.database.generation();
        let attempt = generator.next(self, arguments);
        if self.effects.may_change_on_retry && self.database.generation() != generation {
            self.note_effect();
        }
        if matches!(attempt, Ok(Attempt::More(_))) {
            self.searches.push(Search {
                level,
                arity: arguments.len() as u16,
                source: Source::Native(generator),
            });
        } else {
            self.drop_choices(level);
        }
        let (Attempt::More(holds) | Attempt::Last(holds)) =
            attempt.map_err(|raise| self.raised_for_caller(raise))?;
        Ok(if holds { fixed::WAKE_PROCEED } else { fixed::FAIL })
    }

    #[inline(never)]
    pub fn retry_search(&mut self, registers: &mut Registers) -> Step {
        self.drop_searches_from(self.choice_count() + 1);
        if self.heap.work.countdown.get() < 0 {
            self.address = fixed::RETRY_SEARCH;
            return Err(Exit::Tick {
                live: self.searches.last().map_or(0, |search| search.arity),
                at_call: false,
            });
        }
        self.spend(1);
        if let Some(Search { arity, source: Source::Derived(_), .. }) = self.searches.last() {
            return Ok(self.next_derived(&registers[..usize::from(*arity)]));
        }
        if let Some(Search { arity, source: Source::Clauses(cursor), .. }) = self.searches.last_mut() {
            let arguments = &registers[..usize::from(*arity)];
            let record = cursor.advance(&self.heap, arguments);
            if cursor.is_finished() {
                self.searches.pop();
            } else {
                self.note_alternative(fixed::RETRY_SEARCH);
            }
            return Ok(record.map_or(fixed::FAIL, |record| self.enter_record(record, arguments)));
        }
        match self.searches.pop() {
            Some(Search { arity, source: Source::Native(generator), .. }) => {
                self.generate(generator, &registers[..arity.into()])
            }
            _ => Ok(fixed::FAIL),
        }
    }

    #[inline(never)]
    pub fn begin_clauses(&mut self, registers: &mut Registers, relation: RelationId, arity: u16) -> Step {
        self.drop_searches_from(self.choice_count());
        let arguments = &registers[..arity.into()];
        let mut cursor = self.database.search_in_line(&self.heap, relation, arguments);
        let Some(record) = cursor.advance(&self.heap, arguments) else {
            if !self.is_abolished(relation) {
                return Ok(fixed::FAIL);
            }
            return self.unknown(self.database.key(relation)).map_err(|raise| self.raised_for_caller(raise));
        };
        if !cursor.is_finished() {
            self.searches.push(Search { level: self.choice_count(), arity, source: Source::Clauses(cursor) });
            self.note_alternative(fixed::RETRY_SEARCH);
        }
        Ok(self.enter_record(record, arguments))
    }

    #[inline(always)]
    fn enter_record(&mut self, record: Rc<Record>, arguments: &[Cell]) -> Address {
        if record.is_rule {
            let code = record.code.get();
            let is_compiled = code >= self.oldest_current_code;
            self.chosen_rule = (!is_compiled).then_some(record);
            return if is_compiled { code } else { fixed::RUN_RULE };
        }
        if !record.unify_fact(&mut self.heap, arguments) {
            return fixed::FAIL;
        }
        self.neck(arguments);
        self.log_origin(&record.origin);
        fixed::WAKE_PROCEED
    }

    /// Returns the body.
    fn unify_head(&mut self, record: &Record, arguments: &[Cell]) -> Option<Cell> {
        let (head, body) = record.load(&mut self.heap);
        let unified = arguments.iter().enumerate().all(|(place, argument)| {
            let pattern = self.heap.arguments(head)[place];
            self.heap.unify(pattern, *argument)
        });
        unified.then_some(body)
    }

    #[inline(never)]
    pub fn begin_derived(&mut self, registers: &mut Registers, relation: u32, arity: u16) -> Address {
        let (level, arguments) = (self.choice_count(), &registers[..arity.into()]);
        self.drop_searches_from(level);
        let source = Source::Derived(self.search_rows(relation as usize, arguments));
        self.searches.push(Search { level, arity, source });
        self.next_derived(arguments)
    }

    /// Of the newest search.
    fn next_derived(&mut self, arguments: &[Cell]) -> Address {
        let Some(Search { source: Source::Derived(cursor), .. }) = self.searches.last_mut() else {
            return fixed::FAIL;
        };
        let row = cursor.advance(&self.facts, &self.heap, arguments);
        if cursor.is_finished() {
            self.searches.pop();
        } else {
            self.note_alternative(fixed::RETRY_SEARCH);
        }
        let Some(row) = row.filter(|row| self.unify_row(*row, arguments)) else { return fixed::FAIL };
        self.neck(arguments);
        self.log_row(row);
        fixed::WAKE_PROCEED
    }

    pub fn run_rule(&mut self) -> Result<Address, Raise> {
        let Some(record) = self.chosen_rule.take() else { return Ok(fixed::FAIL) };
        let key = self.database.key(record.relation());
        let entry = match &record.origin {
            Origin::Source(clause) => self.compiler().compile_clause(Unit::of(clause, key), true)?,
            _ if self.trace.tracer.is_on()
                || record.runs.replace(record.runs.get() + 1) < RUNS_BEFORE_COMPILING =>
            {
                let arguments = self.registers()[..key.arity as usize].to_vec();
                let Some(body) = self.unify_head(&record, &arguments) else { return Ok(fixed::FAIL) };
                let level = Cell::small(self.choice_count() as i64);
                self.neck(&arguments);
                self.registers()[..2].copy_from_slice(&[body, level]);
                return self.system_entry(atom!("$call_within"), 2);
            }
            _ => {
                let mut exporter = Exporter::default();
                let (head, body) = record.load(&mut self.heap);
                let [head, body] = [head, body].map(|part| exporter.export(&self.heap, part));
                self.compiler().compile_clause(
                    Unit::unnamed(head.args(), &body, exporter.variables.len() as u32),
                    true,
                )?
            }
        };
        record.code.set(entry);
        Ok(entry)
    }
}
