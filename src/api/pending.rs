//! Signatures of parts that are being written.
#![allow(dead_code)]

use std::rc::Rc;

use crate::engine::{Limits, RunError};
use crate::program::Theory;
use crate::syntax::Parsed;

pub struct Unused;
impl Unused {
    pub fn new(_: Rc<Theory>, _: Vec<Parsed>, _: Limits) -> Unused {
        todo!()
    }
    pub fn advance(&mut self, _: u32) -> Result<Option<Vec<String>>, RunError> {
        todo!()
    }
}
pub enum Outcome {
    Fails,
    Holds,
    CutOff,
    Error,
}
pub struct WhyNot {
    pub outcome: Outcome,
    pub summary: String,
    pub text: String,
}
pub struct WhyNotSearch;
impl WhyNotSearch {
    pub fn new(_: Rc<Theory>, _: Parsed, _: Limits) -> WhyNotSearch {
        todo!()
    }
    pub fn advance(&mut self, _: u32) -> Option<WhyNot> {
        todo!()
    }
    pub fn give_up(&mut self) -> WhyNot {
        todo!()
    }
}
