//! Calling a predicate, and trying its clauses in order.

use std::ops::Range;
use std::rc::Rc;

use super::code::{Clauses, Guard, Origin, Procedure, Way};
use super::heap::Value;
use super::hints::Lead;
use super::machine::Machine;
use super::resolve::clash;
use super::rows::{Candidates, Rows};
use super::tasks::{Alternative, Place, Task, then};
use super::{Outcome, Unsettled};
use crate::term::{Atom, Term};

/// Which clauses a call reads: these derived facts, and then perhaps the stated clauses.
#[derive(Clone)]
pub struct Window {
    pub derived: Range<usize>,
    pub stated: bool,
}

impl Window {
    pub const ALL: Window = Window { derived: 0..usize::MAX, stated: true };
}

#[derive(Clone, Copy)]
enum Row {
    Derived(usize),
    Stated(usize),
}

/// The clauses that a call has still to try.
pub struct Search {
    procedure: Rc<Procedure>,
    goal: Value,
    derived: Candidates,
    stated: Candidates,
    ahead: Option<Row>,
    /// The height of the choice stack at the call.
    cut: usize,
    /// The clause that the proof names, and its step. Of the others, only earlier cuts matter.
    named: Option<(usize, usize)>,
    slot: Option<usize>,
}

impl Procedure {
    pub fn clauses(&self) -> Outcome<&Clauses> {
        if let Way::Clauses(clauses) = &self.way { Ok(clauses) } else { Err(Unsettled::Unsupported) }
    }
}

impl Machine {
    pub fn call(&mut self, place: usize, goal: Value, lead: Lead) -> Outcome {
        let procedure = self.code.procedures[place].clone();
        if let Some(holds) = self.take_from_proof(&procedure, &goal, &lead)? {
            return Ok(holds);
        }
        let clauses = match &procedure.way {
            Way::Clauses(clauses) => clauses,
            Way::Native(native) => return self.run_native(*native, &goal),
            Way::Builtin(entry) => return self.run_builtin(entry, &goal, &lead),
            Way::Loading(step) => return self.call_while_loading(*step, procedure.key, goal),
            Way::Fails => return Ok(false),
            Way::Unsettled(reason) => return Err(*reason),
        };
        let (goal, step) =
            (self.with_modules(&procedure, goal), self.hints.step_by_clause(&lead, procedure.key));
        if clauses.predicate.dynamic && !self.reads_dynamic {
            return Err(Unsettled::Dynamic);
        }
        self.has_read_dynamic |= clauses.predicate.dynamic;
        self.latitude.beyond_logic |= clauses.first_cut.is_some();
        if clauses.predicate.tabling.is_some() {
            return match step {
                Some(step) => self.follow_tabled(place, goal, step),
                None => self.call_tabled(place, goal),
            };
        }
        // A guard only raises errors, and a run that follows the proof does not look for those.
        if let Some(guard) = clauses.guard.as_ref().filter(|_| step.is_none())
            && !self.skips_guard(guard, &clauses.stated, &goal)
        {
            let Guard { clause, body, .. } = guard;
            let origin = || Some(Origin::new(&clause.variables, true));
            let body = body.get_or_init(|| self.code.body(&clause.body, origin())).clone();
            let enter = Task::Enter { procedure: place, goal: goal.clone(), step };
            self.leave_with(Alternative::Continue, then(enter, self.next.clone()));
            let (base, height) = (self.heap.allocate(clause.variables.len() as u32), self.choices.len());
            let finished = then(Task::Commit(height), then(Task::Fail, None));
            self.next = then(Task::Run(Place::whole(body, base, height, Lead::None)), finished);
            return self.unify_terms(&clause.head, base, &goal.term, goal.base);
        }
        self.enter(place, &goal, step)
    }

    fn skips_guard(&self, guard: &Guard, heads: &Rows, goal: &Value) -> bool {
        let Some(place) = guard.only_argument else { return false };
        let (given, _) = self.heap.follow(&goal.term.args()[place], goal.base);
        let mut patterns = (0..heads.len()).map(|row| &heads.head(row).args()[place]);
        !given.is_var() && patterns.any(|pattern| !pattern.is_var() && !clash(pattern, given))
    }

    /// A meta argument that was a variable in the clause gets its module now.
    fn with_modules(&mut self, procedure: &Procedure, goal: Value) -> Value {
        let places = self.code.theory.qualified_arguments(procedure.key);
        if places.is_empty() {
            return goal;
        }
        let arguments = (0..goal.term.args().len()).map(|place| {
            let argument = self.heap.root(&goal.argument(place));
            let is_bare =
                !argument.term.is_var() && !matches!(argument.term.callable(), Some((Atom::COLON, [_, _])));
            let argument = self.heap.refer(argument);
            if is_bare && places.contains(&place) {
                Term::compound(Atom::COLON, [Atom::USER.into(), argument])
            } else {
                argument
            }
        });
        Value::absolute(Term::compound(procedure.key.name, arguments))
    }

