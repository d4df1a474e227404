//! Reading a list as tasks: where their times are, and what else names them.
//!
//! A task is a row of fields, of which two or three neighbours are its times. All the tasks of a list have them
//! at the same place, so the list as a whole decides how each is read.

use kernel::sorting::SharedSort;
use kernel::term::{IBig, Term};
use rustc_hash::FxHashMap;

pub const MAX_TASKS: usize = 5000;
const MAX_FIELDS: usize = 12;
/// Terms with such a name are taken for tasks on little other evidence.
const TASK_NAMES: &[&str] =
    &["task", "job", "op", "operation", "activity", "booking", "meeting", "shift", "slot"];
/// In fewer terms of another name, two numbers may add up to a third by accident.
const FEWEST_SUMS: usize = 3;

/// Where the items of a list have their own lists of tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// They are the tasks.
    None,
    /// `[Task, ...]`
    Lists,
    /// `saw-[Task, ...]`, `machine(saw, [Task, ...])`
    LastArgument,
    /// `[saw, [Task, ...]]`
    SecondItem,
}

/// The fields that follow the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Duration,
    End,
    DurationEnd,
    DurationEndDemand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// It is only numbers.
    Faint,
    Possible,
    Likely,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub grouping: Grouping,
    /// The place of the start among the fields.
    pub start: usize,
    pub reading: Reading,
    pub likeness: Likeness,
}

pub struct Task<'a> {
    pub term: &'a Term,
    /// The place and the names of its group.
    pub group: Option<(usize, Vec<&'a Term>)>,
    pub fields: Vec<&'a Term>,
    has_task_name: bool,
}

impl Grouping {
    fn of(item: &Term) -> Grouping {
        let holds_tasks = |list: &Term| {
            list.is_nil() || (list.as_cons().is_some() && list.items().take(2).all(|it| it.args().len() > 1))
        };
        match (item.as_cons(), item.args().last()) {
            _ if holds_tasks(item) && item.items().nth(1).is_none_or(|second| !holds_tasks(second)) => {
                Grouping::Lists
            }
            (Some(_), _) if item.items().nth(1).is_some_and(holds_tasks) => Grouping::SecondItem,
            (None, Some(last)) if holds_tasks(last) => Grouping::LastArgument,
            _ => Grouping::None,
        }
    }

    /// The names and the list of a group.
    fn open(self, item: &Term) -> Option<(Vec<&Term>, &Term)> {
        match self {
            Grouping::None | Grouping::Lists => Some((Vec::new(), item)),
            Grouping::LastArgument => {
                let (list, names) = item.args().split_last()?;
                Some((names.iter().take(MAX_FIELDS).collect(), list))
            }
            Grouping::SecondItem => Some((vec![item.items().next()?], item.items().nth(1)?)),
        }
    }

    /// Up to one more than `MAX_TASKS`.
    pub fn tasks(self, list: &Term) -> impl Iterator<Item = Task<'_>> {
        let groups = list.items().take(MAX_TASKS + 1).enumerate();
        let tasks = groups.filter_map(move |(place, item)| Some((place, self.open(item)?))).flat_map(
            move |(place, (names, list))| {
                let is_grouped = self != Grouping::None;
                let members = list.items().take(if is_grouped { usize::MAX } else { 0 });
                let terms = members.chain((!is_grouped).then_some(list));
                terms.map(move |term| Task::new(term, is_grouped.then(|| (place, names.clone()))))
            },
        );
        tasks.take(MAX_TASKS + 1)
    }
}

/// The operands of `a-b-c` and its like, or else the term itself.
pub fn operands(term: &Term) -> Vec<&Term> {
    let (mut found, mut pending) = (Vec::new(), vec![term]);
    while let Some(term) = pending.pop() {
        match term.parts() {
            Some(("-" | "," | ":" | "=" | "/" | "..", [left, right]))
                if found.len() + pending.len() < MAX_FIELDS =>
            {
                pending.extend([right, left]);
            }
            _ => found.push(term),
        }
    }
    found
}

