//! Stands in for two methods of `Run` until the machine has them.
#![allow(dead_code)]

pub trait Pending {
    fn machine(&mut self) -> &mut crate::engine::Machine {
        todo!()
    }
    fn forget_proofs(&mut self, _before: usize) {}
}

impl Pending for crate::engine::Run {}
