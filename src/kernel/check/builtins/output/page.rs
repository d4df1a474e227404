//! Text that is being made, with its column stops.

use crate::check::builtins::call::Call;
use crate::check::builtins::{Answer, Doubt};
use crate::syntax::prolog::{WriteOptions, write_term};
use crate::term::Term;

/// Far below what a run allows, since a few bytes of a proof can ask for it.
const MOST_BYTES: usize = 4 << 20;
const TAB_WIDTH: usize = 8;

/// It starts at column 0.
#[derive(Default)]
pub struct Page {
    text: String,
    /// A run writes something else, as it does for a variable.
    is_approximate: bool,
    /// Where the text after the last stop begins, and the column of that stop.
    cell_start: usize,
    last_stop: usize,
    /// The places after `cell_start` that take padding, each with its character.
    fills: Vec<(usize, char)>,
}

impl Page {
    pub fn of(text: String) -> Page {
        Page { text, ..Page::default() }
    }

    pub fn exact_text(&self) -> Answer<&str> {
        if self.is_approximate { Err(Doubt::Undecided) } else { Ok(&self.text) }
    }

    pub fn approximate(&mut self) {
        self.is_approximate = true;
    }

    pub fn afford(&self, bytes: usize) -> Answer<()> {
        if self.text.len().saturating_add(bytes) > MOST_BYTES { Err(Doubt::Undecided) } else { Ok(()) }
    }

    pub fn push(&mut self, text: &str) -> Answer<()> {
        self.afford(text.len()).map(|()| self.text.push_str(text))
    }

    pub fn repeat(&mut self, character: char, count: usize) -> Answer<()> {
        self.afford(count.saturating_mul(character.len_utf8()))?;
        self.text.extend(std::iter::repeat_n(character, count));
        Ok(())
    }

    pub fn write(&mut self, call: &Call, term: &Term, options: WriteOptions) -> Answer<()> {
        self.afford(term.size() as usize)?;
        self.is_approximate |= !term.is_ground();
        let mut name = |out: &mut String, _| out.push_str("_G");
        let options = call.theory.for_output(options);
        write_term(&mut self.text, term, &call.theory.operators, options, MOST_BYTES, &mut name)
            .map_err(|_| Doubt::Undecided)
    }

    pub fn ends_with(&self, characters: &str) -> bool {
        self.text.ends_with(|last| characters.contains(last))
    }

    /// Starts a new line, unless one has just begun.
    pub fn end_line(&mut self) -> Answer<()> {
        if self.text.is_empty() || self.ends_with("\n") { Ok(()) } else { self.push("\n") }
    }

    pub fn fill_here(&mut self, fill: char) {
        self.fills.push((self.text.len(), fill));
    }

    /// Pads up to a stop. `column` gives it from the stop before it on this line, and the column reached.
    pub fn stop(&mut self, column: impl FnOnce(usize, usize) -> usize) -> Answer<()> {
        let cell = self.text.split_off(self.cell_start);
        let reached = cell.chars().fold(self.last_stop, |column, character| match character {
            '\n' | '\r' => 0,
            '\t' => (column / TAB_WIDTH + 1) * TAB_WIDTH,
            _ => column + 1,
        });
        let line_start = cell.rfind('\n').map(|end| end + 1);
        let stop = column(if line_start.is_some() { 0 } else { self.last_stop }, reached);
        let places = self.fills.drain(..).map(|(place, fill)| (place - self.cell_start, fill));
        let mut fills: Vec<_> = places.filter(|(place, _)| *place >= line_start.unwrap_or(0)).collect();
        if fills.is_empty() {
            fills.push((cell.len(), ' '));
        }
        let padding = stop.saturating_sub(reached);
        self.afford(padding)?;
        // What does not divide evenly goes to the fills from the middle one on, and round to the first.
        let mut widths = vec![padding / fills.len(); fills.len()];
        widths[..padding % fills.len()].iter_mut().for_each(|width| *width += 1);
        widths.rotate_right(fills.len() / 2);
        let mut copied = 0;
        for ((place, fill), width) in fills.into_iter().zip(widths) {
            self.push(&cell[copied..place])?;
            self.repeat(fill, width)?;
            copied = place;
        }
        self.push(&cell[copied..])?;
        (self.cell_start, self.last_stop) = (self.text.len(), stop);
        Ok(())
    }
}
