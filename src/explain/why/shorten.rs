//! Takes out of a finished explanation what its reader has been told, and puts on one line what fits there.

use kernel::program::Theory;

use super::line::{Line, Node, NodeKind};

/// Reads on from the goal of a negation that fails, where that is what the answer needs.
pub const RULES_OUT: &str = "which rules it out";

pub fn shortened(theory: &Theory, lines: Vec<Line>) -> Vec<Line> {
    let mut lines = without_repeated_facts(lines);
    // From the end, so that a line meets those under it in their short form.
    for index in (0..lines.len()).rev() {
        let is_aside = is_aside(&lines, index);
        match lines[index].node.kind {
            NodeKind::Negation => negation(&mut lines, index, is_aside),
            NodeKind::Missing => missing(theory, &mut lines, index),
            NodeKind::Clause if is_aside => inapplicable(&mut lines, index),
            NodeKind::Goal if index == 0 => question(theory, &mut lines),
            _ => {}
        }
    }
    lines
}

/// The lines that one at this depth is under, from the nearest up, if it comes after these.
fn ancestors(before: &[Line], mut depth: usize) -> impl Iterator<Item = &Node> {
    before.iter().rev().map(|line| &line.node).filter(move |node| {
        let is_above = node.depth < depth;
        depth = depth.min(node.depth);
        is_above
    })
}

/// Whether the line tells why something else does not hold, and is no fault of what was asked.
fn is_aside(lines: &[Line], index: usize) -> bool {
    let own = &lines[index].node;
    ancestors(&lines[..index], own.depth).any(|node| matches!(node.kind, NodeKind::Absent | NodeKind::Rule))
}

/// The index after the last line that is under this one.
fn end_of(lines: &[Line], index: usize) -> usize {
    let depth = lines[index].node.depth;
    (index + 1..lines.len()).find(|next| lines[*next].node.depth <= depth).unwrap_or(lines.len())
}

fn has_one_child(lines: &[Line], index: usize) -> bool {
    let end = end_of(lines, index);
    end > index + 1 && end_of(lines, index + 1) == end
}

/// Puts a line's only child in its place.
fn hoist(lines: &mut Vec<Line>, index: usize) {
    let end = end_of(lines, index);
    lines[index + 1..end].iter_mut().for_each(|line| line.node.depth -= 1);
    lines.remove(index);
}

fn is_same_fact(one: &Line, other: &Line) -> bool {
    one.node.kind == NodeKind::Fact && one.node.goal == other.node.goal && one.node.span == other.node.span
}

/// A rule's condition is left out if it is the very fact that a reader would take it to be.
fn without_repeated_facts(lines: Vec<Line>) -> Vec<Line> {
    let (mut kept, mut rest) = (Vec::<Line>::new(), lines.into_iter().peekable());
    while let Some(line) = rest.next() {
        let depth = line.node.depth;
        let is_condition = ancestors(&kept, depth)
            .next()
            .is_some_and(|parent| matches!(parent.kind, NodeKind::Rule | NodeKind::Clause));
        let has_sibling = kept.last().into_iter().chain(rest.peek()).any(|it| it.node.depth >= depth);
        if !(is_condition && has_sibling && is_understood(&kept, &line)) {
            kept.push(line);
        }
    }
    kept
}

/// It is the only fact of its predicate so far, or the nearest among the conditions of the rules that it is under.
fn is_understood(before: &[Line], fact: &Line) -> bool {
    let is_alike = |line: &&Line| line.predicate.is_some() && line.predicate == fact.predicate;
    let mut depth = fact.node.depth;
    let mut in_scope = before.iter().rev().filter(|line| {
        depth = depth.min(line.node.depth);
        line.node.depth == depth
    });
    match in_scope.find(is_alike) {
        Some(nearest) => is_same_fact(nearest, fact),
        None => {
            let mut alike = before.iter().filter(is_alike).peekable();
            alike.peek().is_some() && alike.all(|line| is_same_fact(line, fact))
        }
    }
}

fn negation(lines: &mut Vec<Line>, index: usize, is_aside: bool) {
    if end_of(lines, index) == index + 2
        && lines[index + 1].node.kind == NodeKind::Holds
        && lines[index + 1].node.goal == lines[index].node.goal
    {
        lines.remove(index + 1);
    }
    if !is_aside {
        return;
    }
    lines[index].node.kind = NodeKind::Holds;
    if has_one_child(lines, index) && matches!(lines[index + 1].node.kind, NodeKind::Fact | NodeKind::Rule) {
        hoist(lines, index);
        lines[index] = lines[index].clone().adding(RULES_OUT);
    }
}

/// Of a near miss that has been shown, only what differs is said.
fn missing(theory: &Theory, lines: &mut Vec<Line>, index: usize) {
    let Some(near) = lines.get(index + 1).filter(|_| end_of(lines, index) == index + 2) else { return };
    if let (Some(difference), Some((file, line))) = (&near.difference, near.node.file_and_line(theory))
        && lines[..index].iter().any(|line| is_same_fact(line, near))
    {
        let own = lines[index].node.sentence.trim_end_matches('.');
        lines[index].node.sentence = format!("{own} ({file}:{line} has {difference}).");
        lines.remove(index + 1);
    }
}

/// The condition that failed follows the rule's name, and those that held stay under it.
fn inapplicable(lines: &mut Vec<Line>, index: usize) {
    let last = end_of(lines, index) - 1;
    let cause = &lines[last].node;
    if cause.depth == lines[index].node.depth + 1 && matches!(cause.kind, NodeKind::Test | NodeKind::Missing)
    {
        let cause = lines.remove(last).node.text();
        lines[index].node.sentence += &format!(" {cause}");
    }
}

/// A goal that was asked, and that has one rule.
fn question(theory: &Theory, lines: &mut Vec<Line>) {
    let own = &lines[0].node;
    if own.sentence == "fails."
        && own.file_and_line(theory).is_none()
        && has_one_child(lines, 0)
        && let Some(rule) = lines[1].node.sentence.strip_prefix("The ")
        && let Some(rule) = rule.strip_suffix(" does not apply:")
    {
        let sentence = format!("fails: the {rule} does not apply.");
        lines[1].node = Node { sentence, depth: 1, span: lines[1].node.span, ..own.clone() };
        hoist(lines, 0);
    }
}