    pub fn enter(&mut self, place: usize, goal: &Value, step: Option<usize>) -> Outcome {
        let procedure = self.code.procedures[place].clone();
        let clauses = procedure.clauses()?;
        let named = step.and_then(|step| Some((self.hints.row_of(step, &clauses.predicate)?, step)));
        let mut search = match named {
            Some((row, _)) => {
                let first = clauses.first_cut.map_or(row, |first| first.min(row));
                let stated = self.candidates(&clauses.stated, first..row + 1, goal);
                self.hints.focus = step;
                Search { stated, named, ..self.search_of(&procedure, goal) }
            }
            None => {
                if clauses.predicate.derived {
                    self.note_read(place)?;
                }
                self.search_in(&procedure, goal, &Window::ALL)?
            }
        };
        if clauses.must_commit {
            self.leave(Alternative::Unsettled(Unsettled::Error));
        }
        search.ahead = self.next_row(&mut search)?;
        self.try_clause(search)
    }

    pub fn look(&mut self, slot: usize, place: usize, goal: &Value, window: &Window) -> Outcome {
        let procedure = self.code.procedures[place].clone();
        let mut search = Search { slot: Some(slot), ..self.search_in(&procedure, goal, window)? };
        search.ahead = self.next_row(&mut search)?;
        self.try_clause(search)
    }

    fn note_read(&mut self, place: usize) -> Outcome<()> {
        if !self.has_derived && self.ranks.is_empty() {
            return Err(Unsettled::Underived);
        }
        self.reads.insert(place);
        Ok(())
    }

    fn search_of(&self, procedure: &Rc<Procedure>, goal: &Value) -> Search {
        Search {
            procedure: procedure.clone(),
            goal: goal.clone(),
            derived: Candidates::only(0..0),
            stated: Candidates::only(0..0),
            ahead: None,
            cut: self.choices.len(),
            named: None,
            slot: None,
        }
    }

    fn search_in(&self, procedure: &Rc<Procedure>, goal: &Value, window: &Window) -> Outcome<Search> {
        let clauses = procedure.clauses()?;
        Ok(Search {
            derived: self.candidates(&clauses.derived.borrow(), window.derived.clone(), goal),
            stated: self.candidates(&clauses.stated, 0..if window.stated { usize::MAX } else { 0 }, goal),
            ..self.search_of(procedure, goal)
        })
    }

    fn candidates(&self, rows: &Rows, window: Range<usize>, goal: &Value) -> Candidates {
        rows.candidates(window, |place| self.heap.small_ground(&goal.term.args()[place], goal.base))
    }

    fn next_row(&mut self, search: &mut Search) -> Outcome<Option<Row>> {
        let Search { procedure, goal, derived, stated, named, .. } = search;
        let (clauses, heap) = (procedure.clauses()?, &mut self.heap);
        let matters = |row| named.is_none_or(|(named, _)| row == named || clauses.cuts[row]);
        let derived = clauses.derived.borrow().next_match(derived, heap, goal, |_| true).map(Row::Derived);
        Ok(derived.or_else(|| clauses.stated.next_match(stated, heap, goal, matters).map(Row::Stated)))
    }

    pub fn try_clause(&mut self, mut search: Search) -> Outcome {
        let Some(row) = search.ahead else { return Ok(false) };
        search.ahead = self.next_row(&mut search)?;
        let (procedure, goal, cut, named) =
            (search.procedure.clone(), search.goal.clone(), search.cut, search.named);
        if let Some(slot) = search.slot {
            self.ranks[slot] = match row {
                Row::Derived(row) => row as u64,
                Row::Stated(row) => 1 << 32 | row as u64,
            };
        }
        if search.ahead.is_some() {
            self.leave(Alternative::Clauses(search));
        }
        let clauses = procedure.clauses()?;
        let row = match row {
            Row::Stated(row) => row,
            Row::Derived(row) => {
                return self.unify_terms(clauses.derived.borrow().head(row), 0, &goal.term, goal.base);
            }
        };
        let clause = &clauses.predicate.clauses[row];
        let base = self.heap.allocate(clause.variables.len() as u32);
        if !self.unify_terms(&clause.head, base, &goal.term, goal.base)? {
            return Ok(false);
        }
        if clause.body != Term::TRUE {
            let mut place = Place::whole(self.code.clause_body(clauses, row), base, cut, Lead::None);
            match named {
                Some((named, step)) if named == row => place.lead = Lead::Uses(step),
                Some(_) => (place.end, self.next) = (place.body.past_cuts, then(Task::Fail, None)),
                None => {}
            }
            self.push(Task::Run(place));
        }
        Ok(true)
    }
}