fn may_be_time(term: &Term) -> bool {
    term.is_var() || quantity(term).is_some()
}

fn has_times(fields: &[&Term]) -> bool {
    fields.windows(2).any(|pair| pair.iter().all(|field| may_be_time(field)))
}

pub fn quantity(term: &Term) -> Option<f64> {
    let value = match term {
        Term::Int(value) => *value as f64,
        Term::Big(value) => value.to_f64().value(),
        Term::Ratio(value) => value.to_f64().value(),
        Term::Float(value) => *value,
        _ => return None,
    };
    // Sums and differences of these stay finite.
    (value.abs() < 1e300).then_some(value)
}

/// Exact for integers that are close together, however large.
pub fn difference(later: &Term, earlier: &Term) -> Option<f64> {
    let roughly = quantity(later)? - quantity(earlier)?;
    let integer = |term: &Term| term.as_number()?.to_big();
    let exactly = |(later, earlier): (IBig, IBig)| (later - earlier).to_f64().value();
    Some(integer(later).zip(integer(earlier)).map_or(roughly, exactly))
}

impl<'a> Task<'a> {
    fn new(term: &'a Term, group: Option<(usize, Vec<&'a Term>)>) -> Task<'a> {
        let mut fields = operands(term);
        let last = fields[fields.len() - 1];
        let has_task_name = last.parts().is_some_and(|(name, _)| TASK_NAMES.contains(&name));
        if last.args().len() > 1 && (has_task_name || !has_times(&fields)) {
            fields.pop();
            let arguments = if last.as_cons().is_some() { &[] } else { last.args() };
            fields.extend(last.items().chain(arguments).take(MAX_FIELDS + 1));
        }
        if !has_times(&fields) {
            fields = fields.into_iter().flat_map(operands).collect();
        }
        Task { term, group, fields, has_task_name }
    }
}

impl Reading {
    /// How many fields it takes, with the start.
    fn width(self) -> usize {
        match self {
            Reading::Duration | Reading::End => 2,
            Reading::DurationEnd => 3,
            Reading::DurationEndDemand => 4,
        }
    }
}

impl Layout {
    pub fn find(list: &Term) -> Option<Layout> {
        // An empty group says nothing of the others.
        let grouping = Grouping::of(list.items().take(MAX_TASKS).find(|item| !item.is_nil())?);
        let tasks = Layout::candidates(grouping, list)?;
        let places = 0..tasks[0].fields.len();
        let at = |start, reading| Layout { grouping, start, reading, likeness: Likeness::Faint };
        let fitting = |start, reading| Some(at(start, reading)).filter(|it| it.fits_all(&tasks));

        let sums: Vec<Layout> = places.clone().filter_map(|it| fitting(it, Reading::DurationEnd)).collect();
        let is_known =
            |layout: &Layout, field: usize| tasks.iter().any(|it| !it.fields[layout.start + field].is_var());
        let proven = sums.iter().find(|layout| tasks.iter().any(|task| layout.has_all_times(task)));
        let mut open = sums.iter().filter(|layout| is_known(layout, 1));
        let sum = proven.or(open.clone().find(|layout| !is_known(layout, 0))).or(open.next());

        let (layout, is_certain) = if let Some(sum) = sum {
            let has_demand = sum.start + 5 == places.end;
            (fitting(sum.start, Reading::DurationEndDemand).filter(|_| has_demand).unwrap_or(*sum), true)
        } else {
            let ends_later = |layout: &Layout| tasks.iter().all(|task| layout.length(task) > Some(0.0));
            let pair = |start| {
                fitting(start, Reading::End).filter(ends_later).or_else(|| fitting(start, Reading::Duration))
            };
            let pairs: Vec<Layout> = places.rev().filter_map(pair).collect();
            let orderly = pairs.iter().find(|layout| pairs.len() == 1 || layout.takes_turns(&tasks));
            (*orderly.or(pairs.first())?, orderly.is_some())
        };

        let first = &tasks[0];
        let group_names = first.group.iter().flat_map(|(_, names)| names.iter().copied());
        let is_named = group_names.chain(layout.names(first)).any(|name| !may_be_time(name));
        let is_record = first.term.as_cons().is_none();
        let adds_up = proven.is_some() && tasks.len() >= FEWEST_SUMS;
        let likeness = if (first.has_task_name && is_certain)
            || (adds_up && (is_named || (is_record && layout.reading == Reading::DurationEndDemand)))
        {
            Likeness::Likely
        } else if first.has_task_name || is_named || (adds_up && is_record) {
            Likeness::Possible
        } else {
            Likeness::Faint
        };
        Some(Layout { likeness, ..layout })
    }

