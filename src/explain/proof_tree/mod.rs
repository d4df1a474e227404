//! A proof as a tree of rows, which can be folded and fetched a few at a time.

mod position;
mod private;
mod sentence;

use std::cell::OnceCell;
use std::rc::Rc;

use kernel::library::SolverUse;
use kernel::program::Theory;
use kernel::proof::{Justification, Proof, Step};
use kernel::term::Term;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use sentence::StepKind;

use super::words::{Lettering, Speaker, entry_of};
use crate::session::Question;

const OPEN_LEVELS: u32 = 2;
const MAX_MATCHES: usize = 1000;

/// One place in the tree. A step that is used twice has a second entry, without children.
struct Entry {
    step: u32,
    depth: u32,
    parent: Option<u32>,
    /// The entry after its last descendant.
    end: u32,
    repeat: bool,
    /// The latest step that has appeared by here.
    reached: u32,
    /// It is of the library's own workings, and never has a row.
    private: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ProofRow {
    /// From 0, in the order of the proof document.
    pub step: u32,
    /// Its place in the whole tree, in preorder, whatever is folded or collapsed.
    pub entry: u32,
    pub depth: u32,
    pub goal: String,
    pub kind: StepKind,
    /// "rule 9", "fact 4", "built-in", "absent".
    pub label: String,
    /// A later use of a step shown further up. It has no children of its own.
    pub repeat: bool,
    pub expandable: bool,
    pub expanded: bool,
    /// Among its siblings, from 1.
    pub position: u32,
    pub siblings: u32,
}

/// What is hidden. Obligations, labelings, and the program's own steps under a library step, always show.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Fold {
    pub arithmetic: bool,
    pub library: bool,
}

/// An entry that is not folded away, in the tree that is left.
#[derive(Clone, Copy)]
struct Kept {
    entry: u32,
    depth: u32,
    /// An index of `ProofTree::kept`.
    parent: Option<u32>,
    position: u32,
    children: u32,
}

pub struct ProofTree {
    question: Question,
    proof: Proof,
    lettering: Lettering,
    steps_by_goal: FxHashMap<Term, u32>,
    /// In preorder.
    entries: Vec<Entry>,
    /// For each step, its first entry.
    homes: Vec<Option<u32>>,
    expanded: Vec<bool>,
    kept: Vec<Kept>,
    roots: u32,
    /// The indexes of `kept` that no collapsed step hides.
    visible: Vec<u32>,
    /// Each step's row in lower case, without its spaces.
    searchable: OnceCell<Vec<String>>,
}

impl ProofTree {
    pub fn new(question: Question, proof: Proof) -> ProofTree {
        let assumed = proof.steps.iter().filter(|step| step.justification == Justification::Assumed);
        let mut tree = ProofTree {
            lettering: Lettering::of(
                &question.theory,
                question.asked(),
                &proof.claims,
                assumed.map(|step| &step.goal),
            ),
            question,
            steps_by_goal: proof.steps.iter().map(|step| step.goal.clone()).zip(0..).collect(),
            entries: Vec::new(),
            homes: vec![None; proof.steps.len()],
            expanded: vec![false; proof.steps.len()],
            kept: Vec::new(),
            roots: 0,
            visible: Vec::new(),
            searchable: OnceCell::new(),
            proof,
        };
        tree.lay_out();
        tree.set_fold(Fold::default());
        tree
    }

    pub fn question(&self) -> &Question {
        &self.question
    }

