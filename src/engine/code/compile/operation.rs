//! A clause body as operations on numbered variables, free of either notation's names.

use kernel::Notation;
use kernel::term::Term;
use smallvec::SmallVec;

use super::liveness::Variables;
use crate::engine::code::bytecode::Pruning;
use crate::engine::machine::native::TestFunction;

pub(super) struct Body {
    pub nodes: Vec<Node>,
    /// Includes the variables that lowering added.
    pub variable_count: u32,
    /// The variables that hold heights of the choice stack. The first is the clause's own.
    pub levels: Vec<(u32, Pruning)>,
    /// The variables that are alive within a negation, a `findall`, or a condition with an else branch.
    pub watchers: Vec<u32>,
    /// What is needed after the head.
    pub live: Variables,
}

pub(super) struct Node {
    pub operation: Operation,
    /// The goal that errors are reported at.
    pub goal: Option<Term>,
    /// What is needed after the operation.
    pub live: Variables,
}

pub(super) type Terms = SmallVec<[Term; 4]>;

pub(super) enum Operation {
    Unify([Term; 2]),
    Is(Notation, [Term; 2]),
    IsKind(u16, [Term; 1]),
    Identical(bool, [Term; 2]),
    Order(u8, [Term; 2]),
    NotUnifiable([Term; 2]),
    Compare(Notation, u8, [Term; 2]),
    Native(TestFunction, Terms),
    /// `keeps_frame` forgoes the last-call optimisation, so that an error can name its caller.
    Call {
        procedure: u32,
        arguments: Terms,
        keeps_frame: bool,
    },
    Level([Term; 1]),
    Cut([Term; 1]),
    SoftCut([Term; 1]),
    Log(Terms),
    Fail,
    Branch(Box<Branch>),
}

pub(super) struct Branch {
    /// Operations that decide between the two sides with no choice point. If `None`, both are tried.
    pub condition: Option<Vec<Node>>,
    pub sides: [Vec<Node>; 2],
    /// What each side needs as it begins.
    pub live: [Variables; 2],
    pub mentioned: Variables,
}

impl Operation {
    pub(super) fn terms(&self) -> &[Term] {
        use Operation::*;
        match self {
            Unify(terms)
            | Is(_, terms)
            | Identical(_, terms)
            | Order(_, terms)
            | NotUnifiable(terms)
            | Compare(_, _, terms) => terms,
            IsKind(_, terms) | Level(terms) | Cut(terms) | SoftCut(terms) => terms,
            Native(_, terms) | Log(terms) | Call { arguments: terms, .. } => terms,
            Fail | Branch(_) => &[],
        }
    }

    /// Binds nothing, so it can jump away when it fails.
    pub(super) fn is_test(&self) -> bool {
        use Operation::*;
        matches!(self, IsKind(..) | Identical(..) | Order(..) | NotUnifiable(_) | Compare(..))
    }

    /// Can run while an alternative is noted but has no choice point yet.
    pub(super) fn is_guard(&self) -> bool {
        self.is_test() || matches!(self, Operation::Unify(_) | Operation::Is(..) | Operation::Fail)
    }

    /// Leaves the registers of live variables as they are.
    pub(super) fn keeps_registers(&self) -> bool {
        match self {
            Operation::Call { .. } => false,
            Operation::Branch(branch) => branch.keeps_registers(),
            _ => true,
        }
    }
}

impl Branch {
    pub(super) fn keeps_registers(&self) -> bool {
        self.condition.is_some() && self.sides.iter().flatten().all(|node| node.operation.keeps_registers())
    }
}

impl From<Operation> for Node {
    fn from(operation: Operation) -> Node {
        Node { operation, goal: None, live: Variables::default() }
    }
}

/// Larger terms are copied from a template. This also bounds the compiler's recursion.
const MAX_UNROLLED_SIZE: u32 = 128;

pub(super) fn is_template(term: &Term) -> bool {
    term.size() > MAX_UNROLLED_SIZE
}

/// Visits each occurrence of a variable that the code for `term` will deal with.
pub(super) fn for_each_occurrence(term: &Term, visit: &mut impl FnMut(u32)) {
    match term {
        Term::Var(variable) => visit(*variable),
        _ if term.is_ground() => {}
        _ if is_template(term) => term.variables().into_iter().for_each(visit),
        _ => term.args().iter().for_each(|argument| for_each_occurrence(argument, visit)),
    }
}
