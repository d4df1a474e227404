//! The host's functions, and what they have given.
//!
//! A question calls a function once for each list of arguments. Every session that is started from it, or that
//! repeats one, then gets that result, so an explanation is about the same world as its answer.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use kernel::program::{Signature, Theory};
use kernel::term::{Atom, Term};
use rustc_hash::FxHashMap;

/// Its entry in the table of results.
const BYTES_PER_CALL: usize = 128;

/// The last argument, nothing if the goal fails, or what went wrong.
pub type FunctionResult = Result<Option<Term>, String>;
pub type HostFunction = Box<dyn Fn(&Rc<Theory>, &[Term]) -> FunctionResult>;

#[derive(Default)]
pub struct Functions {
    by_signature: FxHashMap<Signature, HostFunction>,
    is_running: Cell<bool>,
}

impl FromIterator<(Signature, HostFunction)> for Functions {
    fn from_iter<I: IntoIterator<Item = (Signature, HostFunction)>>(functions: I) -> Functions {
        Functions { by_signature: functions.into_iter().collect(), is_running: Cell::new(false) }
    }
}

/// Notes that a function has ended, even if it panics.
struct Running<'a>(&'a Cell<bool>);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.set(false);
    }
}

impl Functions {
    fn call(&self, theory: &Rc<Theory>, name: Atom, inputs: &[Term]) -> FunctionResult {
        let function = self.by_signature.get(&(name, inputs.len() as u32 + 1)).ok_or("it was not given")?;
        // Otherwise a program could recurse through its host, on the host's stack.
        if self.is_running.replace(true) {
            return Err("it was reached from inside a function of the same program".into());
        }
        let _running = Running(&self.is_running);
        // Like a given row, a result that meets a table's column is read as its cells are.
        let fitted = |result: Term| {
            let fact = Term::compound(name, inputs.iter().cloned().chain([result]));
            theory.tables.fitted(&fact).args()[inputs.len()].clone()
        };
        Ok(function(theory, inputs)?.map(fitted))
    }
}

/// Those of one question.
#[derive(Default)]
pub(super) struct Calls {
    pub functions: Rc<Functions>,
    results: RefCell<FxHashMap<(Atom, Vec<Term>), FunctionResult>>,
    bytes: Cell<usize>,
}

impl Calls {
    pub fn new(functions: Rc<Functions>) -> Calls {
        Calls { functions, ..Calls::default() }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    pub fn result(&self, theory: &Rc<Theory>, name: Atom, inputs: Vec<Term>) -> FunctionResult {
        let call = (name, inputs);
        if let Some(known) = self.results.borrow().get(&call) {
            return known.clone();
        }
        let result = self.functions.call(theory, name, &call.1);
        let terms = call.1.iter().chain(result.iter().flatten());
        let bytes =
            terms.map(|term| term.estimated_bytes(1 << 22)).fold(BYTES_PER_CALL, usize::saturating_add);
        self.bytes.set(self.bytes.get().saturating_add(bytes));
        self.results.borrow_mut().insert(call, result.clone());
        result
    }
}
