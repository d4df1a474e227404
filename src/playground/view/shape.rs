//! Finding the part of a term that can be drawn.

use std::collections::VecDeque;

use kernel::sorting::SharedSort;
use kernel::term::Term;
use rustc_hash::FxHashSet;

use super::draw::attacks;
use super::tasks::{Layout, Likeness};
use super::{PictureKind, ViewKind};

const MAX_SIDE: usize = 1000;
const MAX_CELLS: usize = 250_000;
/// How many subterms are considered, from the outside in.
const MAX_CANDIDATES: usize = 200;
/// Below this, too many lists are a board or a figure by accident.
const SMALLEST_BOARD: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// `[2, 4, 1, 3]`: for each row, the column of its queen. They may also be the arguments of a term.
    Columns,
    /// `[1-2, 2-4]`: pairs of row and column, under any name.
    Squares,
    /// A list of rows.
    Matrix,
    /// The rows of a square, end to end.
    Flat,
    /// With the list that it was found in, whose times are the frame for an unfinished one.
    Tasks(Layout, Term),
}

/// How much like a board a list must look, when no view was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    /// No queen attacks another.
    Answer,
    /// It may be unfinished or wrong, if the goal gives its size or it is nearly right.
    Attempt,
    /// No list is a board or a figure.
    Data,
}

/// Where a picture is in a goal, and its frame. Any instance of that goal can be drawn with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub kind: PictureKind,
    pub form: Form,
    /// The argument to take at each level, from 0.
    pub path: Vec<usize>,
    pub rows: usize,
    pub columns: usize,
    pub origin: i64,
}

impl Shape {
    /// The last argument that fits, since results usually come last; outer terms before inner ones.
    pub fn find(term: &Term, kind: ViewKind, standard: Standard) -> Option<Shape> {
        // Tasks come first: a list of their starts may well look like a board.
        let other = || Shape::search(term, &|part, sizes| Shape::of_cells(part, sizes, kind, standard));
        let tasks = |least| Shape::search(term, &|part, _| Shape::of_tasks(part, least, standard));
        match kind {
            ViewKind::None => None,
            ViewKind::Auto => tasks(Likeness::Likely).or_else(other),
            ViewKind::Gantt => {
                [Likeness::Likely, Likeness::Possible, Likeness::Faint].into_iter().find_map(tasks)
            }
            ViewKind::Chessboard | ViewKind::Figure | ViewKind::Grid => other(),
        }
    }

    fn of_tasks(list: &Term, least: Likeness, standard: Standard) -> Option<Shape> {
        let layout = Layout::find(list).filter(|layout| layout.likeness >= least)?;
        let has_start = |task| layout.times(&task).is_some_and(|times| !times[0].is_var());
        let shows_something = standard == Standard::Attempt || layout.grouping.tasks(list).any(has_start);
        shows_something.then(|| Shape {
            kind: PictureKind::Gantt,
            form: Form::Tasks(layout, list.clone()),
            path: Vec::new(),
            rows: 0,
            columns: 0,
            origin: 0,
        })
    }

    fn of_cells(term: &Term, sizes: &[usize], kind: ViewKind, standard: Standard) -> Option<Shape> {
        let list = List::of(term, sizes, kind, standard);
        if term.as_cons().is_some() {
            return list
                .matrix()
                .or_else(|| list.squares())
                .or_else(|| list.columns())
                .or_else(|| list.flat());
        }
        // Any term may have numbers for arguments, so only a solution is taken for a board.
        List::of(term, &[], ViewKind::Auto, Standard::Answer).columns().and_then(|_| list.columns())
    }

    /// `shape_of` gets each part with the integers near it. It is not given the items of a list.
    fn search(term: &Term, shape_of: &dyn Fn(&Term, &[usize]) -> Option<Shape>) -> Option<Shape> {
        let mut pending = VecDeque::from([(term, Vec::new(), Vec::new())]);
        for _ in 0..MAX_CANDIDATES {
            let (candidate, path, sizes) = pending.pop_front()?;
            if let Some(shape) = shape_of(candidate, &sizes) {
                return Some(Shape { path, ..shape });
            }
            if candidate.as_cons().is_some() {
                continue;
            }
            let arguments = &candidate.args()[..candidate.args().len().min(MAX_CANDIDATES)];
            let near = sizes_within(candidate, &sizes);
            for (index, argument) in arguments.iter().enumerate().rev() {
                if !argument.args().is_empty() {
                    pending.push_back((argument, [path.as_slice(), &[index]].concat(), near.clone()));
                }
            }
        }
        None
    }

