//! Tasks as a Gantt chart: a lane for each machine or name, and a bar for each task.

use std::fmt::Write;

use indexmap::IndexSet;
use kernel::program::Theory;
use kernel::term::Term;
use serde::Serialize;

use super::draw::{DESCRIBED, Mark, ranges};
use super::tasks::{Layout, Reading, Task, difference, quantity};
use super::{Picture, PictureKind, commented_words};
use crate::explain::trace::Domains;
use crate::explain::words::{Speaker, counted};

/// In bytes.
const LONGEST_NAME: usize = 120;
/// Later or earlier times are counted from the first, since a float would not tell them apart.
const LARGEST_TIME: f64 = 1e15;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bar {
    pub lane: usize,
    /// Empty if the lane says all.
    pub name: String,
    pub start: f64,
    pub end: f64,
    pub demand: Option<f64>,
    /// Its index in the picture's marks. Without one it has no time yet, and must lie within these.
    pub mark: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Chart {
    pub lanes: Vec<String>,
    pub bars: Vec<Bar>,
    /// The times on view. `from` is the less.
    pub from: f64,
    pub to: f64,
    /// How its numbers are to be understood, where that is not plain.
    pub note: Option<String>,
}

/// The times of one term's tasks.
struct Clock<'a> {
    layout: Layout,
    domains: &'a Domains,
    origin: Term,
}

impl Clock<'_> {
    /// The least and the greatest value that a field may have.
    fn range(&self, field: &Term, origin: &Term) -> Option<(f64, f64)> {
        let Term::Var(number) = field else { return difference(field, origin).map(|time| (time, time)) };
        let ranges = ranges(self.domains.get(number)?);
        let (low, high) = (ranges.iter().map(|it| it.0).min()?, ranges.iter().map(|it| it.1).max()?);
        let is_finite = low > i64::MIN && high < i64::MAX;
        difference(&Term::Int(low), origin).zip(difference(&Term::Int(high), origin)).filter(|_| is_finite)
    }

    /// Its earliest start and latest end, and whether those are certain.
    fn span(&self, task: &Task) -> Option<(f64, f64, bool)> {
        let times = self.layout.times(task)?;
        let (earliest, latest) = self.range(times[0], &self.origin)?;
        let (first_end, last_end) = if self.layout.reading == Reading::End {
            self.range(times[1], &self.origin)?
        } else {
            let (shortest, longest) = self.range(times[1], &Term::Int(0))?;
            (earliest + shortest, latest + longest)
        };
        (last_end >= earliest).then_some((earliest, last_end, earliest == latest && first_end == last_end))
    }
}

impl Layout {
    /// Draws the tasks of a list. While some have no time, the chart also covers those of `finished`.
    pub(super) fn draw(
        mut self,
        theory: &Theory,
        list: &Term,
        finished: &Term,
        domains: &Domains,
        transposed: bool,
    ) -> Picture {
        let options = commented_words(theory);
        self.reading = match self.reading {
            Reading::End if options.contains(&"durations") => Reading::Duration,
            Reading::Duration if options.contains(&"ends") => Reading::End,
            reading => reading,
        };
        let tasks: Vec<Task> = self.grouping.tasks(list).collect();
        let first =
            tasks.iter().filter_map(|task| Some(self.times(task)?[0])).filter(|it| !it.is_var()).min();
        let origin = first.filter(|start| quantity(start).is_some_and(|time| time.abs() > LARGEST_TIME));
        let clock = Clock { layout: self, domains, origin: origin.cloned().unwrap_or(Term::Int(0)) };

        let rows: Vec<_> = tasks.iter().enumerate().filter(|(_, task)| self.times(task).is_some()).collect();
        let labels = rows.iter().map(|(place, task)| self.labels(theory, task, *place));
        let labels: Vec<_> =
            labels.map(|(lane, name)| if transposed { (name, lane) } else { (lane, name) }).collect();
        let lanes = lanes_in_order(&labels);
        let (mut marks, mut bars) = (Vec::new(), Vec::new());
        for ((cell, task), (lane, name)) in rows.iter().zip(&labels) {
            let Some((start, end, is_placed)) = clock.span(task) else { continue };
            let lane = lanes.get_index_of(lane.as_str()).unwrap_or(0);
            let demand = self.times(task).and_then(|times| quantity(times.get(3)?));
            bars.push(Bar {
                lane,
                name: name.clone(),
                start,
                end,
                demand,
                mark: is_placed.then_some(marks.len()),
            });
            if is_placed {
                marks.push(Mark {
                    row: lane,
                    column: 0,
                    text: None,
                    step: None,
                    offending: false,
                    cell: *cell,
                });
            }
        }

        let mut spans: Vec<_> =
            bars.iter().filter(|it| it.mark.is_some()).map(|it| (it.start, it.end)).collect();
        if marks.len() < tasks.len() || marks.is_empty() {
            let placed = spans.len();
            let known = self.grouping.tasks(finished).filter_map(|task| clock.span(&task));
            spans.extend(known.filter(|span| span.2).map(|(start, end, _)| (start, end)));
            if spans.len() == placed {
                spans.extend(bars.iter().map(|bar| (bar.start, bar.end)));
            }
        }
        let (from, to) = frame(&spans);
        let reading = match self.reading {
            Reading::Duration => Some("Read as start and duration.".to_owned()),
            Reading::End => Some("Read as start and end.".to_owned()),
            Reading::DurationEnd | Reading::DurationEndDemand => None,
        };
        let counting = origin.map(|origin| format!("Times count from {}.", name_text(theory, origin)));
        let notes: Vec<String> = reading.into_iter().chain(counting).collect();
        let chart = Chart {
            lanes: lanes.into_iter().map(str::to_owned).collect(),
            bars,
            from,
            to,
            note: (!notes.is_empty()).then(|| notes.join(" ")),
        };
        Picture {
            kind: PictureKind::Gantt,
            rows: chart.lanes.len(),
            columns: 1,
            origin: 1,
            box_side: None,
            marks,
            attacks: Vec::new(),
            ruled_out: Vec::new(),
            description: chart.description(),
            chart: Some(chart),
        }
    }

