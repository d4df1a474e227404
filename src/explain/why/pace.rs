//! An explanation asks one question after another, and must still work in slices. It is written as `async`
//! functions, which the compiler makes resumable. Nothing waits and nothing is woken: a slice is one poll.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

#[derive(Default)]
pub struct Pace {
    fuel: Cell<u32>,
    is_hurried: Cell<bool>,
}

impl Pace {
    /// Counts work that was done, and pauses if that ends the slice.
    pub async fn spend(&self, fuel: u32) {
        self.fuel.set(self.fuel.get().saturating_sub(fuel));
        poll_fn(|_| if self.fuel.get() == 0 && !self.is_hurried() { Poll::Pending } else { Poll::Ready(()) })
            .await;
    }

    /// Time has run out, so every search is to end where it stands.
    pub fn is_hurried(&self) -> bool {
        self.is_hurried.get()
    }
}

pub struct Sliced<T> {
    pace: Rc<Pace>,
    work: Pin<Box<dyn Future<Output = T>>>,
    result: Option<T>,
}

impl<T: Clone> Sliced<T> {
    pub fn new<F: Future<Output = T> + 'static>(work: impl FnOnce(Rc<Pace>) -> F) -> Sliced<T> {
        let pace = Rc::new(Pace::default());
        Sliced { work: Box::pin(work(pace.clone())), pace, result: None }
    }

    pub fn advance(&mut self, fuel: u32) -> Option<T> {
        self.pace.fuel.set(fuel);
        if self.result.is_none()
            && let Poll::Ready(result) = self.work.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            self.result = Some(result);
        }
        self.result.clone()
    }

    pub fn hurry(&mut self) -> T {
        self.pace.is_hurried.set(true);
        self.advance(0).expect("hurried work never pauses")
    }
}