    /// The tasks, if there are some, not too many, and all are alike. Most lists fail at their first item.
    fn candidates(grouping: Grouping, list: &Term) -> Option<Vec<Task<'_>>> {
        let mut tasks: Vec<Task> = Vec::new();
        for task in grouping.tasks(list) {
            let count = tasks.first().unwrap_or(&task).fields.len();
            if task.fields.len() != count || count > MAX_FIELDS || !has_times(&task.fields) {
                return None;
            }
            tasks.push(task);
        }
        (1..=MAX_TASKS).contains(&tasks.len()).then_some(tasks)
    }

    pub fn fits(&self, list: &Term) -> bool {
        Layout::candidates(self.grouping, list).is_some_and(|tasks| self.fits_all(&tasks))
    }

    fn fits_all(&self, tasks: &[Task]) -> bool {
        tasks.iter().all(|task| {
            let Some(times) = self.times(task).filter(|times| times.iter().all(|it| may_be_time(it))) else {
                return false;
            };
            let Some(length) = self.length(task) else { return true };
            let span = times.get(2).and_then(|end| difference(end, times[0]));
            length >= 0.0 && span.is_none_or(|span| (span - length).abs() <= 1e-9 * length.max(1.0))
        })
    }

    /// The start, and what the reading has after it.
    pub fn times<'a, 'b>(&self, task: &'b Task<'a>) -> Option<&'b [&'a Term]> {
        task.fields.get(self.start..self.start + self.reading.width())
    }

    fn has_all_times(&self, task: &Task) -> bool {
        self.times(task).is_some_and(|times| times.iter().all(|time| !time.is_var()))
    }

    fn length(&self, task: &Task) -> Option<f64> {
        let times = self.times(task)?;
        if self.reading == Reading::End { difference(times[1], times[0]) } else { quantity(times[1]) }
    }

    /// The fields that are not times, as far as they are known.
    pub fn names<'a>(&self, task: &Task<'a>) -> Vec<&'a Term> {
        let times = self.start..self.start + self.reading.width();
        let others = task.fields.iter().enumerate().filter(|(place, _)| !times.contains(place));
        others.flat_map(|(_, field)| operands(field)).filter(|name| !name.is_var()).collect()
    }

    /// Whether some tasks share a name, and no two that do so overlap, as on a machine or within a job.
    fn takes_turns(&self, tasks: &[Task]) -> bool {
        let mut spans: FxHashMap<(usize, &Term), Vec<(f64, f64)>> = FxHashMap::default();
        for task in tasks {
            let Some((start, length)) = quantity(task.fields[self.start]).zip(self.length(task)) else {
                continue;
            };
            for name in self.names(task).into_iter().enumerate() {
                spans.entry(name).or_default().push((start, start + length));
            }
        }
        spans.values().any(|spans| spans.len() > 1)
            && spans.values_mut().all(|spans| {
                spans.shared_sort_by(|left, right| left.0.total_cmp(&right.0));
                spans.windows(2).all(|pair| pair[0].1 <= pair[1].0)
            })
    }
}
