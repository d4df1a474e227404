//! Native code in front of the clauses of the library's busiest predicates.
//!
//! Proofs cite those clauses and the checker reruns them, so they stay the definition. A shortcut is taken only while
//! nothing is logged, and leaves every case that is unusual or an error to them.

mod single_steps;
mod walks;

use std::cmp::Ordering;

use kernel::program::PredicateKey;

use crate::engine::code::bytecode::{Address, Registers, fixed};
use crate::engine::{Cell, Machine};

/// Whether the goal holds, or `None` to run the clauses on the arguments as it has left them.
pub type ShortcutFunction = fn(&mut Machine, &mut [Cell]) -> Option<bool>;

pub fn find_shortcut(key: PredicateKey) -> Option<ShortcutFunction> {
    Some(match (key.module.name(), key.name.name(), key.arity) {
        ("lists", "item_after", 3) => walks::pass_counted,
        ("lists", "memberchk", 2) => |machine, goal| walks::pass_unlike(machine, goal[0], &mut goal[1]),
        ("lists", "presence", 3) => |machine, goal| walks::pass_unlike(machine, goal[1], &mut goal[0]),
        ("lists", "max_member", 2) => |machine, goal| walks::extreme(machine, goal, Ordering::Greater),
        ("lists", "min_member", 2) => |machine, goal| walks::extreme(machine, goal, Ordering::Less),
        ("ordsets", "ord_memberchk", 2) => walks::pass_smaller,
        ("assoc", "found", 3) => walks::descend,
        ("assoc", "gen_assoc", 3) => walks::pass_keyless,
        ("lists", "$expect", 2) => single_steps::expect,
        ("system", "term_hash", 2) => single_steps::term_hash,
        ("system", "character_count", 2) => |machine, goal| single_steps::stream_count(machine, goal, 0),
        ("system", "line_count", 2) => |machine, goal| single_steps::stream_count(machine, goal, 1),
        ("system", "line_position", 2) => |machine, goal| single_steps::stream_count(machine, goal, 2),
        ("occurs", "term_singletons", 2) => single_steps::term_singletons,
        ("hashtable", "ht_size", 2) => single_steps::table_size,
        _ => return None,
    })
}

impl Machine {
    #[inline(never)]
    pub fn take_shortcut(
        &mut self,
        registers: &mut Registers,
        function: ShortcutFunction,
        arity: u8,
        clauses: Address,
    ) -> Address {
        if self.log.is_on() {
            return clauses;
        }
        let arguments = &mut registers[..arity.into()];
        arguments.iter_mut().for_each(|argument| *argument = self.heap.deref(*argument));
        match function(self, arguments) {
            None => clauses,
            Some(true) => fixed::WAKE_PROCEED,
            Some(false) => fixed::FAIL,
        }
    }
}
