//! Where a reader stands in the tree, and which rows they have opened.
//!
//! A step that is used twice has two entries, so a position is an entry and not a step.

use super::ProofTree;

pub struct Position {
    pub step: usize,
    /// The latest step that has appeared by this entry, or is folded away right after it. It is past `step` at a repeat.
    pub reached: usize,
    pub repeat: bool,
    pub parent: Option<u32>,
}

impl ProofTree {
    pub fn position(&self, entry: u32) -> Option<Position> {
        let here = self.entries.get(entry as usize)?;
        let next_kept = self.kept.get(self.kept.partition_point(|kept| kept.entry <= entry));
        let end = next_kept.map_or(self.entries.len(), |kept| kept.entry as usize);
        Some(Position {
            step: here.step as usize,
            reached: self.entries[end - 1].reached as usize,
            repeat: here.repeat,
            parent: here.parent.map(|parent| self.public_entry(parent)),
        })
    }

    /// The entry at which one step uses another.
    pub fn use_of(&self, user: usize, used: u32) -> Option<u32> {
        let home = self.home(user)?;
        let mut child = home + 1;
        while child < self.entries[home as usize].end {
            if self.entries[child as usize].step == used {
                return Some(child);
            }
            child = self.entries[child as usize].end;
        }
        None
    }

    /// Run-length encoded, over the steps that use others: so many are expanded, so many collapsed, and so on.
    pub fn expansion(&self) -> Vec<u32> {
        let (mut lengths, mut length, mut is_expanded) = (Vec::new(), 0, true);
        for (step, expanded) in self.proof.steps.iter().zip(&self.expanded) {
            if step.uses.is_empty() {
                continue;
            }
            if *expanded != is_expanded {
                lengths.push(length);
                (length, is_expanded) = (0, *expanded);
            }
            length += 1;
        }
        lengths.push(length);
        lengths
    }

    /// Takes what `expansion` gave. Steps beyond it stay as they are.
    pub fn set_expansion(&mut self, lengths: &[u32]) {
        let states = (lengths.iter().enumerate())
            .flat_map(|(run, length)| std::iter::repeat_n(run % 2 == 0, *length as usize));
        let steps = self.proof.steps.iter().zip(&mut self.expanded);
        for ((_, expanded), state) in steps.filter(|(step, _)| !step.uses.is_empty()).zip(states) {
            *expanded = state;
        }
        self.refresh();
    }
}