    /// The lane of a task, and its own name. A task with no name at all goes by its number.
    fn labels(&self, theory: &Theory, task: &Task, place: usize) -> (String, String) {
        let joined =
            |names: &[&Term]| names.iter().map(|it| name_text(theory, it)).collect::<Vec<_>>().join(" ");
        let names = self.names(task);
        match (&task.group, names.split_last()) {
            (Some((place, group)), _) if group.is_empty() => ((place + 1).to_string(), joined(&names)),
            (Some((_, group)), _) => (joined(group), joined(&names)),
            (None, Some((last, others))) => (name_text(theory, last), joined(others)),
            (None, None) => ((place + 1).to_string(), String::new()),
        }
    }
}

/// As they first appear, or by number if all are numbers.
fn lanes_in_order(labels: &[(String, String)]) -> IndexSet<&str> {
    let mut lanes: IndexSet<&str> = labels.iter().map(|(lane, _)| lane.as_str()).collect();
    if lanes.iter().all(|lane| lane.parse::<i64>().is_ok()) {
        lanes.sort_unstable_by(|left, right| left.parse::<i64>().ok().cmp(&right.parse().ok()));
    }
    lanes
}

/// It has some width, and starts at 0 if that is near.
fn frame(spans: &[(f64, f64)]) -> (f64, f64) {
    let from = spans.iter().map(|span| span.0).reduce(f64::min).unwrap_or(0.0);
    let to = spans.iter().map(|span| span.1).fold(from, f64::max);
    let to = if to > from { to } else { from + 1.0 };
    (if from > 0.0 && from <= to / 4.0 { 0.0 } else { from }, to)
}

fn name_text(theory: &Theory, name: &Term) -> String {
    let cut = |text: &str| {
        let kept = &text[..text.floor_char_boundary(LONGEST_NAME)];
        [kept, if kept.len() < text.len() { "..." } else { "" }].concat()
    };
    match name {
        Term::Atom(atom) => cut(&atom.text()),
        Term::Str(text) => cut(text),
        _ => Speaker::new(theory).text(name, LONGEST_NAME),
    }
}

impl Chart {
    /// "saw: table".
    pub(super) fn title(&self, bar: &Bar) -> String {
        let lane = self.lanes[bar.lane].as_str();
        [lane, if lane.is_empty() || bar.name.is_empty() { "" } else { ": " }, &bar.name].concat()
    }

    fn description(&self) -> String {
        let placed: Vec<&Bar> = self.bars.iter().filter(|bar| bar.mark.is_some()).collect();
        let mut text = format!("Gantt chart of {}", counted(placed.len(), "task"));
        for (index, bar) in placed.iter().take(DESCRIBED).enumerate() {
            let separator = if index == 0 { '.' } else { ',' };
            let _ = write!(text, "{separator} {} from {} to {}", self.title(bar), bar.start, bar.end);
        }
        if placed.len() > DESCRIBED {
            let _ = write!(text, ", and {} more", placed.len() - DESCRIBED);
        }
        text + "."
    }
}
