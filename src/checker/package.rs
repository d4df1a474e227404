//! What the package calls. It gives the checker the very data that it gave the engine.

use std::rc::Rc;

use kernel::Notation;
use kernel::budget::{is_crowded, stop_when};
use kernel::given::{Binding, Bound, FunctionName, Rows, SourceFile, TapeValue, bind, find_listed};
use kernel::program::{Revision, Signature, Theory};
use kernel::syntax::{FileId, Parsed};
use kernel::term::{Atom, Term};
use kernel::verdict::{CheckLimits, Examination, OutOfMemory, ReportSummary, Rigour, Subject};
use kernel::words::memory_limit_phrase;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::loading::{Finder, LoadFault, load, revise};
use crate::{error, from_js, to_js};

#[derive(Deserialize, Tsify)]
pub struct ProgramData {
    sources: Vec<SourceFile>,
    files: Vec<SourceFile>,
    syntax: Notation,
    facts: Vec<Rows>,
    functions: Vec<FunctionName>,
}

#[derive(Deserialize, Tsify)]
pub struct RowChanges {
    add: Vec<Rows>,
    remove: Vec<Rows>,
}

#[derive(Deserialize, Tsify)]
pub struct Checking {
    goals: Vec<String>,
    #[serde(default)]
    bindings: Bound,
    limits: CheckLimits,
    strict: Option<bool>,
    complete: Option<bool>,
}

#[derive(Serialize, Tsify)]
pub struct Checked {
    summary: ReportSummary,
    /// The report as the command line prints it.
    text: String,
}

/// In the shape of the engine's faults, from which the package makes a `HornbookError`.
#[derive(Serialize, Tsify)]
struct LimitFault {
    kind: &'static str,
    limit: &'static str,
    message: String,
    diagnostics: Vec<String>,
}

fn limit(limit: &'static str, message: String) -> JsValue {
    to_js(LimitFault { kind: "limit", limit, message, diagnostics: Vec::new() })
        .map_or_else(|error| error, JsValue::from)
}

impl From<LoadFault> for JsValue {
    fn from(fault: LoadFault) -> JsValue {
        match fault {
            LoadFault::MemoryFull => {
                limit("memoryMb", format!("{fault}: free some programs, or replace the worker"))
            }
            LoadFault::Refused(_) => error(fault),
        }
    }
}

fn facts(tables: &[Rows]) -> Result<Vec<(Signature, Vec<Term>)>, JsValue> {
    let mut all = Vec::new();
    for table in tables {
        let name = Atom::new(&table.name);
        let rows = table.rows().map_err(error)?.into_iter().map(|row| Term::compound(name, row));
        let facts: Vec<Term> = rows.collect();
        if !facts.iter().all(Term::is_ground) {
            return Err(error(format!("a row of {name}/{} holds a variable", table.arity)));
        }
        all.push(((name, table.arity), facts));
    }
    Ok(all)
}

#[wasm_bindgen]
pub struct TheoryHandle(Rc<Theory>);

#[wasm_bindgen]
impl TheoryHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Ts<ProgramData>) -> Result<TheoryHandle, JsValue> {
        let data = from_js(data)?;
        let functions = data.functions.iter().map(|it| (Atom::new(&it.name), it.arity)).collect();
        let given = Revision { functions, remove: Vec::new(), add: facts(&data.facts)? };
        let named = |name: &str| data.files.iter().find(|file| file.name == name);
        let find = |name: &str, from: &str| find_listed(name, from, named);
        Ok(TheoryHandle(load(&data.sources, data.syntax, &Finder(&find), &given)?))
    }

    pub fn with(&self, changes: &Ts<RowChanges>) -> Result<TheoryHandle, JsValue> {
        let RowChanges { add, remove } = from_js(changes)?;
        let revision = Revision { functions: Vec::new(), remove: facts(&remove)?, add: facts(&add)? };
        Ok(TheoryHandle(revise(&self.0, &revision)?))
    }

    pub fn check(&self, document: String, checking: &Ts<Checking>) -> Result<CheckHandle, JsValue> {
        let Checking { goals, bindings, limits, strict, complete } = from_js(checking)?;
        let goals = self.read(&goals, &bindings).map_err(error)?;
        let subject = Subject { theory: self.0.clone(), goals, earlier: Vec::new() };
        let rigour = Rigour { strict: strict == Some(true), complete: complete == Some(true) };
        Ok(CheckHandle(Examination::new(subject, document, rigour, limits)))
    }

    fn read(&self, texts: &[String], bound: &Bound) -> Result<Vec<Parsed>, String> {
        let mut goals = Vec::new();
        for (text, index) in texts.iter().zip(0..) {
            goals.push(self.0.read_goal(text, FileId::Goal(index)).map_err(|fault| fault.message)?);
        }
        if bound.names.is_empty() {
            return Ok(goals);
        }
        let values = bound.values.values()?.into_iter().map(TapeValue::term);
        let bindings: Vec<Binding> = bound.names.iter().map(|name| Atom::new(name)).zip(values).collect();
        Ok(bind(&self.0, &goals, &bindings)?.0)
    }
}

#[wasm_bindgen]
pub struct CheckHandle(Examination);

#[wasm_bindgen]
impl CheckHandle {
    /// The result, or `undefined` if there is more to do. It gives up once `ms` have passed.
    pub fn advance(&mut self, fuel: u32, ms: f64) -> Result<Option<Ts<Checked>>, JsValue> {
        if is_crowded() {
            return Err(LoadFault::MemoryFull.into());
        }
        let deadline = js_sys::Date::now() + ms;
        let is_late = move || deadline.is_finite() && js_sys::Date::now() > deadline;
        match stop_when(is_late, || self.0.advance(fuel)) {
            None => Err(limit("timeoutMs", "the time limit was reached".to_owned())),
            Some(Err(OutOfMemory(size))) => {
                Err(limit("memoryMb", format!("{} was reached", memory_limit_phrase(size))))
            }
            Some(Ok(None)) => Ok(None),
            Some(Ok(Some(report))) => {
                let theory = &self.0.subject.theory;
                to_js(Checked { summary: ReportSummary::of(&report, theory), text: report.text(theory) })
                    .map(Some)
            }
        }
    }
}
