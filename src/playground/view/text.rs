//! A picture as lines of text, for a terminal.

use kernel::sorting::SharedSort;

use super::chart::Chart;
use super::{Picture, PictureKind, Precedent, ViewChoice};
use crate::api::Answer;

/// In characters: the most that the times of a chart take, and the most of a task's name.
const CHART_WIDTH: f64 = 60.0;
const LONGEST_TITLE: usize = 24;

/// The picture that the page would show for an answer, if there is one. Each line ends in a newline.
pub fn drawing(answer: &Answer) -> Option<String> {
    let ((theory, instance), first) = (answer.instance(), answer.first());
    let precedent = Precedent::new(theory, first.goal.as_ref(), &first.instance);
    precedent.picture(theory, instance, ViewChoice::default()).map(|picture| picture.text())
}

impl Chart {
    /// A line for each task, lane by lane. A short chart of whole times has a character for each.
    fn text(&self) -> String {
        let length = self.to - self.from;
        let is_whole = self.bars.iter().all(|bar| bar.start.fract() == 0.0 && bar.end.fract() == 0.0);
        let columns = if is_whole { length.min(CHART_WIDTH) } else { CHART_WIDTH };
        let column = |time: f64| ((time - self.from) / length * columns).round() as usize;
        let mut bars: Vec<_> = self.bars.iter().collect();
        bars.shared_sort_by(|left, right| {
            left.lane.cmp(&right.lane).then(left.start.total_cmp(&right.start))
        });
        let title = |bar| -> String {
            self.title(bar).replace(char::is_control, " ").chars().take(LONGEST_TITLE).collect()
        };
        let width = bars.iter().map(|bar| title(bar).chars().count()).max().unwrap_or(0);
        let mut text = String::new();
        for bar in bars {
            let start = column(bar.start).min(columns as usize - usize::from(bar.end > bar.start));
            let filled = start..column(bar.end).max(start + usize::from(bar.end > bar.start));
            let cells: String =
                (0..columns as usize).map(|it| if filled.contains(&it) { '#' } else { '.' }).collect();
            text += &format!("{:width$} {cells} {} to {}\n", title(bar), bar.start, bar.end);
        }
        text + &self.note.as_ref().map_or(String::new(), |note| format!("{note}\n"))
    }
}

impl Picture {
    fn text(&self) -> String {
        if let Some(chart) = &self.chart {
            return chart.text();
        }
        let mut cells = vec!["."; self.rows * self.columns];
        for mark in &self.marks {
            cells[mark.row * self.columns + mark.column] = match self.kind {
                PictureKind::Chessboard => "Q",
                PictureKind::Figure | PictureKind::Gantt => "#",
                PictureKind::Grid => mark.text.as_deref().unwrap_or("."),
            };
        }
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(1);
        let line = |row: &[&str]| {
            let boxes = row.chunks(self.box_side.unwrap_or(self.columns)).map(|cells| {
                let padded =
                    cells.iter().map(|cell| format!("{:>width$}", cell.replace(char::is_control, " ")));
                padded.collect::<Vec<_>>().join(" ")
            });
            boxes.collect::<Vec<_>>().join(" | ") + "\n"
        };
        let mut text = String::new();
        for (index, row) in cells.chunks(self.columns.max(1)).enumerate() {
            if let Some(side) = self.box_side.filter(|side| index > 0 && index % side == 0) {
                text += &vec!["-".repeat(side * (width + 1) - 1); side].join("-+-");
                text.push('\n');
            }
            text += &line(row);
        }
        text
    }
}
