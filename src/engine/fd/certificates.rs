//! What a proving run keeps of its hard labelings, so that their nogoods can go into a complete proof.
//!
//! Backtracking leaves them: a check of all the answers has to repeat the labelings that led to none.

use std::collections::VecDeque;

use kernel::budget;
use kernel::proof::Learned;

use super::with_fuel;
use crate::constraints::{Certificate, Labeling, Posted, Step};
use crate::engine::Machine;

const MOST_CERTIFICATES: usize = 64;
/// They take at most one part in so many of the memory limit.
const MEMORY_SHARE: usize = 16;

/// The latest, oldest first. A program that tightens a bound by itself comes to its hardest labeling last.
#[derive(Default)]
pub struct Certificates {
    kept: VecDeque<(Certificate, usize)>,
    pub bytes: usize,
}

impl Certificates {
    fn keep(&mut self, certificate: Certificate, most_bytes: usize) {
        let bytes = certificate.bytes();
        if bytes > most_bytes {
            return;
        }
        self.kept.push_back((certificate, bytes));
        self.bytes += bytes;
        while (self.kept.len() > MOST_CERTIFICATES || self.bytes > most_bytes)
            && let Some((_, bytes)) = self.kept.pop_front()
        {
            self.bytes -= bytes;
        }
    }

    /// The records, in the order of the run, of as many of the latest as have no more than `most` conditions in all.
    pub fn records(&self, mut most: usize) -> Vec<Learned> {
        let mut records = Vec::new();
        for (certificate, _) in self.kept.iter().rev().take_while(|_| !budget::is_spent()) {
            for lemmas in certificate.lemmas().into_iter().rev() {
                let record = Learned { solution: certificate.answer().to_vec(), lemmas };
                if let Some(left) = most.checked_sub(record.size()) {
                    most = left;
                    records.push(record);
                }
            }
        }
        records.reverse();
        records
    }
}

/// A slice of a labeling's search.
#[inline]
pub(super) fn advance(machine: &mut Machine, labeling: &mut Labeling) -> Posted<Step> {
    let is_wanted = machine.proving && !labeling.has_answered();
    let step = with_fuel(machine, |solver, fuel| labeling.advance(solver, fuel))?;
    if is_wanted
        && matches!(step, Step::Solution | Step::Exhausted)
        && let Some(certificate) = labeling.certificate(&machine.fd.solver)
    {
        machine.fd.certificates.keep(certificate, machine.limits.memory_bytes / MEMORY_SHARE);
    }
    Ok(step)
}
