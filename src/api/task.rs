//! Work with one result, done in slices.

use super::Error;
use super::query::FUEL;

/// Work that can be done a slice at a time, so that the caller can keep a deadline or stop.
#[must_use]
pub struct Task<T>(Box<dyn FnMut(u32) -> Result<Option<T>, Error>>);

impl<T: 'static> Task<T> {
    pub(super) fn new(slice: impl FnMut(u32) -> Result<Option<T>, Error> + 'static) -> Task<T> {
        Task(Box::new(slice))
    }

    /// Works for about `fuel` inferences, and gives the result if it is ready. It is given once, so
    /// do not call this again after a result or an error.
    pub fn advance(&mut self, fuel: u32) -> Result<Option<T>, Error> {
        (self.0)(fuel.max(1))
    }

    /// Works until the result is ready.
    pub fn finish(mut self) -> Result<T, Error> {
        loop {
            if let Some(result) = self.advance(FUEL)? {
                return Ok(result);
            }
        }
    }

    pub(crate) fn map<U: 'static>(mut self, convert: impl FnOnce(T) -> U + 'static) -> Task<U> {
        let mut convert = Some(convert);
        Task::new(move |fuel| Ok(self.advance(fuel)?.and_then(|result| Some(convert.take()?(result)))))
    }
}
