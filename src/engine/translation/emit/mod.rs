//! Writes the function for a stretch.
//!
//! Each instruction has a fast path, for the operands that it has been seen with. That changes nothing before it is
//! sure to finish, and otherwise takes the slow path, on which the interpreter runs the instruction.

mod arithmetic;
mod builtins;
mod control;
mod floats;
mod instructions;
mod operands;
mod selection;
mod terms;

use rustc_hash::FxHashMap;

use super::assembler::{Arguments, Assembler, Label, Local, Value, Word, with};
use super::cells::{CELL_BYTES, HeapBase};
use super::flow::{Analysis, LOCAL_REGISTERS, Live, Way};
use super::heat::Heat;
use super::helpers;
use super::layout::Layout;
use super::module::FIRST_STRETCH;
use super::plan::{MAX_STRETCH, Node, Plan};
use super::routines::Routine;
use crate::engine::code::bytecode::{Address, Register, fixed};
use operands::{Knowledge, Temporaries};

/// An instruction with more is left to the interpreter.
const MAX_OPERANDS: usize = 30;

/// The most that a stretch puts on the heap, so that it need look for room only once.
pub const STRETCH_CELLS: usize = MAX_STRETCH * (MAX_OPERANDS + 2);

/// What all the functions of a module are written from.
pub struct Surroundings<'a> {
    pub analysis: Analysis<'a>,
    pub plan: &'a Plan,
    pub heat: &'a Heat,
    pub layout: &'a Layout,
    pub last_slot: u32,
}

struct Emitter<'a, 'b> {
    around: &'b mut Surroundings<'a>,
    layout: &'a Layout,
    code: Assembler,
    /// Every live register is in its local.
    registers: [Option<Local<true>>; LOCAL_REGISTERS as usize],
    /// The top of the heap, in bytes.
    top: Local<false>,
    heap_base: HeapBase,
    frame_base: Local<false>,
    temporaries: Temporaries,
    /// Of the nodes still to be written, and what holds on all the ways to them so far.
    labels: FxHashMap<Node, (Label, Option<Knowledge>)>,
    /// The first node, if the stretch calls it.
    head: Option<(Node, Label)>,
    node: Node,
    known: Knowledge,
    slow: SlowPath,
}

#[derive(Default)]
struct SlowPath {
    label: Label,
    is_taken: bool,
    /// It has the instruction interpreted and goes on. Otherwise it leaves translated code, which needs less code.
    is_expected: bool,
    /// A register that the fast path may have overwritten, and its value.
    restores: Option<(Register, Local<true>)>,
}

fn load_saved(code: &mut Assembler, saved: Local<false>, register: Register) -> Local<true> {
    code.keep(saved.get().at::<true>(u32::from(register) * CELL_BYTES))
}

/// The way from the table into a stretch that takes its registers as parameters.
pub fn entry(around: &mut Surroundings, index: usize) -> Assembler {
    let mut code = Assembler::default();
    let [top, saved, _address] = code.parameters::<false, 3>();
    let live = around.analysis.live_at(around.plan.stretches[index].nodes[0]);
    let arguments = live.iter().fold(with(top), |list, it| list.and(load_saved(&mut code, saved, it)));
    code.jump(FIRST_STRETCH + index as u32, arguments);
    code
}

pub fn stretch(around: &mut Surroundings, index: usize) -> Assembler {
    let stretch = &around.plan.stretches[index];
    let (first, mut code) = (stretch.nodes[0], Assembler::default());
    let top = code.parameter();
    let saved = (!stretch.is_jumped_to).then(|| code.parameters::<false, 2>()[0]);
    let mut registers = [None; LOCAL_REGISTERS as usize];
    for register in around.analysis.live_at(first).iter() {
        registers[usize::from(register)] = Some(match saved {
            Some(saved) => load_saved(&mut code, saved, register),
            None => code.parameter(),
        });
    }
    let failure = (Node::at(fixed::FAIL), (code.open_block(), None));
    let head = stretch.calls_itself.then(|| (first, code.open_loop()));
    let later = stretch.nodes[1..].iter().rev().map(|node| (*node, (code.open_block(), None)));
    let labels = later.chain([failure]).collect();
    let mut emitter = Emitter {
        layout: around.layout,
        around,
        registers,
        top,
        heap_base: HeapBase(code.local()),
        frame_base: code.local(),
        temporaries: Temporaries::default(),
        labels,
        head,
        node: first,
        known: Knowledge::default(),
        slow: SlowPath::default(),
        code,
    };
    emitter.write_node();
    for node in &stretch.nodes[1..] {
        emitter.code.close();
        // What is known may rule out every way to a node.
        if let Some((_, Some(known))) = emitter.labels.remove(node) {
            (emitter.node, emitter.known) = (*node, known);
            emitter.write_node();
        }
    }
    let mut code = emitter.code;
    if head.is_some() {
        code.close();
    }
    code.close();
    code.jump(Routine::Fail as u32, with(top));
    code
}

