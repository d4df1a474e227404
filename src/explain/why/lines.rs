//! A proof as the lines of an explanation.

use kernel::proof::Justification;
use kernel::term::Term;

use crate::explain::why_not::Node;
use crate::explain::words::counted;
use crate::explain::{Fold, NodeKind, ProofRow, ProofTree, StepKind};

/// Of one proof.
const MAX_ROWS: usize = 500;

pub struct Line {
    pub node: Node,
    /// Its goal, if that is a negation or a collection.
    pub closed: Option<Term>,
}

pub fn note(depth: usize, sentence: impl Into<String>) -> Line {
    let node =
        Node { depth, kind: NodeKind::Note, goal: String::new(), sentence: sentence.into(), span: None };
    Line { node, closed: None }
}

/// The insides of library predicates are left out, but for the program's own goals that they call.
pub fn lines_of(mut tree: ProofTree, depth: usize) -> Vec<Line> {
    tree.set_fold(Fold { arithmetic: false, library: true });
    tree.set_all_expanded(true);
    let mut lines: Vec<Line> =
        tree.rows(0, MAX_ROWS).into_iter().map(|row| line(&tree, row, depth)).collect();
    if tree.row_count() > MAX_ROWS {
        lines.push(note(
            depth,
            format!("Its proof has {}.", counted(tree.row_count() - MAX_ROWS, "more line")),
        ));
    }
    lines
}

fn line(tree: &ProofTree, row: ProofRow, depth: usize) -> Line {
    let step = &tree.proof().steps[row.step as usize];
    let is_closed = matches!(step.justification, Justification::Absent | Justification::Collected);
    let sentence = match row.kind {
        StepKind::Fact => format!("is {}.", row.label),
        _ if row.repeat && (is_closed || !step.uses.is_empty()) => "holds, as above.".to_owned(),
        StepKind::Rule => format!("holds by {}.", row.label),
        _ if step.justification == Justification::Absent => {
            "holds, because the goal inside it fails.".to_owned()
        }
        _ if step.justification == Justification::Assumed => "held during the run.".to_owned(),
        _ => "holds.".to_owned(),
    };
    let (depth, span) = (depth + row.depth as usize, tree.span(row.step as usize));
    let node = Node { depth, kind: NodeKind::Holds, goal: row.goal, sentence, span };
    Line { node, closed: (is_closed && !row.repeat).then(|| step.goal.clone()) }
}
