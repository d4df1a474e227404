//! A shape and a term as what the page draws.

use std::fmt::Write;

use kernel::program::Theory;
use kernel::sorting::SharedSort;
use kernel::term::Term;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::chart::Chart;
use super::shape::square;
use super::{Form, Shape};
use crate::explain::trace::Domains;

/// How many marks a description lists.
pub(super) const DESCRIBED: usize = 100;
/// In characters.
const LONGEST_CELL: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum PictureKind {
    Chessboard,
    Figure,
    Grid,
    Gantt,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mark {
    /// Both from 0, after any transposition.
    pub row: usize,
    pub column: usize,
    /// What a cell of a grid holds.
    pub text: Option<String>,
    /// The step at which it was placed. Only in the picture of a proof.
    pub step: Option<u32>,
    /// It takes part in the goal that failed.
    pub offending: bool,
    /// The index of its cell in the shape.
    #[serde(skip)]
    pub(crate) cell: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    pub kind: PictureKind,
    pub rows: usize,
    pub columns: usize,
    /// The label of the first row and column: 0 or 1.
    pub origin: i64,
    /// In a grid such as a sudoku, the side of the boxes to outline.
    #[serde(rename = "box")]
    pub box_side: Option<usize>,
    pub marks: Vec<Mark>,
    /// Indexes into `marks` of queens that attack each other with no queen between.
    pub attacks: Vec<(usize, usize)>,
    /// Squares that constraints rule out, as `row * columns + column`.
    pub ruled_out: Vec<usize>,
    /// Of a Gantt chart, whose marks are the tasks that have their times.
    pub chart: Option<Chart>,
    /// The accessible name.
    pub description: String,
}

impl Picture {
    /// Marks the two queens that a failed goal is about: of those that attack each other, the pair
    /// whose coordinates and distance it mentions most. If it mentions none, marks them all.
    pub(in crate::playground) fn blame(&mut self, mentioned: &[i64], transposed: bool) {
        let value = |mark: &Mark| self.origin + if transposed { mark.row } else { mark.column } as i64;
        let evidence = |(first, second): &(usize, usize)| {
            let (first, second) = (&self.marks[*first], &self.marks[*second]);
            let distance = first.row.abs_diff(second.row).max(first.column.abs_diff(second.column));
            let mut unused = mentioned.to_vec();
            let mut take = |wanted| unused.iter().position(|it| *it == wanted).map(|at| unused.remove(at));
            let both = take(value(first)).and(take(value(second))).is_some();
            both.then(|| (value(first) == value(second), take(distance as i64).is_some()))
        };
        let best = self.attacks.iter().rev().filter_map(|pair| Some((evidence(pair)?, *pair)));
        let blamed = best.max_by_key(|(weight, _)| *weight).map_or(self.attacks.clone(), |(_, it)| vec![it]);
        for index in blamed.into_iter().flat_map(<[usize; 2]>::from) {
            self.marks[index].offending = true;
        }
    }
}

impl Shape {
    pub fn draw(&self, theory: &Theory, term: &Term, domains: &Domains, transposed: bool) -> Picture {
        if let Form::Tasks(layout, finished) = &self.form {
            return layout.draw(theory, self.part(term).unwrap_or(&Term::NIL), finished, domains, transposed);
        }
        let turn = |row, column| if transposed { (column, row) } else { (row, column) };
        let (rows, columns) = turn(self.rows, self.columns);
        let (mut marks, mut ruled_out) = (Vec::new(), Vec::new());
        for (cell, content) in self.cells(term) {
            let domain = if let Term::Var(number) = content { domains.get(number) } else { None };
            // While labeling runs, a variable can have one value left and not be bound yet.
            let content = domain.filter(|domain| domain.as_int().is_some()).unwrap_or(content);
            if let Some((row, column)) = self.occupied(cell, content) {
                let (row, column) = turn(row, column);
                let text = (self.kind == PictureKind::Grid).then(|| cell_text(theory, content));
                marks.push(Mark { row, column, text, step: None, offending: false, cell });
            }
            for (row, column) in self.excluded(cell, content, domains) {
                let (row, column) = turn(row, column);
                ruled_out.push(row * columns + column);
            }
        }
        let queens = marks.iter().filter(|_| self.kind == PictureKind::Chessboard);
        let attacks = attacks(&queens.map(|mark| (mark.row as i64, mark.column as i64)).collect::<Vec<_>>());
        let side = rows.isqrt();
        let boxed = self.kind == PictureKind::Grid && rows == columns && side > 2 && side * side == rows;
        let mut picture = Picture {
            kind: self.kind,
            rows,
            columns,
            origin: self.origin,
            box_side: boxed.then_some(side),
            marks,
            attacks,
            ruled_out,
            chart: None,
            description: String::new(),
        };
        picture.description = describe(&picture);
        picture
    }

    fn occupied(&self, cell: usize, content: &Term) -> Option<(usize, usize)> {
        let index = |value: i64, bound| {
            usize::try_from(value.checked_sub(self.origin)?).ok().filter(|index| *index < bound)
        };
        match self.form {
            Form::Tasks(..) => None,
            Form::Columns => Some((cell, index(content.as_int()?, self.columns)?)),
            Form::Squares => {
                let (row, column) = square(content)?;
                Some((index(row, self.rows)?, index(column, self.columns)?))
            }
            Form::Matrix | Form::Flat => {
                let filled = if self.kind == PictureKind::Grid {
                    !content.is_var()
                } else {
                    content.as_int() == Some(1)
                };
                filled.then_some((cell / self.columns, cell % self.columns))
            }
        }
    }

    /// The squares of a cell that constraints have ruled out.
    fn excluded(&self, cell: usize, content: &Term, domains: &Domains) -> Vec<(usize, usize)> {
        match (&self.form, content) {
            (Form::Columns, Term::Var(number)) if domains.contains_key(number) => {
                let ranges = ranges(&domains[number]);
                let allowed = |value| ranges.iter().any(|(low, high)| (*low..=*high).contains(&value));
                let columns = (0..self.columns).filter(|column| !allowed(*column as i64 + self.origin));
                columns.map(|column| (cell, column)).collect()
            }
            (Form::Matrix | Form::Flat, Term::Int(0))
                if self.kind != PictureKind::Grid && !domains.is_empty() =>
            {
                vec![(cell / self.columns, cell % self.columns)]
            }
            _ => Vec::new(),
        }
    }
}

pub(super) fn ranges(domain: &Term) -> Vec<(i64, i64)> {
    let mut found = Vec::new();
    domain.walk(|part| {
        match (part.parts(), part.as_int()) {
            (Some(("..", [low, high])), _) => {
                found.push((low.as_int().unwrap_or(i64::MIN), high.as_int().unwrap_or(i64::MAX)));
            }
            (_, Some(value)) => found.push((value, value)),
            _ => return true,
        }
        false
    });
    found
}

fn cell_text(theory: &Theory, content: &Term) -> String {
    let text = content.as_atom().map_or_else(|| theory.show(content), |atom| atom.name().to_owned());
    match text.char_indices().nth(LONGEST_CELL) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Each queen with the one before it on its row, its column and its two diagonals.
pub(super) fn attacks(queens: &[(i64, i64)]) -> Vec<(usize, usize)> {
    let mut order: Vec<usize> = (0..queens.len()).collect();
    order.shared_sort_by_key(|index| queens[*index]);
    let mut latest = FxHashMap::default();
    let mut pairs = Vec::new();
    for index in order {
        let (row, column) = queens[index];
        let lines = [row, column, row.wrapping_add(column), row.wrapping_sub(column)].into_iter().enumerate();
        pairs.extend(lines.filter_map(|line| Some((latest.insert(line, index)?, index))));
    }
    pairs.dedup();
    pairs
}

fn describe(picture: &Picture) -> String {
    let (name, things) = match picture.kind {
        PictureKind::Chessboard => ("Chessboard", "Queens at"),
        PictureKind::Figure => ("Figure", "Squares at"),
        PictureKind::Grid | PictureKind::Gantt => ("Grid", "Cells:"),
    };
    let mut text = format!("{name}, {} by {}. ", picture.rows, picture.columns);
    text += if picture.marks.is_empty() { "Empty" } else { things };
    for (index, mark) in picture.marks.iter().take(DESCRIBED).enumerate() {
        let (row, column) = (mark.row as i64 + picture.origin, mark.column as i64 + picture.origin);
        let content = mark.text.as_ref().map_or(String::new(), |text| format!(" is {text}"));
        let _ = write!(text, "{} row {row} column {column}{content}", if index == 0 { "" } else { "," });
    }
    if picture.marks.len() > DESCRIBED {
        let _ = write!(text, ", and {} more", picture.marks.len() - DESCRIBED);
    }
    text += match picture.attacks.len() {
        0 => ".",
        1 => ". Two of them attack each other.",
        _ => ". Several attack each other.",
    };
    text
}
