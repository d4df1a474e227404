//! Counting the steps that change something for good, so that a run can be held before the next one.
//!
//! The count is the same however a run is sliced, and with or without its log. What follows a question's last
//! effect leaves nothing behind, so to reach a later question it need not be run again.

use kernel::library::{self, Evidence};
use kernel::program::PredicateKey;

use super::native::TestFunction;
use crate::engine::{Cell, Machine, Outcome, Raise, builtins};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hold {
    #[default]
    Never,
    /// Before a change that the user would notice.
    BeforeChange,
    /// Once the count has reached this.
    At(u64),
}

#[derive(Default)]
pub struct Effects {
    pub count: u64,
    pub hold: Hold,
    /// The last slice ended at the hold.
    pub is_held: bool,
    /// The goal under way may change something when it is merely asked for another solution.
    pub may_change_on_retry: bool,
    /// The goal is past its limit, so even the changes that no hold can come before are refused.
    pub is_probing: bool,
}

/// These have no evidence that a checker could use, and yet leave nothing that backtracking does not undo.
const HARMLESS: &[&str] = &[
    "atom_to_term",
    "b_getval",
    "b_setval",
    "cyclic_term",
    "get_time",
    "nb_current",
    "nb_getval",
    "numbervars",
    "same_term",
    "setarg",
    "statistics",
    "stream_property",
    "throw",
    "undefined",
    "unifiable",
    "$capture",
    "$clause_home",
    "$free_variables",
    "$group_by_witness",
    "$hollow",
    "$lambda_copy",
    "$listing",
    "$module_property",
    "$nth_clause",
    "$partial_list",
    "$plain_copy",
    "$predicate_property",
    "$refill",
    "$release",
    "$sleep",
    "$time_text",
];
const HARMLESS_FAMILIES: &[&str] = &["current_", "$boolean", "$has_", "$is_"];

/// These are proved as trivial, and do change the run.
const SWITCHES: &[&str] =
    &["trace", "gtrace", "notrace", "nodebug", "nospyall", "$spy", "$show_port", "prompt1"];

/// What to run just before this native. A builtin is taken to have an effect unless it is known not to.
pub fn announcement(key: PredicateKey) -> Option<TestFunction> {
    let name = key.name.name();
    let is_opaque =
        library::public(key.name, key.arity).is_none_or(|entry| entry.evidence == Evidence::Assumed);
    match name {
        "$table_begin" | "$table_next" | "nb_setarg" => Some(announce_unnoticed),
        "retract" => Some(announce_repeated),
        "halt" | "abolish_all_tables" => Some(announce),
        _ if SWITCHES.contains(&name) => Some(announce),
        _ if HARMLESS.contains(&name) || HARMLESS_FAMILIES.iter().any(|it| name.starts_with(it)) => None,
        _ => (is_opaque && is_builtin(name)).then_some(announce),
    }
}

/// The other natives are the machine's own workings: control, constraints, tables and collections.
fn is_builtin(name: &str) -> bool {
    builtins::TABLES.iter().copied().flatten().any(|native| native.name == name)
}

fn announce(machine: &mut Machine, _: &[Cell]) -> Outcome {
    if machine.begin_change() { Ok(true) } else { Err(Raise::Wait) }
}

fn announce_repeated(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    announce(machine, arguments).inspect(|_| machine.effects.may_change_on_retry = true)
}

fn announce_unnoticed(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    if machine.effects.hold != Hold::BeforeChange {
        return announce(machine, arguments);
    }
    machine.note_effect();
    Ok(true)
}

impl Effects {
    pub fn is_spent(&self) -> bool {
        matches!(self.hold, Hold::At(last) if self.count >= last)
    }
}

impl Machine {
    /// Counts a change that is about to be made, or gives false if the run is held before it.
    pub fn begin_change(&mut self) -> bool {
        self.effects.is_held = self.effects.hold == Hold::BeforeChange || self.effects.is_spent();
        if !self.effects.is_held {
            self.note_effect();
        }
        !self.effects.is_held
    }

    /// Call before a change that no hold can come before.
    pub fn refuse_if_probing(&self) -> Result<(), Raise> {
        if self.effects.is_probing { Err(Raise::Wait) } else { Ok(()) }
    }

    /// Counts one that could not be held back.
    pub fn note_effect(&mut self) {
        self.effects.count += 1;
        if self.effects.is_spent() {
            self.heap.interrupt();
        }
    }
}