    /// The same picture of another instance, in the frame that this one needs.
    pub fn refit(&self, term: &Term) -> Option<Shape> {
        let (mut part, mut sizes) = (term, Vec::new());
        for index in &self.path {
            sizes = sizes_within(part, &sizes);
            part = part.args().get(*index)?;
        }
        sizes.shared_sort_by_key(|size| *size != self.rows);
        let list = List { origin: self.origin, ..List::of(part, &sizes, self.kind.into(), Standard::Answer) };
        let shape = match self.form {
            _ if list.items.is_empty() => None,
            Form::Tasks(layout, _) => {
                layout.fits(part).then(|| Shape { form: Form::Tasks(layout, part.clone()), ..self.clone() })
            }
            Form::Columns => list.columns(),
            Form::Squares => list.squares(),
            Form::Matrix => list.matrix(),
            Form::Flat => list.flat(),
        };
        Some(Shape { path: self.path.clone(), ..shape? })
    }

    /// The same for an instance that is still being built: its frame shrinks only if its list has ended.
    pub fn refit_unfinished(&self, term: &Term) -> Shape {
        if self.kind == PictureKind::Gantt {
            return self.clone();
        }
        let has_ended =
            self.form != Form::Squares && self.part(term).is_some_and(|it| it.as_list().is_some());
        let refitted = self.refit(term).filter(|shape| has_ended || shape.rows > self.rows);
        refitted.unwrap_or_else(|| self.clone())
    }

    /// Any rows of numbers could be read as tasks, which would only clutter the menu.
    pub fn is_worth_offering(&self) -> bool {
        !matches!(self.form, Form::Tasks(Layout { likeness: Likeness::Faint, .. }, _))
    }

    pub(super) fn part<'a>(&self, term: &'a Term) -> Option<&'a Term> {
        self.path.iter().try_fold(term, |term, index| term.args().get(*index))
    }

    /// Whether its cells are ones and zeros.
    pub fn is_binary(&self) -> bool {
        matches!(self.form, Form::Matrix | Form::Flat) && self.kind != PictureKind::Grid
    }

    /// The cells of an instance, each with its index in reading order. Unfinished rows leave gaps.
    pub fn cells<'a>(&self, term: &'a Term) -> Vec<(usize, &'a Term)> {
        let Some(list) = self.part(term) else { return Vec::new() };
        let items = |count| row_items(list).take(count).enumerate();
        match self.form {
            Form::Tasks(layout, _) => layout.grouping.tasks(list).map(|task| task.term).enumerate().collect(),
            Form::Columns => items(self.rows).collect(),
            Form::Squares | Form::Flat => items(self.rows * self.columns).collect(),
            Form::Matrix => items(self.rows)
                .flat_map(|(row, cells)| (row * self.columns..).zip(row_items(cells).take(self.columns)))
                .collect(),
        }
    }
}

/// The items of a row, which is a list or a compound such as `row(1, 2, 3)`.
fn row_items(row: &Term) -> impl Iterator<Item = &Term> {
    let arguments = if row.as_cons().is_some() { &[] } else { row.args() };
    row.items().chain(arguments)
}

pub(super) fn square(term: &Term) -> Option<(i64, i64)> {
    let mut parts = row_items(term).map(Term::as_int);
    let square = (parts.next()??, parts.next()??);
    parts.next().is_none().then_some(square)
}

/// An integer that could be the side of a board.
pub fn side(term: &Term) -> Option<usize> {
    usize::try_from(term.as_int()?).ok().filter(|side| (1..=MAX_SIDE).contains(side))
}

/// The integers among a term's arguments that could be the side of a board, then some from further out.
fn sizes_within(term: &Term, outer: &[usize]) -> Vec<usize> {
    term.args().iter().take(MAX_CANDIDATES).filter_map(side).chain(outer.iter().copied().take(8)).collect()
}

struct List<'a> {
    items: Vec<&'a Term>,
    open: bool,
    /// Integers beside the list that could be the side of its board.
    sizes: &'a [usize],
    /// Where its numbering starts, unless it has a 0.
    origin: i64,
    wanted: ViewKind,
    standard: Standard,
}

