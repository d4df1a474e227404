//! Column stops, and the padding that goes before them.

use crate::engine::builtins::streams::column_after;
use crate::engine::builtins::text::push_repeated;
use crate::engine::{Machine, Raise};

pub(super) struct Page {
    pub text: String,
    /// Where the text after the last stop begins.
    cell_start: usize,
    /// The column at `cell_start`.
    cell_column: usize,
    last_stop: usize,
    /// The places since the last stop that take padding, each with its character.
    fills: Vec<(usize, char)>,
}

impl Page {
    pub(super) fn new(column: usize) -> Page {
        Page { text: String::new(), cell_start: 0, cell_column: column, last_stop: 0, fills: Vec::new() }
    }

    pub(super) fn add_fill(&mut self, fill: char) {
        self.fills.push((self.text.len(), fill));
    }

    /// Starts a new line, unless one has just begun.
    pub(super) fn end_line(&mut self) {
        if self.text.chars().next_back().map_or(self.cell_column > 0, |last| last != '\n') {
            self.text.push('\n');
        }
    }

    /// Pads up to a stop. `column` gives it from the previous stop and the column reached.
    pub(super) fn stop(
        &mut self,
        machine: &mut Machine,
        column: impl FnOnce(usize, usize) -> usize,
    ) -> Result<(), Raise> {
        if let Some(line_end) = self.text[self.cell_start..].rfind('\n') {
            self.fills.retain(|(place, _)| *place > self.cell_start + line_end);
            self.last_stop = 0;
        }
        let cell = self.text.split_off(self.cell_start);
        let reached = column_after(self.cell_column, &cell);
        let stop = column(self.last_stop, reached);
        if self.fills.is_empty() {
            self.fills.push((self.cell_start + cell.len(), ' '));
        }
        let (padding, count, mut copied) = (stop.saturating_sub(reached), self.fills.len(), 0);
        for (index, (place, fill)) in self.fills.drain(..).enumerate() {
            self.text.push_str(&cell[copied..place - self.cell_start]);
            copied = place - self.cell_start;
            // What does not divide evenly goes to the fills from the middle one on.
            let extra = (index + count - count / 2) % count < padding % count;
            push_repeated(machine, &mut self.text, fill, padding / count + usize::from(extra))?;
        }
        self.text.push_str(&cell[copied..]);
        // Text that ran past the stop pushes the later stops along.
        (self.cell_start, self.cell_column, self.last_stop) = (self.text.len(), stop, stop);
        Ok(())
    }
}