impl Emitter<'_, '_> {
    fn write_node(&mut self) {
        self.temporaries.release();
        let known = self.known;
        let is_expected = self.around.heat.stations[self.node.address as usize].is_general;
        self.slow = SlowPath { label: self.code.open_block(), is_expected, ..SlowPath::default() };
        self.fast_path();
        self.code.close();
        if !self.slow.is_taken {
            return;
        }
        self.known = known;
        if let Some((register, value)) = self.slow.restores {
            self.assign(register, value);
        }
        let live = self.around.analysis.live_at(self.node);
        self.spill(live);
        if self.slow.is_expected && self.node.address != fixed::FAIL {
            self.step();
        } else {
            // A later module may have a translation that suits these operands.
            self.code
                .jump(Routine::Go as u32, with(self.top).and(self.node.address).and(self.around.last_slot));
        }
    }

    /// Has the interpreter run the instruction, with the registers in memory.
    fn step(&mut self) {
        let arguments = with(self.layout.context).and(self.node.address).and(self.top);
        let next = self.word(arguments.call(helpers::STEP));
        let flow = self.around.analysis.flow(self.node.address);
        self.known.after_step(flow.written());
        let edges = self.around.analysis.edges(self.node);
        let is_told_by_address = edges.len() <= 3 && !matches!(flow.way, Way::Try { .. });
        for edge in edges {
            if is_told_by_address && self.around.plan.owners.contains_key(&edge) {
                self.when(next.get().eq(edge.address), |this| {
                    this.code.set(this.top, this.layout.heap.top.get() << 3);
                    for register in this.around.analysis.live_at(edge).iter() {
                        let local = this.local(register);
                        this.code.set(local, this.layout.register(register));
                    }
                    this.go_to(edge);
                });
            }
        }
        self.code.jump(Routine::Resume as u32, with(next));
    }

    fn spill(&mut self, live: Live) {
        for register in live.iter() {
            let local = self.local(register);
            self.code.set(self.layout.register(register), local);
        }
    }

    /// What `then` learns is forgotten after it. So it must branch away if it writes a register.
    fn when(&mut self, condition: Word, then: impl FnOnce(&mut Self)) {
        let known = self.known;
        self.code.open_if(condition);
        then(self);
        self.code.close();
        self.known = known;
    }

    fn slow_label(&mut self) -> Label {
        self.slow.is_taken = true;
        self.slow.label
    }

    fn slow_if(&mut self, condition: Word) {
        let label = self.slow_label();
        self.code.branch_if(condition, label);
    }

    fn take_slow_path(&mut self) {
        let label = self.slow_label();
        self.code.branch(label);
    }

    /// For an instruction that has no fast path.
    fn interpret(&mut self) {
        self.slow.is_expected = true;
        self.take_slow_path();
    }

    fn go_to(&mut self, node: Node) {
        if let Some((label, known)) = self.labels.get_mut(&node) {
            *known = Some(known.map_or(self.known, |other| other.shared_with(&self.known)));
            return self.code.branch(*label);
        }
        let live = self.around.analysis.live_at(node);
        self.transfer(node, live);
    }

    /// To the start of a stretch, or else through memory, which is given the `live` registers.
    fn transfer(&mut self, node: Node, live: Live) {
        if let Some((_, label)) = self.head.filter(|(head, _)| *head == node) {
            self.code.branch(label);
        } else if let Some(stretch) = self.around.plan.led_by(node) {
            let taken = self.around.analysis.live_at(node);
            let arguments: Arguments = taken.iter().fold(with(self.top), |list, it| list.and(self.local(it)));
            self.code.jump(FIRST_STRETCH + stretch as u32, arguments);
        } else {
            self.leave_for(node.address, live);
        }
    }

    /// Goes to an address by way of the table.
    fn leave_for(&mut self, address: Address, live: Live) {
        self.spill(live);
        self.code.jump(Routine::Go as u32, with(self.top).and(address).and::<false>(0));
    }

    fn jump(&mut self, address: Address) {
        self.go_to(self.node.then(address));
    }

    fn jump_if(&mut self, condition: Word, address: Address) {
        self.when(condition, |this| this.jump(address));
    }

    fn go_on(&mut self) {
        self.jump(self.node.address + 1);
    }

    fn go_on_if(&mut self, holds: Word, otherwise: Address) {
        self.jump_if(!holds, otherwise);
        self.go_on();
    }
}