impl<'a> List<'a> {
    fn of(term: &'a Term, sizes: &'a [usize], wanted: ViewKind, standard: Standard) -> List<'a> {
        let mut walk = term.items();
        let open = walk.by_ref().take(MAX_CELLS + 1).count() > 0 && !walk.rest.is_nil();
        List {
            items: row_items(term).take(MAX_CELLS + 1).collect(),
            open,
            sizes,
            origin: 1,
            wanted,
            standard,
        }
    }

    /// A shape of the first of `kinds` that is wanted, or that is likely if none is.
    fn shape(&self, form: Form, frame: (usize, usize, i64), kinds: &[(PictureKind, bool)]) -> Option<Shape> {
        let (rows, columns, origin) = frame;
        let chosen = |(kind, likely): &&(PictureKind, bool)| match self.wanted {
            ViewKind::Auto => *likely,
            ViewKind::None | ViewKind::Gantt => false,
            ViewKind::Chessboard => *kind == PictureKind::Chessboard,
            ViewKind::Figure => *kind == PictureKind::Figure,
            ViewKind::Grid => *kind == PictureKind::Grid,
        };
        let (kind, _) = *kinds.iter().find(chosen)?;
        let fits = rows.max(columns) <= MAX_SIDE && self.items.len() <= MAX_CELLS;
        fits.then_some(Shape { kind, form, path: Vec::new(), rows, columns, origin })
    }

    fn looks_like_queens(&self, queens: &[(i64, i64)], size: usize) -> bool {
        let faults = attacks(queens).len();
        match self.standard {
            Standard::Data => false,
            _ if size >= SMALLEST_BOARD && queens.len() == size && faults == 0 => true,
            Standard::Answer => false,
            Standard::Attempt => {
                (size > 1 && self.sizes.contains(&size)) || (queens.len() >= 6 && faults <= queens.len() / 3)
            }
        }
    }

    fn columns(&self) -> Option<Shape> {
        self.items.iter().all(|item| item.is_var() || item.as_int().is_some()).then_some(())?;
        let values = || self.items.iter().map(|item| item.as_int());
        let queens: Vec<(i64, i64)> = (0..).zip(values()).filter_map(|(row, it)| Some((row, it?))).collect();
        let origin = values().flatten().min().map_or(self.origin, |least| least.min(self.origin));
        let last = values().flatten().max().unwrap_or(origin);
        let width = usize::try_from(last.checked_sub(origin)?).ok().filter(|_| origin >= 0)? + 1;
        let least = self.items.len().max(width);
        let given = self.sizes.iter().copied().find(|size| self.open && *size >= least);
        let size = given.unwrap_or(self.items.len());
        let likely = width <= size && size <= MAX_SIDE && self.looks_like_queens(&queens, size);
        let kinds = [(PictureKind::Chessboard, likely), (PictureKind::Figure, false)];
        self.shape(Form::Columns, (size, size.max(width), origin), &kinds)
    }

    fn squares(&self) -> Option<Shape> {
        let finished = self.items.iter().filter(|item| item.is_ground());
        let squares: Vec<(i64, i64)> = finished.map(|item| square(item)).collect::<Option<_>>()?;
        let origin = squares.iter().map(|(row, column)| *row.min(column)).min()?.min(self.origin);
        let last = squares.iter().map(|(row, column)| *row.max(column)).max()?;
        let least = usize::try_from(last.checked_sub(origin)?).ok().filter(|_| origin >= 0)? + 1;
        let size = self.sizes.iter().copied().find(|size| *size >= least).unwrap_or(least);
        let distinct = squares.iter().collect::<FxHashSet<_>>().len() == squares.len();
        let queens = self.items.len() == size && self.looks_like_queens(&squares, size);
        let figure = distinct && squares.len() >= SMALLEST_BOARD && size <= 4 * squares.len();
        let figure = figure && self.standard != Standard::Data;
        let kinds = [(PictureKind::Chessboard, queens), (PictureKind::Figure, figure)];
        self.shape(Form::Squares, (size, size, origin), &kinds)
    }

    fn matrix(&self) -> Option<Shape> {
        let width = row_items(self.items.first()?).take(MAX_SIDE + 1).count();
        // Rows of two are squares, unless a grid is asked for.
        let least_width = if self.wanted == ViewKind::Grid { 1 } else { 3 };
        (width >= least_width && width * self.items.len() <= MAX_CELLS).then_some(())?;
        let mut cells = Vec::new();
        for row in &self.items {
            let start = cells.len();
            cells.extend(row_items(row).take(width + 1));
            (cells.len() - start == width).then_some(())?;
        }
        let lists = self.items.iter().all(|row| row.as_cons().is_some());
        self.grid(Form::Matrix, &cells, width, lists && self.items.len() > 2)
    }

    fn flat(&self) -> Option<Shape> {
        let side = self.items.len().isqrt();
        (side > 1 && side * side == self.items.len() && !self.open).then_some(())?;
        let in_range = |item: &&Term| item.as_int().is_none_or(|value| (1..=9).contains(&value));
        self.grid(Form::Flat, &self.items, side, side == 9 && self.items.iter().all(in_range))
    }

    fn grid(&self, form: Form, cells: &[&Term], width: usize, plausible: bool) -> Option<Shape> {
        let height = cells.len() / width;
        let known = || cells.iter().filter(|cell| !cell.is_var());
        let numbers = known().all(|cell| cell.as_number().is_some());
        let mut kinds = Vec::new();
        if known().all(|cell| matches!(cell.as_int(), Some(0 | 1))) {
            let ones = (0..).zip(cells).filter(|(_, cell)| cell.as_int() == Some(1));
            let queens: Vec<_> =
                ones.map(|(index, _)| (index / width as i64, index % width as i64)).collect();
            let likely = height == width && self.looks_like_queens(&queens, width);
            kinds.extend([(PictureKind::Chessboard, likely), (PictureKind::Figure, false)]);
        }
        kinds.push((PictureKind::Grid, plausible && numbers));
        self.shape(form, (height, width, 1), &kinds)
    }
}