    pub fn theory(&self) -> &Rc<Theory> {
        &self.question.theory
    }

    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// One that names the answer's variables as every other row does.
    pub fn speaker(&self) -> Speaker<'_> {
        Speaker::with_lettering(self.theory(), &self.lettering)
    }

    /// The steps of a goal: its own, or else those of its conjuncts.
    pub fn steps_of(&self, goal: &Term) -> Vec<u32> {
        let step = |goal: &Term| self.steps_by_goal.get(goal).copied();
        step(goal)
            .map_or_else(|| self.theory().conjuncts(goal).iter().filter_map(step).collect(), |it| vec![it])
    }

    /// Every place in the tree, in preorder: its step, its depth, and whether it repeats an earlier one.
    pub fn preorder(&self) -> impl Iterator<Item = (u32, u32, bool)> {
        self.entries.iter().map(|entry| (entry.step, entry.depth, entry.repeat))
    }

    fn lay_out(&mut self) {
        let below = |tree: &ProofTree, goals: &[Term], parent| -> Vec<(u32, Option<u32>)> {
            goals.iter().flat_map(|goal| tree.steps_of(goal)).map(|step| (step, parent)).rev().collect()
        };
        let mut pending = below(self, &self.proof.claims, None);
        while let Some((step, parent)) = pending.pop() {
            let index = self.entries.len() as u32;
            let depth = parent.map_or(0, |parent| self.entries[parent as usize].depth + 1);
            let private = self.is_private_use(&self.proof.steps[step as usize], parent);
            // A step that has only been seen in private is laid out again where it first shows.
            let repeat =
                self.homes[step as usize].is_some_and(|home| private || !self.entries[home as usize].private);
            let reached = self.entries.last().map_or(step, |last| last.reached.max(step));
            self.entries.push(Entry { step, depth, parent, end: index + 1, repeat, reached, private });
            if !repeat {
                self.homes[step as usize] = Some(index);
                self.expanded[step as usize] = depth < OPEN_LEVELS;
                pending.extend(below(self, &self.proof.steps[step as usize].uses, Some(index)));
            }
        }
        for index in (0..self.entries.len()).rev() {
            let Entry { parent, end, .. } = self.entries[index];
            if let Some(parent) = parent.map(|parent| &mut self.entries[parent as usize]) {
                parent.end = parent.end.max(end);
            }
        }
    }

    pub fn step(&self, entry: u32) -> &Step {
        &self.proof.steps[self.entries[entry as usize].step as usize]
    }

    fn is_labeling(&self, step: &Step) -> bool {
        entry_of(self.theory(), &step.goal).is_some_and(|entry| entry.solver_use == Some(SolverUse::Labeling))
    }

    pub fn set_fold(&mut self, fold: Fold) {
        // For each entry: itself if kept, or else its nearest kept ancestor.
        let mut holders: Vec<Option<u32>> = Vec::with_capacity(self.entries.len());
        let mut kept: Vec<Kept> = Vec::new();
        self.roots = 0;
        for (index, entry) in (0..).zip(&self.entries) {
            let parent = entry.parent.and_then(|parent| holders[parent as usize]);
            let in_library = parent.is_some_and(|parent| {
                matches!(self.step(kept[parent as usize].entry).justification, Justification::Library { .. })
            });
            let folded = match self.step(index).justification {
                _ if entry.private => true,
                Justification::Builtin if self.is_labeling(self.step(index)) => false,
                Justification::Builtin if fold.arithmetic && parent.is_some() => true,
                Justification::Builtin | Justification::Control | Justification::Library { .. } => {
                    fold.library && in_library
                }
                _ => false,
            };
            holders.push(if folded { parent } else { Some(kept.len() as u32) });
            if !folded {
                let depth = parent.map_or(0, |parent| kept[parent as usize].depth + 1);
                let siblings = parent.map_or(&mut self.roots, |parent| &mut kept[parent as usize].children);
                *siblings += 1;
                let position = *siblings;
                kept.push(Kept { entry: index, depth, parent, position, children: 0 });
            }
        }
        self.kept = kept;
        self.refresh();
    }

    fn refresh(&mut self) {
        let mut hidden_until = 0;
        self.visible.clear();
        for (index, kept) in (0..).zip(&self.kept) {
            if kept.entry >= hidden_until {
                self.visible.push(index);
                let entry = &self.entries[kept.entry as usize];
                if !self.expanded[entry.step as usize] {
                    hidden_until = entry.end;
                }
            }
        }
    }

    pub fn row_count(&self) -> usize {
        self.visible.len()
    }

    pub fn rows(&self, start: usize, count: usize) -> Vec<ProofRow> {
        let row = |index: &u32| {
            let kept = self.kept[*index as usize];
            let (entry, step) = (&self.entries[kept.entry as usize], self.step(kept.entry));
            ProofRow {
                step: entry.step,
                entry: kept.entry,
                depth: kept.depth,
                goal: self.speaker().brief(&step.goal),
                kind: self.kind(step),
                label: self.label(step),
                repeat: entry.repeat,
                expandable: kept.children > 0,
                expanded: kept.children > 0 && self.expanded[entry.step as usize],
                position: kept.position,
                siblings: kept.parent.map_or(self.roots, |parent| self.kept[parent as usize].children),
            }
        };
        self.visible.iter().skip(start).take(count).map(row).collect()
    }

    pub fn set_expanded(&mut self, step: usize, expanded: bool) {
        if let Some(state) = self.expanded.get_mut(step) {
            *state = expanded;
            self.refresh();
        }
    }

    pub fn set_all_expanded(&mut self, expanded: bool) {
        self.expanded.fill(expanded);
        self.refresh();
    }

    /// The first entry of a step.
    pub fn home(&self, step: usize) -> Option<u32> {
        *self.homes.get(step)?
    }

    fn kept_index(&self, entry: u32) -> Option<usize> {
        self.kept.binary_search_by_key(&entry, |kept| kept.entry).ok()
    }

    /// An entry, then its ancestors.
    fn lineage(&self, entry: u32) -> impl Iterator<Item = u32> {
        let first = ((entry as usize) < self.entries.len()).then_some(entry);
        std::iter::successors(first, |entry| self.entries[*entry as usize].parent)
    }

    /// Expands what hides an entry and gives its row, or for a folded one the row that stands for it.
    pub fn reveal(&mut self, entry: u32) -> usize {
        let Some(target) = self.lineage(entry).find_map(|entry| self.kept_index(entry)) else { return 0 };
        if self.visible.binary_search(&(target as u32)).is_err() {
            let mut above = self.kept[target].parent;
            while let Some(kept) = above.map(|index| self.kept[index as usize]) {
                self.expanded[self.entries[kept.entry as usize].step as usize] = true;
                above = kept.parent;
            }
            self.refresh();
        }
        self.visible.binary_search(&(target as u32)).unwrap_or(0)
    }

    /// The nearest step after or before this one that is not folded away.
    pub fn neighbour(&self, step: i64, forward: bool) -> Option<usize> {
        let count = self.proof.steps.len();
        let clamp = |step: i64| step.clamp(0, count as i64) as usize;
        let shown = |step: &usize| self.home(*step).and_then(|entry| self.kept_index(entry)).is_some();
        if forward {
            (clamp(step.saturating_add(1))..count).find(shown)
        } else {
            (0..clamp(step)).rfind(shown)
        }
    }

    /// Case and spaces make no difference.
    pub fn search(&self, text: &str) -> Vec<usize> {
        let plain = |text: &str| text.to_lowercase().replace(char::is_whitespace, "");
        let searchable = self.searchable.get_or_init(|| {
            let row = |step: &Step| format!("{} {}", self.speaker().brief(&step.goal), self.label(step));
            self.proof.steps.iter().map(|step| plain(&row(step))).collect()
        });
        let wanted = plain(text);
        let is_public =
            |step: usize| self.home(step).is_some_and(|home| !self.entries[home as usize].private);
        let found =
            |step: &usize| !wanted.is_empty() && is_public(*step) && searchable[*step].contains(&wanted);
        (0..searchable.len()).filter(found).take(MAX_MATCHES).collect()
    }
}
