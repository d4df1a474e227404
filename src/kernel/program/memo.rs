//! What is worked out from a program once, and kept for all the calls that need it.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use crate::budget;

/// One value of each type. A type that is private to the checker is therefore out of the engine's reach.
#[derive(Default)]
pub struct Memo {
    own: Values,
    /// Common to a predicate and all that are revised from it.
    lineage: Rc<Values>,
}

#[derive(Default)]
struct Values(RefCell<Vec<Rc<dyn Any>>>);

impl Values {
    fn get<T: Any>(&self, make: impl FnOnce() -> T) -> Rc<T> {
        let known = self.0.borrow().iter().find_map(|value| value.clone().downcast().ok());
        known.unwrap_or_else(|| {
            let value = Rc::new(budget::unbounded(make));
            self.0.borrow_mut().push(value.clone());
            value
        })
    }
}

impl Memo {
    pub fn get<T: Any>(&self, make: impl FnOnce() -> T) -> Rc<T> {
        self.own.get(make)
    }

    /// A value that revisions share, so it has to know which of them it describes.
    pub fn of_lineage<T: Any + Default>(&self) -> Rc<T> {
        self.lineage.get(T::default)
    }

    pub(super) fn for_revision(&self) -> Memo {
        Memo { own: Values::default(), lineage: self.lineage.clone() }
    }
}

impl fmt::Debug for Memo {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Memo")
    }
}
